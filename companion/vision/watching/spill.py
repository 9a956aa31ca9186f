"""The coins of one cup as they lie in a picture, and what the table is told of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import cv2
import numpy as np

from companion.sensors import Observation
from companion.vision import boxes
from companion.vision.counter import Count, CountTrouble, Piece, marked
from companion.vision.pictures import jpeg
from companion.vision.reading import Box, Picture
from companion.vision.scene.steady import UNMOVED, SteadyFrame
from companion.vision.scene.stills import lies_in

_MARGIN = 1.0  # of a piece's width, around the pieces in the evidence
_PIECE_PIXELS, _LONGEST_SIDE = 56, 900  # in the evidence: room for a number on each piece, and the limit
_SAME_COINS = 1 / 3  # of the smaller of two spills: fewer may lie in the same places by chance


class CountAdvice(StrEnum):
    """Why a cup has no count or no sure one, as words for the table."""

    NO_COINS = "I see no new coins."
    HANDS = "Take your hands away."
    NOT_CLEARED = "Clear the last cup's coins away first."
    MAYBE_NOT_CLEARED = "Unless these are the last cup's."
    DISTURBED = "Coins that lay there have moved."
    LAY_THERE = "Some coins lay there before: check that."
    MIXED = "Keep each cup's coins together, and away from the others."
    WHOSE = "I cannot tell whose coins these are: after this, hold 1 for a roll call."
    BEHIND = "Move the cup or the tankard away: it may hide a coin."
    HEAP = "Spread them out."
    EDGE = "Move them in from the edge."
    UNCLEAR = "Spread them out, with nothing else there."
    DARK = "It is too dark to count."


_ADVICE = {trouble: CountAdvice[trouble.name] for trouble in CountTrouble}


@dataclass(frozen=True, eq=False)
class Spill:
    """Some of the pieces in a frame, with their boxes on the table.

    `doubt` is a reason to be unsure that the counter cannot see. They have lain still since `tipped_at`.
    """

    frame: SteadyFrame
    count: Count
    doubt: CountAdvice | None = None
    tipped_at: float | None = None
    others: tuple[Box, ...] = ()  # the pieces that are not this cup's

    @property
    def advice(self) -> CountAdvice | None:
        return self.doubt or (_ADVICE[self.count.trouble] if self.count.trouble else None)

    def is_among(self, later: "Spill") -> bool:
        """Whether a fair part of these pieces still lies in a later spill."""
        then = self.frame.rebased(later.frame)
        near = (piece for piece in later.count.pieces if boxes.holds(then.bounds, boxes.centre(piece.box)))
        stayed = sum(lies_in(then, piece.box, later.frame) for piece in near)
        return stayed > 0 and stayed >= _SAME_COINS * min(self.count.number, later.count.number)

    def after(self, earlier: "Spill") -> "Spill":
        """This spill, doubting whatever an earlier count noticed that still lies there and was passed over.

        Otherwise enough counts of a faint coin would leave it out surely, by luck.
        """
        then, noticed = earlier.frame.rebased(self.frame), self.count.pieces + self.count.doubts
        known = [*self.others, *(piece.box for piece in noticed)]
        overlooked = tuple(
            Piece(piece.box, CountTrouble.UNCLEAR)
            for piece in earlier.count.pieces + earlier.count.doubts
            if boxes.same_size(piece.box, noticed[0].box)
            and all(boxes.apart(piece.box, box) > 0.5 for box in known)
            and lies_in(then, piece.box, self.frame)
        )
        return replace(self, count=Count(self.count.pieces, self.count.doubts + overlooked))

    def close_up(self, longest_side: float) -> tuple[Picture, Picture]:
        """The pieces cut out closely, with marks and without."""
        shown = self.count.pieces + self.count.doubts
        part = self.frame.part(boxes.around(boxes.grown(each.box, _MARGIN) for each in shown))
        smallest = min(boxes.side(piece.box) for piece in self.count.pieces)
        zoom = min(_PIECE_PIXELS / smallest, longest_side / max(part.picture.shape[:2]))

        def placed(piece: Piece) -> Piece:
            return replace(piece, box=boxes.scaled(part.in_picture(piece.box), zoom, zoom))

        how = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
        plain = cv2.resize(part.picture, None, fx=zoom, fy=zoom, interpolation=how)
        count = Count(tuple(map(placed, self.count.pieces)), tuple(map(placed, self.count.doubts)))
        return marked(plain, count), plain


def observation(spills: Sequence[Spill], trouble: str) -> Observation:
    """The counts of spills that each have pieces, with one picture of them all, in reading order."""
    across = int(np.ceil(np.sqrt(len(spills))))
    with_marks, without = zip(*(spill.close_up(_LONGEST_SIDE / across**0.5) for spill in spills), strict=True)
    counts = tuple(spill.count.number for spill in spills)
    evidence, plain = jpeg(_sheet(with_marks, across)), jpeg(_sheet(without, across))
    times = [spill.tipped_at for spill in spills if spill.tipped_at is not None]
    return Observation(counts, not trouble, trouble, evidence, plain, lifted_at=min(times, default=None))


def _sheet(tiles: Sequence[Picture], across: int) -> Picture:
    high, wide = (max(tile.shape[axis] for tile in tiles) for axis in (0, 1))
    sheet = np.zeros((high * -(-len(tiles) // across), wide * across, 3), np.uint8)
    for number, tile in enumerate(tiles):
        row, column = divmod(number, across)
        sheet[row * high :, column * wide :][: len(tile), : tile.shape[1]] = tile
    return sheet


def count_in_photo(picture: Picture, count: Count) -> Observation:
    """Every piece in a photo, which has no past to tell old from new. An empty cup cannot be seen."""
    spill = Spill(SteadyFrame(picture, 0, UNMOVED, UNMOVED), count)
    if not count.pieces:
        return Observation(trouble=str(spill.advice or CountAdvice.NO_COINS))
    return observation([spill], str(spill.advice or ""))
