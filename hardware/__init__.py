"""Everything with a wire on it: cameras, buttons, buzzer, lamps, display, speaker and Wi-Fi."""
