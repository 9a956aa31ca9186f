"""The lifted cup, rule by rule."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.vision.reading import Die, Reading
from companion.vision.watching.finding import NoVerdict
from tests.vision.toy import CUP, OTHER_CUP, OTHER_PAIR, PAIR, Night, read, table, waving


def shifted(dice, across, down):
    return [(face, x + across, y + down) for face, x, y in dice]


def test_a_pair_at_rest_is_judged_on_the_first_frame_after_the_press_with_no_new_reading():
    night = Night().call().show(table(*PAIR), 1).press()
    readings = night.readings
    assert night.find().trouble is NoVerdict.MOVING  # no frame yet shows that it is still there
    assert night.show(table(*PAIR), 0.1).verdict == (5, 3)
    assert night.readings == readings


def test_the_cup_may_go_up_after_the_press():
    night = Night(table(*PAIR, covers=[CUP])).call().press().show(table(*PAIR, covers=[CUP]), 4)
    assert night.trouble is NoVerdict.CUP_DOWN
    assert night.show(table(*PAIR), 0.7).verdict == (5, 3)


def test_a_pair_in_view_at_the_call_is_never_the_one_even_minutes_later():
    night = Night().show(table(*OTHER_PAIR), 0.5).call().show(table(*OTHER_PAIR, covers=[OTHER_CUP]), 3)
    night.now += 100
    night.show(table(*OTHER_PAIR), 1).press().show(table(*OTHER_PAIR), 3)
    assert (night.trouble, night.findings[-1].pair) == (NoVerdict.OLD_DICE, ())
    assert night.show(table(*OTHER_PAIR, *PAIR), 1).verdict == (5, 3)


def test_a_judged_pair_is_never_judged_again_though_it_was_covered_at_the_call():
    night = Night().call().press().show(table(*PAIR), 1).judged()
    night.show(table(*PAIR, covers=[CUP]), 2).call().show(table(*PAIR, covers=[CUP]), 2)
    assert night.press().show(table(*PAIR), 3).trouble is NoVerdict.OLD_DICE


@pytest.mark.parametrize(("lay_open", "covered", "verdict"), [(1, 2, (5, 3)), (1, 0.5, None), (5, 2, None)])
def test_the_callers_peek_is_told_from_an_arm_over_open_dice(lay_open, covered, verdict):
    hidden = table(*PAIR, covers=[CUP])
    night = Night().show(table(*PAIR), lay_open).show(hidden, covered).call().show(hidden, covered)
    assert night.press().show(table(*PAIR), 3).verdict == verdict


def test_a_pair_that_is_gone_by_the_press_is_only_a_guess():
    night = Night().call().show(table(*PAIR), 2).press().show(table(), 3)
    assert (night.trouble, night.findings[-1].faces) == (NoVerdict.GONE, (5, 3))


@pytest.mark.parametrize("lifted", [PAIR, OTHER_PAIR])
def test_with_two_cups_in_view_and_no_places_a_pair_is_only_a_guess_and_a_roll_call_is_proposed(lifted):
    down = table(covers=[CUP, OTHER_CUP])
    night = Night(down).call().show(down, 2).press()
    night.show(table(*lifted, covers=[OTHER_CUP if lifted is PAIR else CUP]), 5)
    assert (night.trouble, night.findings[-1].faces) == (NoVerdict.CROWDED, (lifted[0][0], lifted[1][0]))


def test_the_one_cup_may_be_put_down_again_on_the_tray():
    night = Night(table(covers=[CUP])).call().show(table(covers=[CUP]), 2).press()
    assert night.show(table(*PAIR, covers=[OTHER_CUP]), 1).verdict == (5, 3)


def test_after_a_restart_the_pair_that_lies_there_is_a_guess_and_a_later_one_is_judged():
    night = Night(table(*OTHER_PAIR)).call().press()
    night.asking = {"resumed": True}
    assert (night.show(table(*OTHER_PAIR), 2).trouble, night.findings[-1].faces) == (
        NoVerdict.OVERTAKEN,
        (6, 2),
    )
    assert night.show(table(*OTHER_PAIR, *PAIR), 1).verdict == (5, 3)


def test_the_last_pair_to_appear_is_the_one():
    night = Night().call().show(table(*OTHER_PAIR), 2).show(table(*OTHER_PAIR, *PAIR), 2).press()
    assert night.show(table(*OTHER_PAIR, *PAIR), 1).verdict == (5, 3)


def test_a_pair_that_an_arm_uncovers_again_does_not_become_the_last():
    night = Night().call().show(table(*OTHER_PAIR), 1).show(table(*OTHER_PAIR, *PAIR), 1)
    night.show(table(*OTHER_PAIR, *PAIR, covers=[OTHER_CUP]), 2).show(table(*OTHER_PAIR, *PAIR), 2)
    assert night.press().show(table(*OTHER_PAIR, *PAIR), 3).trouble is NoVerdict.TOO_MANY


def test_a_peek_during_the_challenge_is_neither_judged_nor_shown():
    night = Night().call().press().show(waving(*OTHER_PAIR, at=(402, 150)), 3.5)
    night.show(table(covers=[OTHER_CUP]), 1)
    assert not any(finding.pair for finding in night.findings)
    assert night.show(table(*PAIR, covers=[OTHER_CUP]), 1).verdict == (5, 3)


@pytest.mark.parametrize(("cup_goes_to", "verdict"), [((402, 170), None), ((100, 100), (6, 2))])
def test_a_cup_that_is_held_still_right_beside_the_dice_may_be_a_peek(cup_goes_to, verdict):
    night = Night(table(covers=[OTHER_CUP])).show(table(covers=[OTHER_CUP]), 2).call().press()
    assert night.show(table(*OTHER_PAIR, covers=[cup_goes_to]), 3).verdict == verdict
    assert night.show(table(*OTHER_PAIR, covers=[cup_goes_to]), 1.5).verdict == (6, 2)


def test_a_cup_that_is_tilted_only_just_off_the_dice_is_a_peek():
    def with_a_banded_cup(y, *dice):
        picture = table(*dice, covers=[(401, y)])
        cv2.circle(picture, (401, y), 40, (45, 75, 140), -1)
        return picture

    pair, down = [(6, 380, 290), (2, 422, 290)], with_a_banded_cup(300)
    night = Night(down).show(down, 2).call().press()
    assert night.show(with_a_banded_cup(362, *pair), 3).verdict is None
    assert night.show(table(*pair), 1).verdict == (6, 2)


def test_hands_that_never_stop_elsewhere_only_delay_the_verdict():
    assert Night().call().press().show(waving(*PAIR, at=(440, 280)), 2.2).verdict == (5, 3)


def test_a_hand_over_one_die_is_waited_out():
    night = Night(table(*OTHER_PAIR)).call().press().show(table(*OTHER_PAIR, *PAIR, covers=[(170, 115)]), 3)
    assert night.trouble is NoVerdict.ONE_DIE
    assert night.show(table(*OTHER_PAIR, *PAIR), 1).verdict == (5, 3)


def test_exactly_two_new_dice_are_the_pair_however_far_apart_they_land():
    night = Night().call().press().show(table(PAIR[0]), 1.2)
    assert night.show(table(PAIR[0], OTHER_PAIR[0]), 1).verdict == (6, 5)


def test_a_nudged_old_die_does_not_make_a_pair_with_a_far_one():
    night = Night(table(OTHER_PAIR[0])).call().press().show(table(OTHER_PAIR[0], PAIR[0]), 1)
    assert night.show(table((6, 335, 220), PAIR[0]), 3).trouble is NoVerdict.MOVED


def test_a_die_that_a_thump_makes_hop_is_still_old():
    night = Night(table((1, 110, 170))).call().press()
    assert night.show(table((1, 125, 178), *PAIR), 1).verdict == (5, 3)


def test_with_nothing_keyed_the_callers_peek_may_fall_across_the_estimated_call():
    night = Night().show(table(*PAIR), 2).show(table(covers=[CUP]), 4).press()
    assert night.show(table(*PAIR), 1).verdict == (5, 3)


def test_with_nothing_keyed_dice_that_lay_in_the_open_are_still_old():
    night = Night().show(table(*PAIR), 6).show(table(covers=[CUP]), 4).press()
    assert night.show(table(*PAIR), 3).trouble is NoVerdict.OLD_DICE


def test_with_nothing_keyed_dice_thrown_well_before_the_press_wait_for_the_cup():
    night = Night().show(table(), 3).show(table(*OTHER_PAIR), 3).press().show(table(*OTHER_PAIR), 1.5)
    assert night.show(table(*OTHER_PAIR, *PAIR), 2).verdict == (5, 3)


def blanks_as_numerals(picture):
    reading = read(picture)
    return Reading(reading.dice, numeral_dice=reading.doubts)


def test_numeral_dice_under_the_cup_are_named_and_those_lying_about_are_ignored():
    lying, lifted = (0, 110, 160), [(0, 380, 250), (0, 425, 275)]
    night = Night(table(lying), blanks_as_numerals).call().press()
    assert night.show(table(lying), 1).trouble is NoVerdict.CUP_DOWN
    assert night.show(table(lying, *lifted), 1).trouble is NoVerdict.NUMERALS
    assert night.show(table(lying, *lifted, *PAIR), 1).verdict == (5, 3)


@pytest.mark.parametrize(
    ("dice", "trouble", "guess"),
    [
        ([*PAIR, (1, 110, 160)], NoVerdict.TOO_MANY, ()),
        ([*PAIR, *OTHER_PAIR], NoVerdict.TOO_MANY, ()),
        ([PAIR[0], (0, 140, 110)], NoVerdict.UNREADABLE, ()),
        ([*PAIR, (0, 110, 160)], NoVerdict.CLUTTER, (5, 3)),
    ],
)
def test_anything_but_two_clear_dice_is_named(dice, trouble, guess):
    night = Night().call().press().show(table(*dice), 3)
    assert (night.trouble, night.findings[-1].faces) == (trouble, guess)


def test_standing_look_alikes_are_ignored():
    domino = (0, 115, 160)
    assert Night(table(domino)).call().press().show(table(domino, *PAIR), 1).verdict == (5, 3)


@pytest.mark.parametrize(("later", "verdict"), [(0.2, (5, 3)), (0, None)])
def test_a_new_look_alike_far_off_is_ignored_unless_it_came_with_the_pair(later, verdict):
    night = Night().call().press().show(table(*PAIR), later)
    assert night.show(table(*PAIR, (0, 420, 280)), 2).verdict == verdict


def test_readings_that_disagree_are_no_verdict():
    faces = iter([5, 4] + [5] * 20)

    def wavering(picture):
        dice = sorted(read(picture).dice, key=lambda die: die.box)
        return Reading((Die(next(faces), 1.0, dice[0].box, True), dice[1]) if dice else ())

    assert Night(reader=wavering).call().press().show(table(*PAIR), 3).trouble is NoVerdict.UNREADABLE


@pytest.mark.parametrize(("shaky_readings", "verdict"), [(1, (5, 3)), (3, None)])
def test_a_die_that_the_reader_wavers_over_does_not_become_sure_by_luck(shaky_readings, verdict):
    confidences = iter([0.6] * shaky_readings + [1.0] * 50)

    def wavering(picture):
        dice = read(picture).dice
        if not dice:
            return Reading(())
        confidence = next(confidences)
        return Reading((replace(dice[0], confidence=confidence, sure=confidence == 1), dice[1]))

    assert Night(reader=wavering).call().press().show(table(*PAIR), 6).verdict == verdict


def test_dice_that_still_move_are_no_verdict():
    night = Night().call().press().show(lambda number: table(*shifted(PAIR, 4 * number, 0)), 5)
    assert night.verdict is None


def test_a_bumped_camera_does_not_make_old_dice_new():
    night = Night(table(*OTHER_PAIR)).call().show(table(*OTHER_PAIR), 1)
    assert night.show(table(*shifted(OTHER_PAIR, -40, 25), *PAIR), 1).press().show(
        table(*shifted(OTHER_PAIR, -40, 25), *PAIR), 1
    ).verdict == (5, 3)


def test_dice_of_different_throws_cannot_have_been_bumped_together():
    five, three = shifted(PAIR, 250, 150)
    night = Night(table(five)).show(table(), 2).show(table(three), 1).call().show(table(three), 0.5)
    assert night.press().show(table(*PAIR), 2).verdict == (5, 3)


def test_old_dice_pushed_apart_are_not_a_new_pair():
    night = Night(table(*OTHER_PAIR)).call().show(table(*OTHER_PAIR, covers=[OTHER_CUP]), 0.5).press()
    assert night.show(table((6, 300, 200), (2, 300, 260)), 3).trouble is NoVerdict.MOVED


def test_old_dice_nudged_as_the_cup_goes_up_leave_the_new_pair():
    night = Night(table(*OTHER_PAIR)).call().show(table(*OTHER_PAIR, covers=[OTHER_CUP]), 0.5).press()
    assert night.show(table(*PAIR, (6, 360, 220), (2, 440, 310)), 3).verdict == (5, 3)


def test_a_pair_of_another_colour_is_new_though_it_shows_the_score_that_was_just_scooped_up():
    blue = table((6, 300, 200), (2, 300, 260))
    blue[blue[..., 0] > 120] = (230, 120, 60)
    night = Night(table(*OTHER_PAIR)).call().show(table(*OTHER_PAIR, covers=[OTHER_CUP]), 0.5).press()
    assert night.show(blue, 3).verdict == (6, 2)


def test_a_nudged_die_and_a_faint_one_that_was_overlooked_are_not_a_new_pair():
    def reader(picture):
        return Reading(
            tuple(replace(die, confidence=0.9) if die.face == 3 else die for die in read(picture).dice)
        )

    night = Night(table((5, 60, 70)), reader).call().show(table(covers=[(60, 70)]), 0.5).press()
    assert night.show(table(*PAIR), 3).trouble is NoVerdict.MOVED


def test_a_die_that_lands_much_as_one_did_in_an_earlier_round_is_new():
    night = Night(table(*PAIR)).judged().show(table(), 5).call().press()
    assert night.show(table((5, 93, 100), (2, 60, 150)), 2).verdict == (5, 2)


def test_frames_that_stop_coming_give_no_verdict():
    night = Night().call().show(table(*PAIR), 1).press()
    night.now += 2
    assert night.find().trouble is NoVerdict.NO_PICTURE


def test_dice_that_came_while_the_camera_was_blind_at_the_call_are_not_trusted():
    night = Night()
    night.now += 5
    assert night.call().press().show(table(*PAIR), 3).trouble is NoVerdict.OLD_DICE


def test_a_still_table_is_not_read_again_whatever_the_noise_and_the_lamps_do():
    noise = np.random.default_rng(1)

    def shot(number):
        lit = table(*PAIR, light=0.85 + 0.15 * (number % 2))
        return (lit + noise.normal(0, 5, lit.shape)).clip(0, 255).astype(np.uint8)

    night = Night(shot).show(shot, 1)
    readings = night.readings
    assert night.show(shot, 3).readings == readings


def test_after_a_cut_to_an_empty_table_the_same_picture_is_a_new_pair():
    night = Night().call().press().show(table(*PAIR), 1, cut=True).judged().show(table(), 0.1, cut=True)
    assert night.call().press().show(table(*PAIR), 1, cut=True).verdict == (5, 3)


def test_the_same_scene_at_another_size_is_not_a_new_pair():
    larger = cv2.resize(table(*PAIR), None, fx=2, fy=2)
    night = Night(table(*PAIR)).call().press().show(larger, 3, cut=True)
    assert night.trouble is NoVerdict.OLD_DICE


def test_other_faces_in_the_very_same_places_are_a_new_pair():
    night = Night(table(*PAIR)).call().press()
    assert night.show(table((4, 90, 100), (2, 140, 110)), 1, cut=True).verdict == (4, 2)


def test_a_night_of_throws_is_not_all_remembered():
    night, chance = Night(), np.random.default_rng(2)
    for _ in range(120):
        night.show(table((chance.integers(1, 7), *map(int, chance.integers(30, 330, 2)))), 0.2)
    assert len(night.watcher.dice.tracks.tracks) <= 50


def test_a_cup_is_known_by_its_likeness_to_the_lifted_one_though_a_band_of_it_has_the_tables_colour():
    def banded(*dice, covers):
        picture = table(*dice, covers=covers)
        for _, down in covers:
            picture[down - 12 : down + 12] = picture[0, 0]
        return picture

    down = banded(covers=[CUP, OTHER_CUP])
    night = Night(down).call().show(down, 2).press()
    assert night.show(banded(*PAIR, covers=[OTHER_CUP]), 5).trouble is NoVerdict.CROWDED


def test_a_wide_plain_cup_is_no_twin_of_a_plain_table():
    down = cv2.circle(table(), CUP, 125, (70, 110, 190), -1)
    night = Night(down).call().show(down, 2).press()
    for radius in (100, 70):
        night.show(cv2.circle(table(*PAIR), CUP, radius, (70, 110, 190), -1), 0.1)
    assert night.show(table(*PAIR), 5).verdict == (5, 3)
