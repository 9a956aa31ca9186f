"""Programs for those who work on the project. They are not installed."""

import companion  # noqa: F401 (it switches telemetry off)
