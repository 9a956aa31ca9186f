"""The live table: one writer, and what feeds it. Nothing here knows a game's rules."""
