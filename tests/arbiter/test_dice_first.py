"""The cup goes up before the box has been told everything, and the dice are kept while it asks."""

import pytest

from companion.access.phones import SCRIPT
from companion.arbiter.inputs import Lift, Reading
from companion.games.core.errors import Refused
from companion.sensors import Observation
from tests.table.bench import Bench

KEYINGS = ["every_call", "challenges_only"]


def lifted(bench, *dice, **seen):
    bench.press("dishonesty").camera.see(*dice, **seen)
    return bench.wait(2)


def judged(bench):
    verdict = bench["verdict"]
    return verdict and (verdict["caller"], verdict["called"], verdict["dice"])


def picture(bench):
    return bench.store.pictures.path(bench["evidence"]["picture"]).read_bytes()


@pytest.mark.parametrize(("keying", "answer"), [("every_call", "6 1 3"), ("challenges_only", "3 6 1")])
def test_with_nothing_keyed_the_dice_are_held_and_judged_when_the_box_has_its_answers(bench, keying, answer):
    lifted(bench.start(keying=keying), 6, 1).wait(8)
    assert (bench["lifted"]["held"], bench["verdict"], bench.camera.looking) == (True, None, False)
    assert "6" not in str(bench["lifted"]) + str(bench["reveal"])
    bench.sounds()
    assert (judged(bench.press(answer)), bench.out) == (("Cora", "61", [6, 1]), ["Dov"])
    assert (bench["evidence"]["by"], picture(bench), bench.sounds()[-1]) == ("camera", b"marked", "truth")


def test_keys_that_come_long_after_the_dice_only_put_them_on_offer(bench):
    lifted(bench.start(), 6, 1).wait(100).press("6 1 3").camera.see(sure=False, trouble="No new dice.")
    assert (bench["verdict"], bench["reveal"]["guess"]) == (None, [6, 1])
    assert judged(bench.wait(1).press("dishonesty")) == ("Cora", "61", [6, 1])


@pytest.mark.parametrize("keying", KEYINGS)
def test_a_phone_or_a_script_answers_too(bench, keying):
    lifted(bench.start(keying=keying), 5, 2).wait(100)
    assert judged(bench.do("challenge", caller="Bram", said="66")) == ("Bram", "66", [5, 2])


@pytest.mark.parametrize("keying", KEYINGS)
def test_the_one_button_kit_asks_for_no_digits(tmp_path, keying):
    bench = lifted(Bench(tmp_path, ("dishonesty",)).start(keying=keying), 5, 2).wait(8)
    assert (bench["prompt"]["words"], bench["prompt"]["form"]) == ("Answer on a phone", "catch_up")
    assert bench.press("dishonesty").do("challenge", caller="Ada", said="52").out == ["Bram"]
    bench.close()


def test_a_phone_can_lift_first(bench):
    bench.start().table.act(Lift(), SCRIPT)
    bench.camera.see(4, 4)
    bench.wait(3).table.act(Lift(), SCRIPT)  # a second tap
    assert judged(bench.wait(9).do("challenge", caller="Ada", said="44")) == ("Ada", "44", [4, 4])


def test_a_call_given_late_and_then_a_second_press_is_judged_on_the_lifted_pair(bench):
    lifted(bench.start(), 5, 3).wait(1).press("5 3 dishonesty")
    assert (judged(bench), bench.out) == (("Ada", "53", [5, 3]), ["Bram"])


def test_a_call_from_a_phone_is_playing_on_so_the_lifted_pair_is_only_a_guess(bench):
    lifted(bench.start(), 5, 3).do("call", said="53").do("challenge").camera.see(sure=False, trouble="None.")
    assert (bench["verdict"], bench["reveal"]["guess"]) == (None, [5, 3])


def test_half_a_call_that_has_lapsed_is_still_asked_about(bench):
    lifted(bench.start().press("4 1").wait(5).press("6").wait(45), 6, 1)
    assert (bench["verdict"], bench.said()[-1]) == (None, "Bram called six-one?")
    assert (judged(bench.press("dishonesty")), bench.out) == (("Bram", "61", [6, 1]), ["Cora"])


def test_half_a_call_is_never_dropped(bench):
    lifted(bench.start().press("4 1").wait(5).press("6"), 6, 1)
    assert (bench["verdict"], bench["prompt"]["big"]) == (None, "6_")
    assert (judged(bench.press("1")), bench.out) == (("Bram", "61", [6, 1]), ["Cora"])


def test_nor_by_a_phones_challenge_or_a_fold(bench):
    bench.start().press("4 1 6 out")
    assert (bench.out, bench["prompt"]["big"]) == ([], "6_")
    bench.do("challenge").camera.see(6, 1)
    assert judged(bench.wait(2).press("1")) == ("Bram", "61", [6, 1])


def test_a_second_digit_that_the_rules_refuse_keeps_the_dice(bench):
    lifted(bench.start().press("5 3").wait(5).press("5"), 5, 4).press("1")
    assert (bench["flash"], bench["lifted"]["held"]) == ("51 does not beat 53.", True)
    assert judged(bench.press("4")) == ("Bram", "54", [5, 4])


def test_several_hands_on_the_button_are_one_press(bench):
    bench.start(keying="challenges_only").press("dishonesty dishonesty", gap=0.5).camera.see(2, 1)
    assert bench["prompt"]["detail"] == "Whose cup is up?"


def test_the_seat_where_the_dice_appeared_is_offered(bench):
    cora = bench.start(keying="challenges_only")["players"][2]["person"]
    assert lifted(bench, 3, 1, person=cora)["prompt"]["big"] == "Cora?"
    assert judged(bench.press("dishonesty 6 6")) == ("Cora", "66", [3, 1])


