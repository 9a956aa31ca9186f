"""Whose cup it is, at a table where each is lifted where it stands."""

import cv2
import pytest

from companion.sensors import PLACE, Question
from companion.vision.camera.protocol import Aim, Frame
from companion.vision.scene.scene import Scene
from companion.vision.watching import roll_call
from companion.vision.watching.finding import NoVerdict
from tests.vision.toy import CUP, OTHER_CUP, OTHER_PAIR, PAIR, Night, table, waving

DOWN = table(covers=[CUP, OTHER_CUP])


def seated():
    return Night(DOWN, places={"ada": CUP, "bram": OTHER_CUP}).show(DOWN, 2)


def challenged(caller):
    night = seated()
    night.caller = caller
    return night.call().press()


def test_a_cup_that_goes_up_at_anothers_place_is_told_as_theirs_and_the_callers_is_still_awaited():
    night = challenged("ada").show(table(*OTHER_PAIR, covers=[CUP]), 2)
    seen = night.findings[-1].observation()
    assert (night.verdict, seen.person, seen.values) == (None, "bram", (6, 2))
    assert seen.lifted_at == pytest.approx(night.now - 1.9)
    assert night.show(table(*OTHER_PAIR, *PAIR), 1).verdict == (5, 3)


def test_a_neighbours_peek_is_never_told_however_long_it_lasts():
    night = challenged("ada").show(waving(*OTHER_PAIR, at=(402, 160)), 6).show(DOWN, 1)
    assert night.trouble is NoVerdict.NOT_AT_PLACE
    assert not any(finding.pair for finding in night.findings)


def test_the_callers_pair_is_judged_at_once_whatever_moves_elsewhere():
    assert challenged("ada").show(waving(*PAIR, *OTHER_PAIR, at=(402, 160)), 0.8).verdict == (5, 3)


def test_the_callers_own_peek_does_not_hide_that_another_cup_went_up():
    night = challenged("ada").show(waving(*PAIR, *OTHER_PAIR, at=(115, 215)), 1.2)
    assert night.show(table(*OTHER_PAIR, covers=[CUP]), 1).verdict is None
    assert night.findings[-1].person == "bram"


def test_a_peek_at_the_moment_of_the_call_or_of_the_last_verdict_does_not_spoil_the_lift():
    night = seated().show(table(*PAIR, covers=[OTHER_CUP]), 3).judged().show(DOWN, 3)
    night.caller = "ada"
    night.show(table(*PAIR, covers=[OTHER_CUP]), 3).call().show(DOWN, 1).press()
    assert night.show(table(*PAIR, covers=[OTHER_CUP]), 1).verdict == (5, 3)


def test_dice_that_have_lain_open_at_the_callers_place_since_before_the_call_are_only_a_guess():
    night = seated().show(table(*PAIR, covers=[OTHER_CUP]), 3).call().press()
    night.caller = "ada"
    night.show(table(*PAIR, covers=[OTHER_CUP]), 3)
    assert (night.trouble, night.findings[-1].faces) == (NoVerdict.OVERTAKEN, (5, 3))


def test_with_no_caller_named_the_place_says_whose_they_are():
    night = challenged(None).show(table(*OTHER_PAIR, covers=[CUP]), 1)
    assert (night.verdict, night.findings[-1].observation().person) == ((6, 2), "bram")


def test_a_caller_who_is_named_after_both_pairs_are_gone_gets_their_own():
    night = challenged(None).show(table(*PAIR, *OTHER_PAIR), 2).show(DOWN, 10)
    assert night.verdict is None
    night.caller = "ada"
    assert night.show(DOWN, 0.1).verdict == (5, 3)


@pytest.mark.parametrize(("caller", "trouble"), [("ada", NoVerdict.WHOSE), ("cora", NoVerdict.NO_PLACE)])
def test_a_pair_between_places_is_only_a_guess(caller, trouble):
    night = challenged(caller).show(table((4, 235, 180), (1, 280, 190), covers=[CUP, OTHER_CUP]), 4)
    assert (night.trouble, night.findings[-1].faces) == (trouble, (4, 1))


