"""Everything with a wire on it: cameras, buttons, buzzer, lamps, display, speaker and Wi-Fi."""

import companion  # noqa: F401 (it switches telemetry off)