def test_dice_at_another_players_place_do_not_judge_the_caller(bench):
    cora = bench.start(keying="challenges_only")["players"][2]["person"]
    assert lifted(bench, 3, 1, person=cora).press("1 6 6")["phase"] == "revealing"
    assert bench.camera.question.person == bench["players"][0]["person"]


def test_past_six_seats_the_keys_step_to_the_caller(bench):
    lifted(bench.start(players="A B C D E F G H", keying="challenges_only"), 2, 1)
    assert judged(bench.press("5 4 dishonesty 3 1")) == ("G", "31", [2, 1])


@pytest.mark.parametrize("undo", [lambda bench: bench.press("undo"), lambda bench: bench.do("undo")])
def test_undo_drops_the_question_and_the_reading_and_no_move(bench, undo):
    undo(lifted(bench.start().do("fold"), 5, 3))
    assert (bench["lifted"], bench["prompt"]["form"], bench.out) == (None, "", ["Ada"])
    assert bench.do("challenge", caller="Bram", said="53")["phase"] == "revealing"


@pytest.mark.parametrize("players", ["Ada Bram", "Ada Bram Cora"])
def test_undo_takes_back_a_move_that_came_after_the_lift(bench, players):
    lifted(bench.start(players=players), 5, 3).do("fold")
    assert (bench.do("undo").out, bench["lifted"]) == ([], None)


def test_a_reading_is_held_for_two_minutes(bench):
    assert lifted(bench.start(), 5, 3).wait(120)["lifted"] is None
    assert bench.do("challenge", caller="Ada", said="53")["phase"] == "revealing"


def test_a_reading_serves_no_later_challenge(bench):
    lifted(bench.start(), 5, 3).do("call", said="31").do("call", said="53")
    assert bench.do("challenge")["phase"] == "revealing"
    bench.camera.see(5, 3)
    assert bench.do("challenge", caller="Dov", said="21")["phase"] == "revealing"


def test_an_unsure_reading_is_only_offered(bench):
    lifted(bench.start(), 5, 3, sure=False, trouble="Glare.").do("challenge", caller="Ada", said="53")
    assert (bench["phase"], bench["reveal"]["guess"]) == ("revealing", [5, 3])


def wrong_verdict(bench):
    """Bram's honest 61 was never keyed, so his dice were held against Ada's 41."""
    return lifted(bench.start().press("4 1").wait(5), 6, 1)


@pytest.mark.parametrize(
    "mend",
    [
        lambda bench: bench.press("robbery 6 1 2"),
        lambda bench: bench.do("correct", caller="Bram", said="61"),
        lambda bench: bench.do("join", player="Eve").do("correct", caller="Bram", said="61"),
        lambda bench: bench.do("undo").do("undo").do("challenge", caller="Bram", said="61"),
    ],
)
def test_a_verdict_on_the_wrong_call_is_mended_with_the_dice_kept(bench, mend):
    assert wrong_verdict(bench).out == ["Ada"]
    mend(bench)
    assert (judged(bench), bench.out[:1], picture(bench)) == (("Bram", "61", [6, 1]), ["Cora"], b"marked")
    assert "Ada" not in bench.out


def test_a_verdict_that_ended_the_round_is_mended_too_and_the_mending_is_one_undo(bench):
    assert lifted(bench.start(players="Ada Bram").press("4 1").wait(5), 4, 2)["winner"] == "Bram"
    assert bench.press("robbery 4 2 dishonesty").restart()["winner"] == "Ada"
    assert bench.press("undo")["winner"] == "Bram"


def test_mending_the_call_leaves_the_dice_as_the_cameras(bench):
    assert wrong_verdict(bench).do("correct", caller="Bram", said="61")["evidence"]["by"] == "camera"


def test_undoing_only_the_verdict_asks_for_the_dice(bench):
    assert wrong_verdict(bench).press("undo").wait(5)["phase"] == "revealing"
    assert judged(bench.press("4 1")) == ("Ada", "41", [4, 1])


def test_the_same_challenge_again_offers_the_old_dice_and_does_not_force_them(bench):
    wrong_verdict(bench).do("undo").do("undo").do("challenge").camera.see(sure=False, trouble="None.")
    assert (bench["phase"], bench["reveal"]["guess"]) == ("revealing", [6, 1])


def test_a_photo_after_an_undo_is_the_picture_that_is_shown(bench):
    look = wrong_verdict(bench).do("undo").table.snapshot.look
    bench.table.act(Reading(look.number, Observation((4, 1), True, "", b"photo", b"plain photo")), SCRIPT)
    assert (bench["evidence"]["by"], picture(bench)) == ("photo", b"photo")


def test_with_no_round_in_play_there_is_nothing_to_lift(bench):
    with pytest.raises(Refused, match="No round"):
        bench.start(players="Ada Bram").do("fold").table.act(Lift(), SCRIPT)


@pytest.mark.parametrize(
    ("leavers", "out", "winner"),
    [
        ("Ada", ["Ada", "Bram"], None),
        ("Dov", ["Bram", "Dov"], None),
        ("Cora Dov", ["Bram", "Cora", "Dov"], "Ada"),
    ],
)
def test_a_verdict_can_be_corrected_after_people_leave(bench, leavers, out, winner):
    wrong_verdict(bench).do("join", player="Eve")
    for name in leavers.split():
        bench.do("leave", player=name)
    bench.do("correct", dice=[4, 1]).do("correct", dice=[2, 1]).restart().do("correct", dice=[4, 1])
    assert (bench.out, bench["winner"]) == ([*out, "Eve"], winner)
    assert [player["name"] for player in bench["players"] if not player["seat"]] == leavers.split()
    assert sum(player["net"] for player in bench["players"]) + bench["pot"] == 0
