"""Benchmarks of the store under kills, power cuts, a full disk and long use."""
