"""The pages and routes."""

import companion  # noqa: F401 (it switches telemetry off)
