"""Where things stand on the demo's tray and on its whole table, and how they are drawn."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Picture

SIZE, MAT = (960, 600), (480, 310)  # the tray's picture, and the middle of its mat
TABLE_SIZE = (1440, 810)
CELL, TURNS = 144, 5  # the sheet of dice: pixels to a side, and rows to a look
_RIM = (150, 135)  # from the whole table's edges to its cups

Laid = tuple[Picture, complex]  # a BGRA sprite, and where its middle is


@dataclass(frozen=True)
class Layout:
    """A bare table, how large dice and coins are drawn on it, and where each person's cup stands.

    The tray's one cup is nobody's.
    """

    bare: Picture
    spots: dict[str | None, complex]
    dice_zoom: float = 1
    coin_zoom: float = 1

    @classmethod
    def of(cls, people: Sequence[str]) -> "Layout":
        """The whole table with these people clockwise from the left, or with none, the tray."""
        if not people:
            return cls(prop("table"), {None: complex(*MAT)})
        return cls(
            prop("whole_table"), dict(zip(people, _around_the_table(len(people)), strict=True)), 0.42, 0.75
        )

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        height, width = self.bare.shape[:2]
        return {person: (at.real / width, at.imag / height) for person, at in self.spots.items() if person}

    def drawn(self, things: Sequence[Laid]) -> Picture:
        picture = self.bare.copy()
        for sprite, spot in sorted(things, key=lambda thing: thing[1].imag):
            paste(picture, sprite, (round(spot.real), round(spot.imag)))
        return picture


def _around_the_table(seats: int) -> list[complex]:
    """Evenly spaced along an oval with full corners."""
    middle, (across, down) = complex(*TABLE_SIZE) / 2, np.array(TABLE_SIZE) / 2 - _RIM
    circle = np.array([cmath.rect(1, math.pi + math.tau * step / 360) for step in range(361)])
    oval = circle / (np.abs(circle.real) ** 4 + np.abs(circle.imag) ** 4) ** 0.25
    path = middle + across * oval.real + 1j * down * oval.imag
    along = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    return [complex(spot) for spot in np.interp(np.arange(seats) / seats * along[-1], along, path)]


def paste(picture: Picture, sprite: Picture, centre: tuple[int, int]) -> None:
    """Lay a BGRA sprite on the picture."""
    left, top = centre[0] - sprite.shape[1] // 2, centre[1] - sprite.shape[0] // 2
    window = boxes.inside((left, top, left + sprite.shape[1], top + sprite.shape[0]), picture)
    under, over = (
        boxes.cut_out(picture, window),
        boxes.cut_out(sprite, boxes.moved(window, -complex(left, top))),
    )
    alpha = cv2.extractChannel(over, 3).astype(np.float32) / 255
    under[:] = cv2.blendLinear(cv2.cvtColor(over, cv2.COLOR_BGRA2BGR), under, alpha, 1 - alpha)


def zoomed(sprite: Picture, zoom: float) -> Picture:
    return sprite if zoom == 1 else cv2.resize(sprite, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


@cache
def prop(name: str) -> Picture:
    """One of the pictures that `python -m training.demo_props` paints. Do not write to it."""
    data = (files("hardware.cameras") / "props" / f"{name}.webp").read_bytes()
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))