def test_a_place_follows_its_cup_to_where_it_was_nearer_the_neighbours():
    night = Night(table(), places={"ada": (60, 60), "bram": (450, 60)})
    for x in (120, 180, 230, 270):
        night.show(table((5, x - 22, 60), (3, x + 22, 60)), 3).show(table(), 2)
    night.caller = "ada"
    assert night.call().press().show(table((4, 250, 60), (1, 294, 60)), 1).verdict == (4, 1)


def test_a_seat_that_does_not_change_is_not_read():
    night = Night(table(), places={"ada": (40, 40), "bram": (470, 320)}).show(table(), 3)
    read_at = {seat.person: seat.read_at for seat in night.watcher.dice.seats()}
    night.show(table(covers=[(470, 320)]), 3)
    assert [seat.person for seat in night.watcher.dice.seats() if seat.read_at > read_at[seat.person]] == [
        "bram"
    ]


def test_only_the_places_of_those_present_and_inside_the_zone_count():
    places = {"ada": (0.75, 0.75), "bram": (0.25, 0.25), "cora": (0.6, 0.6)}
    scene = Scene(Aim(zone=(0.5, 0.5, 1, 1), places=places))
    scene.see(Frame(table(), 0))
    assert scene.places({"ada", "bram"}).spots == {"ada": 128 + 90j}


def called(night, person, picture, began=0.0):
    """What the roll call says within two seconds."""
    told = []
    night.watcher.ask(PLACE, Question(night.now, began, person, names={"ada": "Ada"}), None)
    night.each_frame = lambda watcher: told.append(watcher.news(night.now, None))
    night.show(picture, 2).show(DOWN, 2)
    return next(seen.trouble or "placed" for seen in told if seen)


def test_a_roll_call_finds_each_place_and_refuses_one_that_is_taken():
    night = Night(DOWN)
    assert called(night, "ada", table(*PAIR, covers=[OTHER_CUP])) == "placed"
    assert "Ada's place" in called(night, "bram", table((2, 95, 90), (1, 140, 120), covers=[OTHER_CUP]))
    assert called(night, "bram", table(*OTHER_PAIR, covers=[CUP])) == "placed"
    assert night.watcher.scene.places().spots == pytest.approx(
        {"ada": complex(*CUP), "bram": complex(*OTHER_CUP)}, abs=2
    )


def test_a_place_from_an_earlier_roll_call_gives_way():
    night = seated()
    assert called(night, "bram", table(*PAIR, covers=[OTHER_CUP]), began=night.now) == "placed"
    assert list(night.watcher.scene.aim.places) == ["bram"]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        (PAIR + OTHER_PAIR, roll_call.TWO_PAIRS),
        (PAIR[:1], roll_call.ONE_DIE),
        ((PAIR[0], (0, 140, 110)), "cannot read"),
    ],
)
def test_a_roll_call_says_what_is_wrong_and_keeps_no_place(dice, words):
    night = Night(DOWN)
    assert words in called(night, "ada", table(*dice))
    assert not night.watcher.scene.aim.places


def held_back(number):
    """Bram peeks with a still hand, while somebody else's never rests."""
    picture = table(*OTHER_PAIR, covers=[CUP, (260, 30 + 8 * (number % 2))])
    return cv2.line(picture, (402, 175), (402, -40), (70, 110, 190), 100)


def put_down(number):
    return table(covers=[CUP, OTHER_CUP, (260, 30 + 8 * (number % 2))])


@pytest.mark.parametrize("seconds", [3, 3.3, 12])
def test_a_second_peek_with_the_hand_just_where_it_was_is_never_told(seconds):
    night = seated().show(held_back, seconds).show(put_down, 1.6).press().show(held_back, 3)
    assert night.trouble is NoVerdict.CUP_DOWN
    assert not any(finding.pair for finding in night.findings)


