"""How long and how fast each net is trained."""

from typing import NamedTuple


class Schedule(NamedTuple):
    """A number of steps, and the share of the optimiser's full rate that they reach."""

    steps: int
    rate: float = 1


FROM_SCRATCH = {"finder": Schedule(52_000), "faces": Schedule(53_000), "second_opinion": Schedule(5400, 0.4)}
FROM_A_MODEL = {
    "finder": Schedule(1200, 0.1),
    "faces": Schedule(1500, 0.1),
    "second_opinion": Schedule(300, 0.12),
}

# The share of its steps that each net has taken by the end of each round. In the last, the second opinion
# alone goes on, to learn what fools the finished small nets. Training further takes only that round.
ROUNDS = (
    {"finder": 0.35, "faces": 0.35, "second_opinion": 0.39},
    {"finder": 1.0, "faces": 1.0, "second_opinion": 0.5},
    {"finder": 1.0, "faces": 1.0, "second_opinion": 1.0},
)
