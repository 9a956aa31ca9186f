"""What lay in the zone before any cup was tipped, such as the pot or the court. It is never counted."""

from collections.abc import Callable

from companion.vision import boxes
from companion.vision.counter import Count, CountTrouble, Piece
from companion.vision.counting.likeness import arms_in, lies_in
from companion.vision.counting.spill import CountAdvice, SpiltCoins
from companion.vision.reading import Box, Picture

CountPieces = Callable[[Picture], Count]


class Background:
    """A piece is old if it looks the same in the earlier picture, so a heap need not be counted rightly."""

    def __init__(self, count_pieces: CountPieces, picture: Picture) -> None:
        self._count_pieces, self._picture = count_pieces, picture
        self._pieces = count_pieces(picture).pieces
        self._vanished: SpiltCoins | None = None  # they may only be under a cup

    def is_reached_into(self, picture: Picture) -> bool:
        return bool(arms_in(picture, self._picture))

    def added_in(self, picture: Picture) -> SpiltCoins:
        """The pieces that are new. A clear picture with none becomes the background."""
        count = self._count_pieces(picture)
        if count.trouble is CountTrouble.DARK:
            return SpiltCoins(picture, count)
        new, doubts = self._new(count.pieces, picture), self._new(count.doubts, picture)
        if self._vanished and self._vanished.still_lies_in(picture):
            new = [piece for piece in new if not lies_in(self._vanished.picture, piece.box, picture)]
        missing = [old for old in self._pieces if not lies_in(picture, old.box, self._picture)]
        for old in missing[: len(new)]:  # pushed aside, most likely, so one of the new pieces is this one
            new.remove(_nearest(old, new))
        if not new and not self.is_reached_into(picture):
            self._vanished = SpiltCoins(self._picture, Count(tuple(missing))) if missing else self._vanished
            self._picture, self._pieces = picture, count.pieces
            return SpiltCoins(picture, Count(()))
        uncovered = arms_in(self._picture, picture)
        is_disturbed = missing or any(_is_within(arm, piece) for arm in uncovered for piece in new)
        doubt = CountAdvice.DISTURBED if is_disturbed else None
        return SpiltCoins(picture, Count(tuple(new), tuple(doubts)), doubt)

    def _new(self, pieces: tuple[Piece, ...], picture: Picture) -> list[Piece]:
        return [piece for piece in pieces if not lies_in(self._picture, piece.box, picture)]


def _nearest(piece: Piece, others: list[Piece]) -> Piece:
    return min(others, key=lambda other: boxes.apart(other.box, piece.box))


def _is_within(area: Box, piece: Piece) -> bool:
    centre = boxes.centre(piece.box)
    return area[0] <= centre.real <= area[2] and area[1] <= centre.imag <= area[3]
