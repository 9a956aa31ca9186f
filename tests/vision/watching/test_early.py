"""With nothing keyed, dice that were thrown on the table a few seconds before the press."""

import pytest

from companion.vision.watching.finding import NoVerdict
from tests.vision.toy import CUP, OTHER_PAIR, PAIR, Night, table, waving

FAR, NEAR = OTHER_PAIR[0], (1, 90, 200)


def pressed_after(*thrown):
    return Night().show(table(), 3).show(table(*thrown), 4).press()


def test_a_cup_that_went_up_well_before_the_press_is_judged():
    assert pressed_after(*PAIR).show(table(*PAIR), 3).verdict == (5, 3)


@pytest.mark.parametrize("stray", [FAR, NEAR])
def test_a_stray_die_is_no_partner_for_one_whose_own_is_under_a_hand(stray):
    night = pressed_after(stray).show(table(stray, *PAIR, covers=[(170, 115)]), 6)
    assert night.trouble is NoVerdict.OVERTAKEN


def test_the_pair_is_judged_once_that_hand_leaves():
    night = pressed_after(FAR).show(table(FAR, *PAIR, covers=[(170, 115)]), 3)
    assert night.show(table(FAR, *PAIR), 2.5).verdict == (5, 3)


def test_a_stray_die_beside_the_cup_is_not_a_third():
    assert pressed_after(NEAR).show(table(NEAR, *PAIR), 2).verdict == (5, 3)


@pytest.mark.parametrize("thrown", [OTHER_PAIR, [FAR]])
def test_a_pair_that_is_scooped_up_comes_before_them(thrown):
    night = pressed_after(*thrown).show(waving(*thrown, *PAIR, at=(115, 215)), 1)
    night.show(table(*thrown, covers=[CUP]), 0.2)
    assert night.show(table(*thrown), 5).verdict == (5, 3)


def test_after_a_pair_that_was_covered_again_they_are_only_a_guess():
    night = pressed_after(*OTHER_PAIR).show(waving(*OTHER_PAIR, *PAIR, at=(115, 215)), 1)
    night.show(table(*OTHER_PAIR, covers=[CUP]), 5)
    assert (night.trouble, night.findings[-1].faces) == (NoVerdict.OVERTAKEN, (6, 2))
