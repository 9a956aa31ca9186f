"""The speaker: tunes, speech and when each is played."""
