"""Everything that outlives the process: one SQLite file, its spare copy, and the evidence pictures."""
