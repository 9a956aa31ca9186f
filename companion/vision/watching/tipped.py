"""Which of the pieces in a picture came out of one cup: those at its place that did not lie there before."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from companion.sensors import Question
from companion.vision import boxes
from companion.vision.counter import Count, CountTrouble, Piece
from companion.vision.reading import Box, Picture
from companion.vision.scene.places import Places
from companion.vision.scene.scene import Glance
from companion.vision.scene.steady import SteadyFrame
from companion.vision.scene.stills import Still, lies_in, lined_up
from companion.vision.watching.spill import CountAdvice, Spill

CountPieces = Callable[[Picture], Count]

_LONG_BEFORE = 20.0  # seconds before the claim: coins that came later may have been tipped early
_ONE_HEAP, _MINGLED, _ONE_SPILL = 2.0, 2.5, 6.0  # widths from a piece to the next
_MOST = 2 / 3  # of a heap
_SEARCHED = 5  # stills, for one in which no arm hid a heap
_SMALLEST_HEAP = 3  # pieces: fewer may lie where others once did by chance
_LARGEST = 0.045  # of a picture with places in it
_WIDEST_TRAY = 45  # coins across


class TippedCoins:
    """Picks one cup's coins out of the glances at its place. A piece is old if it looks the same in a still.

    So the pot or the court need not be counted rightly. With no `spots` in `places`, the zone is a tray.
    """

    def __init__(
        self, count: CountPieces, stills: Sequence[Still], question: Question, person: str | None
    ) -> None:
        self._count, self._question, self._person = count, question, person
        self._stills = [still for still in stills if still.since <= question.hidden_at] or [stills[0]]
        self._bare: SteadyFrame | None = None  # the last look at rest that showed none of them
        self._lay: list[Piece] | None = None  # what lay there then, or else before the claim

    def spill_in(self, glance: Glance, places: Places, is_still: bool) -> Spill:
        """The cup's coins. A look that `is_still` and finds none shows what else has come to lie there."""
        frame, count = glance.frame, self._count_in(glance, places)
        if count.trouble is CountTrouble.DARK:
            return Spill(frame, count)
        past = _Past(self._stills, frame, self._question.hidden_at - _LONG_BEFORE)
        old = past.old(count.pieces + count.doubts)
        early = self._own(past.recent([piece for piece in count.pieces if piece in old]), places)
        if bare := self._bare and self._bare.rebased(frame):
            old += [piece for piece in count.pieces if lies_in(bare, piece.box, frame)]
        new = [piece for piece in count.pieces if piece not in old]
        own = self._own(new, places)
        pushed = [gone for gone in self._gone(past, places) if _is_of_a_size(gone, own)] if own else []
        moved = next((heap for heap in _heaps(own, _MINGLED) if len(heap) == len(pushed)), [])
        if not (own := [piece for piece in own if piece not in moved]):
            if is_still:
                self._bare, self._lay = frame.kept(), self._own(count.pieces, places)
            return self._lying_there(frame, early, count, places)
        doubt = _doubt(own, [piece for piece in new if piece not in own], places, frame)
        if early or _near(old, own, _MINGLED):
            doubt = CountAdvice.LAY_THERE
            joined = (
                heap for heap in _heaps(early, _ONE_SPILL) if places.spots or _near(heap, own, _MINGLED)
            )
            own += [piece for heap in joined for piece in heap]
        doubts = self._own([piece for piece in count.doubts if piece not in old], places)
        tipped_at = glance.changes.within(boxes.around(piece.box for piece in own))
        others = tuple(piece.box for piece in count.pieces if piece not in own)
        doubt = CountAdvice.DISTURBED if pushed else doubt
        return Spill(frame.kept(), Count(tuple(own), tuple(doubts)), doubt, tipped_at, others)

    def _count_in(self, glance: Glance, places: Places) -> Count:
        """With no coins to set it against, a cup can pass for one."""
        count = _on_table(self._count(glance.frame.picture), glance.frame)
        largest = _LARGEST * max(glance.changes.shape) if places.spots and count.number <= 2 else math.inf
        return replace(count, pieces=tuple(each for each in count.pieces if boxes.side(each.box) < largest))

    def _own(self, pieces: Sequence[Piece], places: Places) -> list[Piece]:
        return [piece for piece in pieces if not places.spots or places.owner(piece.box) == self._person]

    def _lying_there(self, frame: SteadyFrame, early: list[Piece], count: Count, places: Places) -> Spill:
        """Nothing is new. The cup may have been tipped before the claim was keyed, or before a restart."""
        if self._question.resumed:
            early = early or self._own(count.pieces, places)
        elif not places.spots:
            early = []
        return Spill(frame.kept(), Count(tuple(early)), CountAdvice.LAY_THERE if early else None)

    def _gone(self, past: "_Past", places: Places) -> list[Piece]:
        """The pieces that lay here before, and no longer lie so."""
        then = self._bare.rebased(past.frame) if self._bare else past.last.part(past.frame.bounds)
        if self._lay is None:
            pieces = _on_table(self._count(then.picture), then).pieces
            self._lay = self._own(
                [piece for piece in pieces if piece.trouble in (None, CountTrouble.HEAP)], places
            )
        return [piece for piece in self._lay if not lies_in(past.frame, piece.box, then)]


