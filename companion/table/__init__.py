"""The table: `service.TableService` is its one door, and the rest of this package is private to it."""