@pytest.mark.parametrize("caller", ["ada", None])
def test_a_peek_is_not_told_after_it_is_over_even_if_the_place_then_looks_bare(caller):
    night = challenged(caller).show(held_back, 2).show(table(covers=[CUP], light=0.9), 3)
    assert night.trouble in (NoVerdict.NOT_AT_PLACE, NoVerdict.CUP_DOWN)
    assert not any(finding.pair for finding in night.findings)


def test_with_no_caller_named_one_lift_is_no_verdict_while_a_second_cup_is_up():
    night = challenged(None)
    night.show(lambda number: table(*OTHER_PAIR, covers=[CUP, (402, 160 + 8 * (number % 2))]), 0.7)
    assert night.show(table(*OTHER_PAIR, *PAIR), 3).trouble is NoVerdict.WHOSE


def test_with_no_caller_named_a_pair_that_lay_there_early_is_a_guess_while_another_is_in_hand():
    night = seated().show(table(*OTHER_PAIR, covers=[CUP]), 3).press()
    assert night.show(waving(*PAIR, *OTHER_PAIR, at=(115, 215)), 5).trouble is NoVerdict.OVERTAKEN


def test_a_cup_that_is_stood_aside_at_the_pictures_edge_is_no_hand():
    lifted = cv2.circle(table(*OTHER_PAIR, covers=[CUP]), (250, 303), 55, (70, 110, 190), -1)
    assert challenged(None).show(lifted, 5).verdict == (6, 2)


@pytest.mark.parametrize("shows", ["the hand", "the sleeve"])
def test_a_long_peek_is_never_told_though_half_of_the_arm_has_the_tables_colour(shows):
    peek = table(*OTHER_PAIR, covers=[CUP, (402, 165)] if shows == "the hand" else [CUP])
    if shows == "the sleeve":
        cv2.line(peek, (402, 85), (402, -40), (160, 60, 60), 100)
    night = challenged(None).show(peek, 6)
    assert night.trouble is NoVerdict.CUP_DOWN
    assert not any(finding.pair for finding in night.findings)


def test_the_callers_dice_may_shift_under_the_cup_after_a_peek_at_the_call():
    night = seated().show(table(*PAIR, covers=[OTHER_CUP]), 1)
    night.caller = "ada"
    night.call().show(DOWN, 2).press()
    assert night.show(table((5, 100, 120), (3, 145, 85), covers=[OTHER_CUP]), 1).verdict == (5, 3)


def test_a_peek_under_a_still_hand_of_the_tables_own_hue_is_never_told():
    peek = cv2.circle(table(*OTHER_PAIR, covers=[CUP]), (400, 172), 58, (20, 35, 50), -1)
    night = challenged("ada").show(peek, 3.5)
    assert not any(finding.pair for finding in night.findings)


def test_a_neighbours_cup_that_is_put_down_close_beside_the_lifted_pair_is_no_hand_on_it():
    beside = (CUP[0] + 120, CUP[1])
    down = table(covers=[CUP, beside])
    night = Night(down, places={"ada": CUP, "bram": beside}).show(down, 2).show(table(covers=[CUP]), 2)
    assert night.press().show(table(*PAIR, covers=[beside]), 5).verdict == (5, 3)


def test_with_no_caller_named_a_short_peek_is_not_judged_though_only_a_distant_sleeve_shows():
    peek = cv2.line(table(*OTHER_PAIR, covers=[CUP]), (402, 35), (402, -40), (160, 60, 60), 100)
    night = challenged(None).show(peek, 1.2)
    assert not any(finding.pair for finding in night.findings)
    assert night.show(table(*PAIR, covers=[OTHER_CUP]), 2).verdict == (5, 3)
