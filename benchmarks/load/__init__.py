"""Benchmarks of the table under a crowd of phones."""
