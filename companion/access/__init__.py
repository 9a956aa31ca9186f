"""Which phones are let in, what each may do, and how often."""
