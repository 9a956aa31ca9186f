"""What the benchmarks share: served tables, simulated phones and players, and printing figures."""
