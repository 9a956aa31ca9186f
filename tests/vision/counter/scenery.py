"""Pictures of pieces laid exactly where a test wants them."""

import numpy as np

from training.render.chance import Chance
from training.render.layout import Placed, Table
from training.render.pieces import FACE, OTHER_PIECES, coin
from training.render.pieces_pose import Setting, posed

DRAW = {"coin": coin, **OTHER_PIECES}


def piece(x, y, size=48, kind="coin", tilt=10, stacked=1):
    chance = Chance(f"{kind} {x} {y}")
    sprite = posed(DRAW[kind](chance), Setting(tilt=tilt), chance, stacked)
    return Placed(sprite, x, y, size / (FACE - 2))


def packed(number, size=48, across=5, corner=(120, 100), **look):
    """Pieces that touch, as close as they can lie."""
    down = size * 0.87 * np.cos(np.radians(look.get("tilt", 10)))
    places = (divmod(each, across) for each in range(number))
    return [
        piece(corner[0] + size * (column + row % 2 / 2), corner[1] + down * row, size, **look)
        for row, column in places
    ]


def baize(*layers, shape=(480, 640)):
    """Each list of things lies on top of the one before."""
    chance = Chance(1)
    table = Table(np.float32([70, 120, 50]) + 3 * chance.noise(*shape, 1), chance)
    for layer in layers:
        table.lay(layer)
    return table.pixels.clip(0, 255).astype(np.uint8)
