"""Every published figure, one command each: `python -m benchmarks.NAME`."""

import companion  # noqa: F401 (it switches telemetry off)
