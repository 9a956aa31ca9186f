import itertools
import math
from random import Random

import pytest

from benchmarks.vision.loaded_dice import FAIR, SIX_A_THIRD, first_verdicts
from companion.vision.fairness.loaded import ACCUSE, FaceTally, Suspicion


@pytest.mark.parametrize("counts", [(0,) * 6, (3, 0, 1, 9, 2, 2), (40, 41, 39, 50, 12, 70)])
def test_against_fair_dice_the_bet_is_fair_at_every_throw(counts):
    """This is all that the bound on false accusations rests on."""
    stake = ACCUSE ** FaceTally(counts).guilt
    after = [ACCUSE ** FaceTally(counts).add([face]).guilt for face in range(1, 7)]
    assert math.fsum(after) / 6 == pytest.approx(stake)
    assert ACCUSE ** FaceTally().guilt == pytest.approx(1)


def test_loaded_dice_are_caught_and_fair_ones_cleared():
    chance = Random(3)
    assert all(Suspicion.LOADED in first_verdicts(SIX_A_THIRD, 400, chance) for _ in range(10))
    assert all(Suspicion.NO_SIGN in first_verdicts(FAIR, 400, chance) for _ in range(5))


def test_a_few_throws_prove_nothing_and_an_accusation_stands():
    assert FaceTally().add([6, 6, 6]).verdict is Suspicion.KEEP_ROLLING
    tally = FaceTally().add([6] * 12)
    for face in itertools.islice(itertools.cycle(range(1, 7)), 600):
        tally = tally.add([face])
    assert (tally.guilt < 1, tally.verdict) == (True, Suspicion.LOADED)