class _Past:
    """The stills from before the claim, set against one frame. They are unpacked only when needed."""

    def __init__(self, stills: Sequence[Still], frame: SteadyFrame, long_ago: float) -> None:
        self._stills, self.frame, self._long_ago = stills, frame, long_ago
        self._unpacked: dict[Still, SteadyFrame] = {}

    @cached_property
    def last(self) -> SteadyFrame:
        return self._stills[-1].unpacked(self.frame)

    def old(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Those in the last still, and heaps that an arm hid then but an earlier still shows."""
        old = [piece for piece in pieces if lies_in(self.last, piece.box, self.frame)]
        since_cut = max((number for number, still in enumerate(self._stills) if still.cut), default=0)
        for heap in _heaps(pieces, _ONE_HEAP):
            if len(heap) >= _SMALLEST_HEAP and not set(heap) <= set(old):
                seen = (self._lying(heap, still) for still in self._stills[since_cut:-1][-_SEARCHED:])
                old += [piece for lay in seen if len(lay) >= _MOST * len(heap) for piece in lay]
        return old

    def recent(self, old: Sequence[Piece]) -> list[Piece]:
        """Of old pieces, the heaps that were not there long before the claim."""
        long_ago = [still for still in self._stills if still.since <= self._long_ago][-_SEARCHED:]

        def is_recent(heap: list[Piece]) -> bool:
            return not any(len(self._lying(heap, still)) >= _MOST * len(heap) for still in reversed(long_ago))

        return [piece for heap in _heaps(old, _ONE_HEAP) if is_recent(heap) for piece in heap]

    def _lying(self, heap: list[Piece], still: Still) -> list[Piece]:
        if still not in self._unpacked:
            self._unpacked[still] = still.unpacked(self.frame).part(self.frame.bounds).kept()
        then = self._unpacked[still]
        if len(heap) >= _SMALLEST_HEAP:
            then = lined_up(then, [piece.box for piece in heap], self.frame)
        return [piece for piece in heap if lies_in(then, piece.box, self.frame)]


def _doubt(own: list[Piece], others: list[Piece], places: Places, frame: SteadyFrame) -> CountAdvice | None:
    """Why these may not be all of one cup's coins, or not only those."""
    scattered = len(_heaps(own, _ONE_SPILL)) > 1
    if not places.spots:
        wide = max(frame.picture.shape) > _WIDEST_TRAY * boxes.side(own[0].box)
        return CountAdvice.WHOSE if wide else CountAdvice.MIXED if scattered else None
    astray = [piece for piece in others if places.owner(piece.box) is None]
    mixed = scattered or _near(others, own, _MINGLED) or _near(astray, own, _ONE_SPILL)
    return CountAdvice.MIXED if mixed else None


def _is_of_a_size(piece: Piece, others: Sequence[Piece]) -> bool:
    return any(boxes.same_size(piece.box, other.box) for other in others)


def _near(pieces: Sequence[Piece], others: Sequence[Piece], widths: float) -> bool:
    return any(_apart(piece.box, other.box) < widths for piece in pieces for other in others)


def _apart(one: Box, other: Box) -> float:
    return 2 * abs(boxes.centre(one) - boxes.centre(other)) / (boxes.side(one) + boxes.side(other))


def _heaps(pieces: Sequence[Piece], widths: float) -> list[list[Piece]]:
    """The pieces in groups, in each of which one can step from any to any other by less than `widths`."""
    heaps: list[list[Piece]] = []
    for piece in pieces:
        joined = [heap for heap in heaps if _near([piece], heap, widths)]
        heaps = [heap for heap in heaps if heap not in joined]
        heaps.append([piece, *(other for heap in joined for other in heap)])
    return heaps


def _on_table(count: Count, frame: SteadyFrame) -> Count:
    def placed(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
        return tuple(replace(piece, box=frame.on_table(piece.box)) for piece in pieces)

    return replace(count, pieces=placed(count.pieces), doubts=placed(count.doubts))
