"""Whether dice that seem new may be old ones, `gone` from where they lay because a hand pushed them."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations, product

from companion.vision import boxes
from companion.vision.watching.track import Track

_PUSH = 5.0  # seconds that a hand may take to push dice somewhere else
_NUDGE = 2.0  # die widths by which dice are pushed out of the way


def pushed(pair: Sequence[Track], gone: list[Track], within: float = math.inf) -> bool:
    """Two old dice could be this pair, each having moved by no more than `within` widths."""
    return any(
        (one.face or other.face) and _could_be(one, pair[0], within) and _could_be(other, pair[1], within)
        for one, other in permutations(gone, 2)
    )


def any_nudged(dice: list[Track], gone: list[Track]) -> bool:
    return any(old.face and _could_be(old, new, _NUDGE) for old, new in product(gone, dice))


def without_the_nudged(new: list[Track], gone: list[Track]) -> list[Track]:
    """Of two new pairs, leave out one that lies close to where its like lay."""
    dice = [track for track in new if track.face and track.in_view]
    nudged = [pair for pair in combinations(dice, 2) if pushed(pair, gone, _NUDGE)] if len(dice) == 4 else []
    return [track for track in new if track not in nudged[0]] if len(nudged) == 1 else new


def _could_be(old: Track, new: Track, within: float) -> bool:
    alike = old.face in (None, new.face) and boxes.same_size(old.box, new.box) and old.tinted_like(new)
    return alike and new.arrived - old.left < _PUSH and boxes.apart(old.box, new.box) <= within
