"""Counts a cup of coins through the camera: when to look, and which pieces belong to that cup."""
