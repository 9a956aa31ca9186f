"""Nobody is judged on another's cup, on another moment, or on words that play has left behind."""

import pytest

from companion.access.phones import SCRIPT, Phone
from companion.arbiter.inputs import Accept, Lift
from companion.games.core.errors import Refused
from companion.games.dishonest_dice import rules
from companion.games.dishonest_dice.messages import Fold
from tests.arbiter.test_dice_first import judged, lifted


@pytest.fixture
def table(bench):
    bench.start().wait(10).said()
    return bench


def person(table, name):
    return next(player["person"] for player in table["players"] if player["name"] == name)


def missed_call(table):
    """Ada's 31 is heard, Bram's honest 41 is not, and his cup goes up."""
    table.hear("call", said="31").wait(6).said()
    return lifted(table, 4, 1)


def test_it_says_whose_cup_and_call_before_it_judges(table):
    table.press("5 3").wait(5).said()
    assert table.press("dishonesty").said()[0].startswith("Ada's five-three. ")
    assert table.do("undo").wait(5).hear("challenge").said()[-1] == "Ada's five-three. Lift it!"


@pytest.mark.parametrize(
    "yes",
    [
        lambda table: table.press("dishonesty"),
        lambda table: table.hear("answer", yes=True),
        lambda table: table.do(**table["prompt"]["choices"][0][1]),
    ],
)
def test_dice_that_beat_a_heard_call_are_asked_about_and_one_yes_settles_it(table, yes):
    assert (missed_call(table).said()[-1], table["verdict"]) == ("Bram called four-one?", None)
    assert (judged(yes(table)), table.out) == (("Bram", "41", [4, 1]), ["Cora"])
    assert table["evidence"]["by"] == "camera" and table["evidence"]["picture"]


def test_a_no_leads_to_the_call_as_heard_and_never_straight_to_a_verdict(table):
    assert (missed_call(table).press("out").said()[-1], table["verdict"]) == (
        "Is that Ada's three-one?",
        None,
    )
    assert table.wait(60).press("dishonesty").out == ["Ada"]


def test_a_third_story_is_keyed_or_said(table):
    assert judged(missed_call(table).press("out out 3 2 2")) == ("Bram", "32", [4, 1])
    table.wait(2).press("undo undo").wait(5)
    lifted(table, 4, 1).hear("answer", said="32").wait(2).hear("answer", player="Cora")
    assert judged(table) == ("Cora", "32", [4, 1])


def test_dice_that_are_keyed_by_hand_are_asked_about_too(table):
    table.hear("call", said="31").wait(6).press("dishonesty 4 1")
    assert (table["verdict"], table.said()[-1]) == (None, "Bram called four-one?")


def test_an_ordinary_challenge_by_ear_needs_no_question(table):
    assert lifted(table.hear("call", said="53").wait(6), 4, 1).out == ["Ada"]


def test_something_like_a_call_is_remembered_until_it_is_said_again(table):
    table.press("3 1").wait(5).hear("call", sure=False, said="62").wait(5)
    assert lifted(table, 2, 1).said()[-1] == "Bram called six-two?"
    table.press("undo undo").wait(5).hear("call", said="62").wait(5)
    assert lifted(table, 2, 1).out == ["Bram"]


def test_a_call_that_was_missed_earlier_shifts_the_caller(table):
    table.hear("call", sure=False, said="31").wait(5).hear("call", said="53").wait(5)
    assert lifted(table, 2, 1).said()[-1] == "Bram called five-three?"


def test_an_unclear_call_counts_though_the_one_before_it_is_recognised_later(table):
    table.hear("call", sure=False, said="51").wait(1).hear("call", said="42", ago=4).wait(5)
    assert lifted(table, 3, 2).said()[-1] == "Bram called five-one?"


def test_then_the_cup_at_the_supposed_callers_place_may_be_the_wrong_one(table):
    table.hear("call", sure=False, said="31").wait(5).hear("call", said="53").wait(5)
    assert lifted(table, 2, 1, person=person(table, "Ada")).said()[-1] == "Is that Ada's five-three?"


def test_a_call_that_is_recognised_only_after_the_challenge_is_asked_about(table):
    table.press("3 1").wait(5).press("dishonesty").hear("call", said="62", ago=1.5).camera.see(2, 1)
    assert (table["verdict"], table.said()[-1]) == (None, "Bram called six-two?")


def test_one_that_is_recognised_only_after_the_verdict_reopens_it(table):
    table.press("3 1").wait(5).press("dishonesty").camera.see(2, 1)
    assert table.hear("call", said="31", ago=6).out == ["Ada"]  # that one was keyed too
    assert (table.hear("call", said="62", ago=1.5).out, table.said()[-1]) == (
        [],
        "Taken back. Bram called six-two?",
    )
    assert judged(table.wait(1).press("dishonesty")) == ("Bram", "62", [2, 1])


