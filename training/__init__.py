"""Makes the reader's two networks: renders dice, lays them on tables, trains, exports and calibrates."""
