"""Dice that are taken up before they have lain long enough for a verdict."""

import cv2

from companion.vision.pictures import decode
from companion.vision.watching.finding import NoVerdict
from tests.vision.toy import CUP, OTHER_PAIR, PAIR, Night, read, table, waving

HAND_BESIDE = waving(*PAIR, at=(115, 215))


def shown_for_a_second():
    night = Night().call().press().show(HAND_BESIDE, 1)
    assert night.trouble is NoVerdict.MOVING
    return night.show(table(covers=[CUP]), 0.2)


def test_a_pair_that_is_scooped_up_is_judged_with_its_picture():
    night = shown_for_a_second().show(table(light=0.8), 1)
    assert night.verdict == (5, 3)
    shown = read(decode(night.findings[-1].observation().plain))
    assert sorted(die.face for die in shown.dice) == [3, 5]


def test_so_is_one_whose_place_an_arm_then_shades():
    shaded = table()
    shaded[:, :240] = table(light=0.65)[:, :240]
    assert shown_for_a_second().show(shaded, 1).verdict == (5, 3)


def test_a_cup_of_the_tables_colour_is_no_shadow():
    covered = cv2.circle(table(), CUP, 80, table(light=0.65)[0, 0].tolist(), -1)
    assert shown_for_a_second().show(covered, 3).trouble is NoVerdict.CUP_DOWN


def test_one_that_the_cup_goes_back_over_was_a_peek():
    night = shown_for_a_second().show(table(covers=[CUP]), 3)
    assert (night.trouble, night.findings[-1].pair) == (NoVerdict.CUP_DOWN, ())


def test_a_pair_in_view_comes_before_one_that_is_gone():
    assert shown_for_a_second().show(table(*OTHER_PAIR), 2).verdict == (6, 2)


def test_it_serves_that_challenge_alone():
    night = shown_for_a_second().judged()
    assert night.press().show(table(), 2).trouble is NoVerdict.CUP_DOWN


def test_a_pair_that_went_long_before_the_press_is_not_even_a_guess():
    night = Night().call().show(table(*PAIR), 1).show(table(), 3).press().show(table(), 1)
    assert (night.trouble, night.findings[-1].pair) == (NoVerdict.CUP_DOWN, ())
