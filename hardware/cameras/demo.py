"""The demo's camera: a painted tavern table with a cup and two dice.

The eye gets only its pictures, never its numbers. `python -m training.demo_props` paints the props again.
"""

import cmath
import threading
import time
from collections import deque
from importlib.resources import files
from random import Random

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.camera.protocol import Camera, Frame
from companion.vision.reading import Picture

SIZE = (960, 600)
MAT = (480, 310)  # its centre
CELL, TURNS = 144, 5  # the sheet of dice: pixels to a side, and rows to a look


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


def _prop(name: str) -> Picture:
    data = (files("hardware.cameras") / "props" / f"{name}.webp").read_bytes()
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))


class DemoCamera(Camera):
    """Starts with the cup down. Any thread may work it while the eye captures."""

    name = "the demo's table"
    interval = 0.05

    def __init__(self, chance: Random | None = None) -> None:
        self._chance = chance or Random()
        self._table, self._cup, self._sheet = _prop("table"), _prop("cup"), _prop("dice")
        self._unseen: deque[Frame] = deque(maxlen=4)  # so that the eye misses no step of a quick round
        self._lock = threading.RLock()
        self.shake()

    def shake(self, dice: tuple[int, int] | None = None) -> None:
        """Put the cup down over a new pair."""
        if dice and not (len(dice) == 2 and all(face in range(1, 7) for face in dice)):
            raise ValueError("A throw is two faces from 1 to 6.")
        with self._lock:
            self._dice = dice or (self._chance.randint(1, 6), self._chance.randint(1, 6))
            self._spot = complex(
                MAT[0] + self._chance.uniform(-60, 60), MAT[1] + self._chance.uniform(-20, 50)
            )
            self._show(self._laid((self._cup, self._spot)), lifted=False)

    def lift(self) -> None:
        with self._lock:
            if self.lifted:
                return
            look = self._chance.randrange(len(self._sheet) // CELL // TURNS)
            reach = cmath.rect(self._chance.uniform(56, 80), self._chance.uniform(0, cmath.tau))
            first, second = (self._sprite(look, face) for face in self._dice)
            self._show(self._laid((first, self._spot + reach), (second, self._spot - reach)), lifted=True)

    def show(self, picture: Picture) -> None:
        """Lift the cup on this picture instead, until the next shake."""
        with self._lock:
            self._show(picture, lifted=True)

    def peek(self) -> tuple[int, int]:
        """What is under the cup."""
        return self._dice

    def picture(self) -> Picture:
        return self._picture

    def capture(self) -> Frame:
        with self._lock:
            return self._unseen.popleft() if self._unseen else Frame(self._picture, time.monotonic())

    def _show(self, picture: Picture, lifted: bool) -> None:
        self._picture, self.lifted = picture, lifted
        self._unseen.append(Frame(picture, time.monotonic(), cut=True))

    def _sprite(self, look: int, face: int) -> Picture:
        row = look * TURNS + self._chance.randrange(TURNS)
        return self._sheet[row * CELL : (row + 1) * CELL, (face - 1) * CELL : face * CELL]

    def _laid(self, *things: tuple[Picture, complex]) -> Picture:
        picture = self._table.copy()
        for sprite, spot in sorted(things, key=lambda thing: thing[1].imag):
            paste(picture, sprite, (round(spot.real), round(spot.imag)))
        return picture