def test_a_pair_at_anothers_place_is_asked_about_while_the_camera_looks_on(table):
    lifted(table.press("5 3").wait(5), 2, 1, person=person(table, "Cora"))
    assert (table["verdict"], table.said()[-1]) == (None, "Cora called five-three?")
    table.camera.see(5, 3, person=person(table, "Ada"))
    assert judged(table) == ("Ada", "53", [5, 3])


def test_a_stray_look_does_not_judge_the_call_that_follows(table):
    lifted(table, 2, 1).do("call", said="53").wait(5).do("challenge")
    assert (table["verdict"], table["reveal"]["guess"], table.camera.spent) == (None, [], 1)
    table.camera.see(5, 3)
    assert table.out == ["Bram"]


def test_nor_does_it_when_that_call_is_keyed_over_its_forgotten_question(table):
    lifted(table, 2, 1).wait(12).press("5 3").wait(3).press("dishonesty")
    assert table["verdict"] is None
    table.camera.see(5, 3)
    assert table.out == ["Bram"]


def test_a_player_can_cancel_a_look_unless_another_players_phone_raised_it(table):
    ada, bram = (Phone(name, 1, "player", name, person(table, name)) for name in ("Ada", "Bram"))
    assert table.press("dishonesty").do("undo", sender=ada)["lifted"] is None
    table.table.act(Lift(), bram)
    with pytest.raises(Refused, match="scorekeeper"):
        table.do("undo", sender=ada)
    assert table.do("undo", sender=bram)["lifted"] is None


def test_after_an_undone_verdict_a_new_call_waits_for_its_own_cup(table):
    lifted(table.press("5 3").wait(5), 2, 1).press("undo undo 6 1").wait(5).press("dishonesty dishonesty")
    assert (table["verdict"], table["reveal"]["guess"], table.camera.looking) == (None, [], True)
    table.camera.see(sure=False, trouble="I see no new dice.")
    assert (table["verdict"], table.said()[-1]) == (None, "Is it two-one? That is from before.")


def test_a_plain_challenge_of_an_earlier_call_gets_no_undone_dice(table):
    lifted(table.press("3 1 5 3").wait(5), 2, 1).press("undo undo undo dishonesty")
    assert (table["verdict"], table["caller"]) == (None, "Ada")


@pytest.mark.parametrize("moves", ["3 1", "3 1 4 1 5 1"])
def test_words_that_began_before_the_last_move_are_dropped_aloud(table, moves):
    began = table.now
    table.wait(0.1).press(moves).said()
    assert table.hear("fold", ago=table.now - began).out == []
    assert table.said() == ["Too late: play had moved on."]


def test_a_doubtful_fold_is_asked_about(table):
    assert (table.hear("fold", sure=False).said(), table.out) == (["Does Ada fold?"], [])
    assert table.wait(2).hear("answer", yes=False).wait(2).hear("answer", yes=True).out == []
    assert table.hear("fold", sure=False).wait(2).hear("answer", yes=True).out == ["Ada"]


def test_a_spoken_challenge_waits_through_an_argument_and_then_ends_aloud(table):
    table.hear("call", said="53").wait(3).hear("challenge").wait(14)
    assert table["lifted"]["heard"]
    table.camera.see(5, 3)
    assert table.out == ["Bram"]
    table.wait(9).hear("call", said="53").wait(3).hear("challenge").said()
    assert (table.wait(31).said(), table["lifted"]) == (["No cup went up. Never mind."], None)


@pytest.mark.parametrize(("game", "sensor"), [("dishonest_dice", "camera"), ("twelve_coins", "counter")])
def test_after_a_restart_it_looks_again_and_knows_whose_cup(bench, game, sensor):
    bench.start(game).press("5 3 dishonesty" if sensor == "camera" else "3 dishonesty 2 out").restart()
    question = getattr(bench, sensor).question
    assert (getattr(bench, sensor).looking, question.person, question.resumed) == (
        True,
        person(bench, "Ada"),
        True,
    )


def test_a_guess_that_no_die_can_show_is_refused(table):
    table.do("call", said="53").do("challenge")
    for sender in (SCRIPT, Phone("b", 1, "player", "Bram", person(table, "Bram"))):
        with pytest.raises(Refused, match="no longer the camera's guess"):
            table.table.act(Accept((7, 3)), sender)


@pytest.mark.parametrize("slip", ["in a rule", "in the view after it"])
def test_a_slip_in_a_games_code_stores_nothing_and_play_goes_on(table, monkeypatch, caplog, slip):
    seq = table["seq"]
    rule = (lambda *_: 1 / 0) if slip == "in a rule" else lambda *_: [rules.TurnPassed(99)]
    monkeypatch.setitem(rules.MOVES, Fold, (rule, ["calling"]))
    with pytest.raises((ZeroDivisionError, RuntimeError)):
        table.do("fold")
    assert table.press("out")["seq"] == seq and "The table failed" in caplog.text
    assert table.restart().press("5 3")["to_beat"] == "53"
