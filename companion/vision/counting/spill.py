"""The coins of one cup as they lie in a picture, and what the table is told of them."""

from dataclasses import dataclass, replace
from enum import StrEnum

import cv2

from companion.sensors import Observation
from companion.vision import boxes
from companion.vision.counter import Count, CountTrouble, Piece, marked
from companion.vision.counting.likeness import lies_in
from companion.vision.pictures import jpeg
from companion.vision.reading import Picture

_MARGIN = 1.0  # of a piece's width, around the pieces in the evidence
_PIECE_PIXELS, _LONGEST_SIDE = 56, 900  # in the evidence: room for a number on each piece, and the limit
_SAME_COINS = 1 / 3  # of the smaller of two spills: fewer may lie in the same places by chance


class CountAdvice(StrEnum):
    """Why a cup has no count or no sure one, as words for the table."""

    NO_PICTURE = "The camera is giving no picture."
    NO_COUNTER = "The coin counter is not working."
    NO_COINS = "I see no new coins."
    HANDS = "Take your hands away."
    NOT_CLEARED = "Clear the last cup's coins away first."
    MAYBE_NOT_CLEARED = "Unless these are the last cup's."
    DISTURBED = "Coins that lay there have moved."
    HEAP = "Spread them out."
    EDGE = "Move them in from the edge."
    UNCLEAR = "Spread them out, with nothing else there."
    DARK = "It is too dark to count."


_ADVICE = {trouble: CountAdvice[trouble.name] for trouble in CountTrouble}


@dataclass(frozen=True, eq=False)
class SpiltCoins:
    """Some of the pieces in a picture. `doubt` is a reason to be unsure that the counter cannot see."""

    picture: Picture
    count: Count
    doubt: CountAdvice | None = None

    @property
    def advice(self) -> CountAdvice | None:
        return self.doubt or (_ADVICE[self.count.trouble] if self.count.trouble else None)

    def still_lies_in(self, picture: Picture, among: int | None = None) -> bool:
        """Whether a fair part of these pieces is in another picture, which holds `among` pieces in all."""
        stayed = sum(lies_in(picture, piece.box, self.picture) for piece in self.count.pieces)
        return stayed > 0 and stayed >= _SAME_COINS * min(self.count.number, among or self.count.number)

    def observation(self) -> Observation:
        """With no pieces there is no count: an empty cup looks just like one that has not been tipped."""
        if not self.count.pieces:
            return Observation(trouble=str(self.advice or CountAdvice.NO_COINS))
        crop, count = self._close_up()
        evidence, plain = jpeg(marked(crop, count)), jpeg(crop)
        return Observation((count.number,), self.advice is None, str(self.advice or ""), evidence, plain)

    def _close_up(self) -> tuple[Picture, Count]:
        shown = self.count.pieces + self.count.doubts
        window = boxes.inside(boxes.around(boxes.grown(each.box, _MARGIN) for each in shown), self.picture)
        crop = boxes.cut_out(self.picture, window)
        smallest = min(boxes.side(piece.box) for piece in self.count.pieces)
        zoom = min(_PIECE_PIXELS / smallest, _LONGEST_SIDE / max(crop.shape[:2]))

        def placed(piece: Piece) -> Piece:
            return replace(piece, box=boxes.scaled(boxes.moved(piece.box, -complex(*window[:2])), zoom, zoom))

        how = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
        count = Count(tuple(map(placed, self.count.pieces)), tuple(map(placed, self.count.doubts)))
        return cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=how), count
