"""Where each seat is drawn on the big screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MOST_ON_A_SIDE = 6
Places = Mapping[str, Sequence[float]]  # each person's cup, as x and y in the camera's picture


@dataclass(frozen=True)
class Chair:
    """The `place`th from the left, counting from 0, `of` those on the "far" or "near" side of the table."""

    side: str
    place: int
    of: int


def chairs(people: Sequence[str], places: Places) -> list[Chair]:
    """A chair for each of these, who are in seat order.

    They sit as the camera sees them if it knows everyone's place, and otherwise clockwise from the far left.
    """
    seats = range(len(people))
    if people and all(person in places for person in people):
        far, near = _as_seen([places[person] for person in people])
    else:
        half = (len(people) + 1) // 2
        far, near = list(seats[:half]), list(reversed(seats[half:]))
    found = {
        seat: Chair(side, place, len(row))
        for side, row in (("far", far), ("near", near))
        for place, seat in enumerate(row)
    }
    return [found[seat] for seat in seats]


def _as_seen(spots: list[Sequence[float]]) -> tuple[list[int], list[int]]:
    downwards = sorted(range(len(spots)), key=lambda seat: spots[seat][1])
    middle = (spots[downwards[0]][1] + spots[downwards[-1]][1]) / 2
    beyond = sum(y < middle for _, y in spots)
    split = max(len(spots) - MOST_ON_A_SIDE, min(beyond, MOST_ON_A_SIDE))
    far, near = (
        sorted(row, key=lambda seat: spots[seat][0]) for row in (downwards[:split], downwards[split:])
    )
    return far, near
