"""Tavern Companion without its wires: the games, the table, the store and the dice reader."""
