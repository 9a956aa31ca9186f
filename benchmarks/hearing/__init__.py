"""How well, and at what cost, the box hears and speaks."""
