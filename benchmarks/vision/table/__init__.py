"""A simulated whole table: its props, its film, the people around it, and a night played at it."""
