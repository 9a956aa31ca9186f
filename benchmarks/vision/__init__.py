"""Benchmarks of the camera, the dice reader and the coin counter."""
