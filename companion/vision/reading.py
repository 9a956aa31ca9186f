"""What the reader says of one picture."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]  # height × width × (blue, green, red), 8 bits each
Box = tuple[int, int, int, int]  # x0, y0, x1, y1 in the picture's pixels


@dataclass(frozen=True)
class Die:
    """One die. It is `sure` when it is surely a die and its face is good enough for a verdict."""

    face: int
    confidence: float
    box: Box
    sure: bool


@dataclass(frozen=True)
class Reading:
    """The best guess at the pip dice in a picture.

    `doubts` are things left out that might be pip dice. `numeral_dice` are dice that show numerals, of any
    shape: they are not read, and are neither dice nor doubts.
    """

    dice: tuple[Die, ...]
    doubts: tuple[Box, ...] = ()
    numeral_dice: tuple[Box, ...] = ()

    @property
    def sure(self) -> bool:
        """These are all the dice, and every face is good enough for a verdict."""
        return bool(self.dice) and not self.doubts and all(die.sure for die in self.dice)
