"""Benchmarks of the arbiter and the rules."""
