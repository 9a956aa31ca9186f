"""The rules, as pure functions over frozen data: no I/O, clock, thread or randomness."""
