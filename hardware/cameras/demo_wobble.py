"""A simulated camera arm that trembles, for the demo and the benchmarks."""

import cmath
import math
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from companion.vision.reading import Picture
from companion.vision.scene.steady import Pose

STRONGEST = 8 / 1280  # of the picture's width: the standing tremble that verdicts must come through
_TURN = 0.3  # degrees either way, at that strength
_RINGING, _RINGING_HZ, _DYING = 20 / 1280, 7.0, 0.3  # after a thump: how far, how fast, and its seconds
_READOUT = 0.02  # seconds from the first row of a frame to the last


@dataclass
class Wobble:
    """Two sways at once with a little turn, ringing after `thumps`, and a lasting `bump`.

    `strength` is the furthest that the picture's middle sways, as a share of its width.
    """

    chance: Random
    strength: float = STRONGEST
    thumps: list[float] = field(default_factory=list)
    bump: tuple[float, complex, float] = (math.inf, 0, 0)  # when, how many pixels, and how many degrees

    def __post_init__(self) -> None:
        uniform = self.chance.uniform
        self._sways = [(uniform(1.5, 6), uniform(0, math.tau), uniform(0, math.tau)) for _ in range(2)]
        self._exposure = uniform(0.008, 0.03)

    def shift(self, at: float, width: int) -> complex:
        """Of the picture's middle, in pixels."""
        sway = sum(
            cmath.rect(share * math.sin(math.tau * hz * at + phase), direction)
            for share, (hz, phase, direction) in zip((0.75, 0.25), self._sways, strict=True)
        )
        ages = (at - thump for thump in self.thumps if thump < at)
        ringing = sum(math.exp(-age / _DYING) * math.sin(math.tau * _RINGING_HZ * age) for age in ages)
        return width * (self.strength * sway + _RINGING * ringing * (0.6 + 0.8j))

    def pose(self, at: float, width: int, height: int) -> Pose:
        """From the table to the picture. The rows are read one after another, which shears it."""
        _, bumped_by, bumped_round = self.bump if at >= self.bump[0] else (0, 0j, 0)
        hz, phase, _ = self._sways[1]
        turn = _TURN * self.strength / STRONGEST * math.sin(math.tau * hz * at + phase) + bumped_round
        top, bottom = (self.shift(at + lag, width) + bumped_by for lag in (-_READOUT / 2, _READOUT / 2))
        shear = (bottom - top) / height
        pose = np.eye(3)
        pose[:2] = cv2.getRotationMatrix2D((width / 2, height / 2), turn, 1)
        pose[:2, 1:] += [[shear.real, top.real], [shear.imag, top.imag]]
        return pose

    def filmed(self, picture: Picture, at: float) -> Picture:
        """Moved, and smeared by as far as it moves while the shutter is open."""
        height, width = picture.shape[:2]
        pose = self.pose(at, width, height)[:2]
        moved = cv2.warpAffine(picture, pose, (width, height), borderMode=cv2.BORDER_REFLECT)
        smear = self.shift(at + self._exposure / 2, width) - self.shift(at - self._exposure / 2, width)
        if abs(smear) < 1:
            return moved
        return cv2.sepFilter2D(moved, -1, _streak(abs(smear.real)), _streak(abs(smear.imag)))


def _streak(length: float) -> Picture:
    """An even blur over a length that need not be whole."""
    half = max(length, 1) / 2
    reach = math.ceil(half - 0.5)
    weights = np.clip(half + 0.5 - np.abs(np.arange(-reach, reach + 1)), 0, 1)
    return np.asarray(weights / weights.sum(), np.float32)
