"""The games on offer. A new one is a package, its templates and a line here."""

from typing import Any

from companion.games import dishonest_dice, twelve_coins
from companion.games.core.protocol import Game

_ALL: list[Game[Any]] = [dishonest_dice.GAME, twelve_coins.GAME]
GAMES = {game.name: game for game in _ALL}
FIRST_GAME = _ALL[0].name  # the one that the box starts by itself
