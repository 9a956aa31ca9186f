"""Reading dice: one picture (`reader`), and a table over time (`watcher`)."""
