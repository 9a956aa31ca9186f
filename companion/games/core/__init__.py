"""What every game is built from: seats, stakes, events and the protocol that a game fulfils."""
