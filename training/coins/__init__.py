"""Training for the coin counter. `python -m training.coins` runs it all."""
