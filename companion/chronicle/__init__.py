"""What the store remembers, read back: nights, honours, the tab and exports."""
