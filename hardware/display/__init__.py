"""The small OLED display."""
