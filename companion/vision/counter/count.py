"""What the counter says of one picture."""

from dataclasses import dataclass
from enum import StrEnum

from companion.vision.reading import Box


class CountTrouble(StrEnum):
    """Why a count is not sure, the most telling first."""

    HEAP = "heap"  # pieces are heaped or stacked, and may hide others
    EDGE = "edge"  # the picture's edge cuts a piece, and more may lie beyond
    UNCLEAR = "unclear"  # something may or may not be a piece
    DARK = "dark"  # the picture is too dark to show that nothing is there


@dataclass(frozen=True)
class Piece:
    """A coin or other piece, and what is wrong with it, if anything."""

    box: Box
    trouble: CountTrouble | None = None


@dataclass(frozen=True)
class Count:
    """The best guess at the `pieces` in a picture, and the `doubts`: things left out that might be pieces."""

    pieces: tuple[Piece, ...]
    doubts: tuple[Piece, ...] = ()

    @property
    def number(self) -> int:
        return len(self.pieces)

    @property
    def trouble(self) -> CountTrouble | None:
        """The main reason not to be sure."""
        found = {piece.trouble for piece in self.pieces + self.doubts}
        return next((trouble for trouble in CountTrouble if trouble in found), None)

    @property
    def sure(self) -> bool:
        """These are all the pieces. An empty table is a sure count of none."""
        return self.trouble is None
