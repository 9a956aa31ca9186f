"""Makes the reader's two networks: renders dice, lays them on tables, trains, exports and calibrates."""

import companion  # noqa: F401 (it switches telemetry off)
