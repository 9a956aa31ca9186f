"""The buttons, buzzer and lamps on the Pi's pins."""
