"""Turns button presses and spoken phrases into commands for the table."""
