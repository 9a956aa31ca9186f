import itertools
import math
from random import Random

import pytest

from benchmarks.vision.loaded_dice import FAIR, SIX_A_THIRD, first_verdicts
from companion.vision.fairness.loaded import ACCUSE, Suspicion, Tally
from companion.vision.fairness.throws import ThrowCounter
from tests.vision.toy import OTHER_PAIR, PAIR, Night, table


@pytest.mark.parametrize("counts", [(0,) * 6, (3, 0, 1, 9, 2, 2), (40, 41, 39, 50, 12, 70)])
def test_against_fair_dice_the_bet_is_fair_at_every_throw(counts):
    """This is all that the bound on false accusations rests on."""
    stake = ACCUSE ** Tally(counts).guilt
    after = [ACCUSE ** Tally(counts).add([face]).guilt for face in range(1, 7)]
    assert math.fsum(after) / 6 == pytest.approx(stake)
    assert ACCUSE ** Tally().guilt == pytest.approx(1)


def test_loaded_dice_are_caught_and_fair_ones_cleared():
    chance = Random(3)
    assert all(Suspicion.LOADED in first_verdicts(SIX_A_THIRD, 400, chance) for _ in range(10))
    assert all(Suspicion.NO_SIGN in first_verdicts(FAIR, 400, chance) for _ in range(5))


def test_a_few_throws_prove_nothing_and_an_accusation_stands():
    assert Tally().add([6, 6, 6]).verdict is Suspicion.KEEP_ROLLING
    tally = Tally().add([6] * 12)
    for face in itertools.islice(itertools.cycle(range(1, 7)), 600):
        tally = tally.add([face])
    assert (tally.guilt < 1, tally.verdict) == (True, Suspicion.LOADED)


def counting(first=None):
    night, throws = Night(first), []
    night.each_frame = ThrowCounter(night.now, lambda faces: throws.append(sorted(faces))).watch
    return night, throws


def test_each_throw_counts_once_however_long_it_lies_and_whatever_passes_over():
    night, throws = counting(table((1, 250, 40)))
    for dice in (PAIR, OTHER_PAIR, PAIR):
        lying = table((1, 250, 40), *dice)
        night.show(lying, 1).show(table((1, 250, 40), *dice, covers=[dice[0][1:]]), 2).show(lying, 1)
        night.show(table((1, 250, 40)), 1)
    assert throws == [[3, 5], [2, 6], [3, 5]]


def test_rolling_dice_count_when_they_stop_and_a_knock_is_no_throw():
    night, throws = counting()
    night.show(lambda number: table((number % 6 + 1, 50 + 20 * number, 100)), 1.5).show(
        table((4, 400, 100)), 1
    )
    night.show(table((4, 430, 140)), 2)
    assert throws == [[4]]


def test_a_throw_with_an_unreadable_die_is_left_out_whole():
    night, throws = counting()
    night.show(table(PAIR[0], (0, 140, 110)), 3)
    assert throws == [[]]
