"""Paints the demo's coins: `python -m training.coins.props`."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras import demo_coins
from training.demo_props import TILT
from training.render.chance import Array, Chance
from training.render.pieces import coin
from training.render.pieces_pose import Setting, posed

DETAIL = 3  # coins are drawn this many times their size, and then shrunk
SETTING = Setting(tilt=TILT, shadow=0.9 + 0.6j, brightness=1.1, variety=0.05, contrast=1.2)
CANDLELIGHT = (0.76, 0.9, 0.98, 1)  # as on the demo's table
DULLEST = 95  # of 255: tarnished coins are left out


def paint_coins(chance: Chance) -> Array:
    """A row for each of the demo's widths, and a different coin in each column."""
    return np.vstack([np.hstack([_cell(width, chance) for _ in range(8)]) for width in demo_coins.WIDTHS])


def _cell(width: int, chance: Chance) -> Array:
    face = coin(chance, DETAIL * width)
    while face.pixels[..., :3].mean() < DULLEST * np.pi / 4:
        face = coin(chance, DETAIL * width)
    sprite = posed(replace(face, thickness=0.1), SETTING, chance).with_shadow(0.6, 0.03)
    side = DETAIL * demo_coins.CELL
    centred = np.pad(sprite, [((side - len(sprite)) // 2,) * 2] * 2 + [(0, 0)])
    return cv2.resize(
        cv2.multiply(centred, CANDLELIGHT), (demo_coins.CELL, demo_coins.CELL), interpolation=cv2.INTER_AREA
    )


if __name__ == "__main__":
    path = Path(demo_coins.__file__).with_name("props") / "coins.webp"
    cv2.imwrite(str(path), paint_coins(Chance(3)), [cv2.IMWRITE_WEBP_QUALITY, 92])
