"""Dice that came into view some seconds before a press, when no call was keyed.

They may be from a cup that was lifted first, or may only have been thrown on the table. With no time for
the call, the one sign is whether other dice are uncovered nearer the press.
"""

from itertools import combinations

from companion.sensors import Question
from companion.vision.tracking.places import Places
from companion.vision.tracking.track import PASSING, STANDING, TOGETHER, Track

_EARLY = 2.0  # seconds before the press within which cups are mostly lifted


def is_early(track: Track, question: Question) -> bool:
    return question.estimated and track.arrived < question.asked_at - _EARLY


def late_pairs(shown: list[Track], question: Question, places: Places) -> list[Track]:
    """The dice that were uncovered two at once around the press, though they may be gone by now."""
    dice = [track for track in shown if track.face and not is_early(track, question)]
    if question.person in places.spots:
        dice = [track for track in dice if places.owner(track.box) == question.person]
    pairs = (
        (one, other)
        for one, other in combinations(dice, 2)
        if abs(one.arrived - other.arrived) < TOGETHER and one.shares_cup(other)
    )
    return [track for pair in pairs for track in pair]


def lay_before(track: Track, late: list[Track], question: Question) -> bool:
    """It lay there well before one of those. A die that was seen before may only have been under an arm."""
    return is_early(track, question) and any(
        die.arrived - track.arrived >= (PASSING if len(die.spells) == 1 else STANDING) for die in late
    )


def came_apart(group: list[Track], question: Question) -> bool:
    """An early die has for its partner one that came later, whose own partner may be under a hand."""
    dice = sorted((track for track in group if track.die), key=lambda track: track.arrived)
    if len(dice) != 2 or not is_early(dice[0], question):
        return False
    return dice[1].arrived - dice[0].arrived >= (PASSING if dice[0].shares_cup(dice[1]) else TOGETHER)
