"""Watches the scene for what the table asks: a lifted pair, tipped coins, or a player's place."""
