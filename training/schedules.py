"""How long and how fast each net is trained."""

from typing import NamedTuple


class Schedule(NamedTuple):
    """A number of steps, and the share of the optimiser's full rate that they reach."""

    steps: int
    rate: float = 1


SECOND_OPINION = Schedule(2000, 0.5)
FROM_SCRATCH = {"finder": Schedule(52_000), "faces": Schedule(53_000), "second_opinion": SECOND_OPINION}
FROM_A_MODEL = {
    "finder": Schedule(1400, 0.12),
    "faces": Schedule(2600, 0.15),
    "second_opinion": SECOND_OPINION,
}
ROUNDS = (0.35, 1.0)  # shares of the steps; false alarms are mined before each round
