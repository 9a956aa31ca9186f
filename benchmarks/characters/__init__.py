"""Benchmarks of how well, and how quickly, the characters play."""
