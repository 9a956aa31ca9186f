from random import Random

import numpy as np
import pytest

from companion.vision.counter import Counter
from hardware.cameras.demo_coins import MOST_COINS, tip_out

BAIZE = np.full((600, 960, 3), (60, 100, 40), np.uint8)


@pytest.mark.parametrize("number", [0, 1, 12, 40])
def test_the_real_counter_is_sure_of_what_the_demo_tips_out(number):
    count = Counter().count(tip_out(BAIZE, number, Random(number)))
    assert (count.number, count.sure) == (number, True)


def test_the_table_is_left_as_it_was_and_a_seed_gives_one_spill():
    table = BAIZE.copy()
    first, again, other = (tip_out(table, 5, Random(seed)) for seed in (1, 1, 2))
    assert (table == BAIZE).all()
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("number", [-1, MOST_COINS + 1])
def test_an_impossible_number_is_refused(number):
    with pytest.raises(ValueError, match=f"0 to {MOST_COINS} coins"):
        tip_out(BAIZE, number, Random())
