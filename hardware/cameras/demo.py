"""The demo's camera: a painted tavern table with a cup and two dice.

The reader gets only its pictures, never its numbers. `python -m training.demo_props` paints the props again.
"""

import cmath
import threading
import time
from collections import deque
from dataclasses import replace
from importlib.resources import files
from random import Random

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.camera.protocol import Camera, Frame
from companion.vision.reading import Picture
from hardware.cameras.demo_wobble import Wobble

SIZE = (960, 600)
MAT = (480, 310)  # its centre
CELL, TURNS = 144, 5  # the sheet of dice: pixels to a side, and rows to a look
_STILL_INTERVAL, _WOBBLING_INTERVAL = 0.05, 0.1  # seconds between captures: a wobbling one must be drawn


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


def prop(name: str) -> Picture:
    data = (files("hardware.cameras") / "props" / f"{name}.webp").read_bytes()
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))


class DemoCamera(Camera):
    """Starts with the cup down. What is under it changes only by `shake` and `hide`. Any thread may work it.

    `lifted` says that the cup is off the table. `moves` counts what has been done, so that a step which a
    page planned a moment ago can give way to what somebody has done since.
    """

    name = "the demo's table"
    interval = _STILL_INTERVAL

    def __init__(self, chance: Random | None = None) -> None:
        self._chance = chance or Random()
        self.bare_table, self._cup, self._sheet = prop("table"), prop("cup"), prop("dice")
        self.moves = 0
        self._wobble: Wobble | None = None
        self._unseen: deque[Frame] = deque(maxlen=4)  # so that no step of a quick round is missed
        self._lock = threading.RLock()
        self.shake()

    def shake(self, dice: tuple[int, int] | None = None) -> None:
        """Put the cup down over a new pair."""
        if dice and not (len(dice) == 2 and all(face in range(1, 7) for face in dice)):
            raise ValueError("A throw is two faces from 1 to 6.")
        with self._lock:
            chance = self._chance
            self._dice: tuple[int, ...] = dice or (chance.randint(1, 6), chance.randint(1, 6))
            spot = complex(MAT[0] + chance.uniform(-60, 60), MAT[1] + chance.uniform(-20, 50))
            look = chance.randrange(len(self._sheet) // CELL // TURNS)
            reach = cmath.rect(chance.uniform(56, 80), chance.uniform(0, cmath.tau))
            first, second = (self._sprite(look, face) for face in self._dice)
            self._covered = self._laid((self._cup, spot))
            self._uncovered = self._laid((first, spot + reach), (second, spot - reach))
            self._show(self._covered)

    def hide(self, photo: Picture) -> None:
        """Put the cup down over this photo, which stands for the dice until the next shake."""
        with self._lock:
            self._dice, self._uncovered = (), photo
            self._show(self._covered)

    def show(self, photo: Picture) -> None:
        """Lift the cup on this photo."""
        with self._lock:
            self.hide(photo)
            self.lift()

    def lift(self, unless_moved_since: int | None = None) -> None:
        with self._lock:
            if unless_moved_since in (None, self.moves) and not self.dice_showing:
                self._show(self._uncovered)

    def cover(self, unless_moved_since: int | None = None) -> None:
        """Put the cup back over the same dice."""
        with self._lock:
            if unless_moved_since in (None, self.moves) and self.lifted:
                self._show(self._covered)

    def hold(self) -> None:
        """Keep a hand on the cup: this counts as a move, and changes nothing."""
        with self._lock:
            self.moves += 1

    def lay_out(self, picture: Picture, unless_moved_since: int | None = None) -> None:
        """Take the cup and its dice off the table, and show this instead, such as coins or the bare table."""
        with self._lock:
            if unless_moved_since in (None, self.moves) and picture is not self._picture:
                self._show(picture)

    def peek(self) -> tuple[int, ...]:
        """The dice under the cup, or none if it is a photo."""
        return self._dice

    @property
    def dice_showing(self) -> bool:
        return self._picture is self._uncovered

    @property
    def wobbling(self) -> bool:
        return self._wobble is not None

    def wobble(self, on: bool) -> None:
        """While it is on, the camera trembles, and rings whenever the cup goes up or down."""
        self._wobble = Wobble(Random(self._chance.random())) if on else None
        self.interval = _WOBBLING_INTERVAL if on else _STILL_INTERVAL

    def picture(self) -> Picture:
        """As the camera sees it now."""
        return self._filmed(self._picture, time.monotonic())

    def capture(self) -> Frame:
        with self._lock:
            frame = self._unseen.popleft() if self._unseen else Frame(self._picture, time.monotonic())
        return replace(frame, picture=self._filmed(frame.picture, frame.at))

    def _filmed(self, picture: Picture, at: float) -> Picture:
        return wobble.filmed(picture, at) if (wobble := self._wobble) else picture

    def _show(self, picture: Picture) -> None:
        self._picture, self.lifted = picture, picture is not self._covered
        self.moves, self.changed_at = self.moves + 1, time.monotonic()
        self._unseen.append(Frame(picture, self.changed_at, cut=True))
        if wobble := self._wobble:
            wobble.thumps = [self.changed_at]

    def _sprite(self, look: int, face: int) -> Picture:
        row = look * TURNS + self._chance.randrange(TURNS)
        return self._sheet[row * CELL : (row + 1) * CELL, (face - 1) * CELL : face * CELL]

    def _laid(self, *things: tuple[Picture, complex]) -> Picture:
        picture = self.bare_table.copy()
        for sprite, spot in sorted(things, key=lambda thing: thing[1].imag):
            paste(picture, sprite, (round(spot.real), round(spot.imag)))
        return picture
