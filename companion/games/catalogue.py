"""The games on offer. A game is a package that gives a `Game`, and is registered here."""

from typing import Any

from companion.games.core.protocol import Game

GAMES: dict[str, Game[Any]] = {}
FIRST_GAME = "dishonest_dice"  # the one that a held digit starts


def register(game: Game[Any]) -> None:
    """Put a game on offer, before the table is opened."""
    if game.name in GAMES:
        raise ValueError(f'There is already a game named "{game.name}".')
    GAMES[game.name] = game
