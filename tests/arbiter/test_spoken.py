"""What heard commands do at the table, and how a mishearing is put right."""

import pytest

from companion.cues import Sound
from companion.table.screen import screen_of


@pytest.fixture
def table(bench):
    bench.start().wait(10).sounds()
    return bench


def lift(table, *dice):
    table.hear("challenge").wait(1).camera.see(*dice)
    return table


def shown(table):
    return screen_of(table.table.snapshot, "", "")


def test_a_call_is_echoed_with_its_caller_in_sound_and_on_the_display(table):
    table.hear("call", said="35")
    assert [cue.words for cue in table.cues] == ["Ada, three-five."]
    assert (shown(table).big, shown(table).detail, table["turn"]) == ("35", "called by Ada", "Bram")


@pytest.mark.parametrize("said", ["53", "35", "42"])
def test_a_call_that_is_too_low_is_told_the_score_to_beat(table, said):
    seq = table.hear("call", said="53").wait(5)["seq"]
    table.said()
    assert table.hear("call", sure=False, said=said).said() == []
    assert (table.hear("call", said=said)["seq"], table.said()) == (seq, ["Beat five-three, Bram."])


def test_no_and_a_score_mends_the_call_that_was_just_heard(table):
    table.hear("call", said="31").wait(3).hear("call", said="51").wait(2).hear("amend", said="61")
    assert (table["caller"], table["to_beat"], table.said()[-1]) == ("Bram", "61", "Bram, six-one.")
    assert table.wait(2).hear("amend", said="21")["to_beat"] == "61"  # it must still beat Ada's


def test_a_mended_call_that_cannot_be_stored_leaves_the_first_one_standing(table):
    before = table.hear("call", said="51").wait(2).view
    no_calls = "WHEN NEW.undoes IS NULL BEGIN SELECT RAISE(ABORT, 'worn out'); END"
    table.store.db.run(f"CREATE TEMP TRIGGER worn BEFORE INSERT ON log {no_calls}")
    assert "nothing has changed" in table.hear("amend", said="61").said()[-1]
    assert table.view == before == table.restart().view


@pytest.mark.parametrize("between", [
    lambda table: table.hear("call", said="43"),
    lambda table: table.hear("call", sure=False, said="62"),
    lambda table: table.hear("call", said="62").wait(2).press("undo"),
    lambda table: table.wait(10),
], ids=["too low", "unsure", "undone", "long after"])  # fmt: skip
def test_no_and_a_score_leaves_the_last_players_call_alone_once_the_next_has_tried(table, between):
    between(table.hear("call", said="53").wait(3)).wait(2).hear("amend", said="63")
    assert (table["caller"], table["to_beat"]) == ("Bram", "63")


def test_after_an_honest_call_the_caller_is_told_to_shake_again(table):
    assert "Ada shakes" in lift(table.hear("call", said="53"), 5, 3).cues[-1].words


def test_an_unsure_call_only_asks_again(table):
    table.hear("call", sure=False, said="53")
    assert (table["to_beat"], table.cues[-1].words, shown(table).detail) == (None, "Again?", "Again?")
    assert shown(table.hear("call", said="53")).detail == "called by Ada"


def test_nothing_is_listened_for_with_no_game_and_no_other_games_moves_in_one(bench):
    assert bench.hear("call", said="53").table.snapshot.listening == ()
    seq = bench.start("twelve_coins")["seq"]
    assert bench.hear("fold")["seq"] == seq


def test_dishonesty_needs_a_standing_call_and_lapses_if_no_cup_goes_up(table):
    assert (table.hear("challenge")["lifted"], table.said()) == (None, ["No call yet, Ada."])
    seq = table.hear("call", said="53").hear("challenge")["seq"]
    assert shown(table).detail == "Lift the cup" and table.camera.looking
    table.wait(31)
    assert (table["seq"], table["lifted"], table.camera.looking) == (seq, None, False)
    assert shown(table).detail == "No cup went up. Never mind."


def test_the_next_call_drops_a_dishonesty_that_was_only_a_threat(table):
    table.hear("call", said="53").hear("challenge").wait(2).hear("call", said="61")
    assert (table["caller"], table["lifted"], table.camera.looking) == ("Bram", None, False)


def test_dice_that_are_read_aloud_and_a_jeer_at_the_call_are_asked_about_for_a_while(table):
    lift(table.hear("call", said="53"), 4, 1).wait(2)
    assert table.out == ["Ada"]
    for said in ("41", "14", "53"):
        assert table.hear("call", said=said)["to_beat"] is None
    assert table.said()[-1] == "Bram opens with five-three?"
    assert table.wait(5).hear("call", said="53")["caller"] == "Bram"


@pytest.mark.parametrize(("said", "sure", "out"), [
    ("66", True, ["Ada", "Bram"]), ("66", False, ["Ada"]), ("41", True, ["Ada"]),
])  # fmt: skip
def test_a_clear_jeer_that_a_lower_call_follows_was_no_missed_call(table, said, sure, out):
    lift(table.hear("call", said="66"), 4, 1).wait(2).hear("call", said=said, sure=sure)
    assert lift(table.wait(5).hear("call", said="54").wait(3), 3, 1).out == out


def test_another_call_may_open_at_once_after_a_verdict(table):
    assert lift(table.hear("call", said="53"), 4, 1).hear("call", said="31")["to_beat"] == "31"


@pytest.mark.parametrize("keys_before", ["", "5", "5 3"])
def test_a_call_both_heard_and_keyed_is_one_call(table, keys_before):
    table.press(keys_before).hear("call", said="53").press("5 3"[len(keys_before) :])
    assert (table["caller"], table["turn"], Sound.REFUSAL in table.sounds()) == ("Ada", "Bram", False)


def test_a_fold_both_heard_and_keyed_or_said_twice_puts_out_one_player(table):
    assert table.hear("fold").press("out").hear("fold").out == ["Ada"]
    assert table.wait(5).press("out").wait(2).hear("fold").out == ["Ada", "Bram"]


def test_one_player_may_fold_soon_after_another(table):
    assert table.hear("fold").wait(2).hear("fold").out == ["Ada", "Bram"]


def test_dishonesty_both_heard_and_pressed_is_one_challenge(table):
    table.hear("call", said="53").wait(3).hear("challenge").press("dishonesty").hear("challenge")
    table.camera.see(5, 3)
    assert table.wait(1).hear("challenge").out == ["Bram"] and table["phase"] == "calling"


def test_out_pressed_with_the_last_fold_or_with_next_round_is_no_second_move(table):
    table.hear("fold").wait(5).hear("fold").wait(5).hear("fold").press("out")
    assert table["winner"] == "Dov"
    table.wait(5).hear("next_round").press("out")
    assert (table["round"], table.out) == (2, [])


def test_a_miscall_is_listened_for_after_any_call_and_can_be_called_out(table):
    proper = {command["do"] for command in table.hear("call", said="42").table.snapshot.listening}
    backwards = {command["do"] for command in table.hear("call", said="35").table.snapshot.listening}
    assert proper == backwards and table.hear("miscall").out == ["Bram"]


def test_one_press_of_undo_takes_back_a_misheard_call(table):
    table.hear("call", said="63").wait(1).press("undo").hear("call", said="53")
    assert (table["caller"], table["to_beat"]) == ("Ada", "53")


def test_a_verdict_on_a_call_that_was_missed_is_mended_with_the_dice_kept(table):
    lift(table.hear("call", said="53"), 2, 1)  # Bram's "sixty-one" was lost in the noise
    assert table.out == ["Ada"]
    table.wait(2).hear("call", said="21").do("correct", caller="Bram", said="61")
    assert (table.out, table["verdict"]["dice"]) == (["Bram"], [2, 1])


def test_what_is_said_while_the_box_asks_about_a_lifted_cup_is_no_call(table):
    table.press("dishonesty").hear("call", said="53")
    assert table["to_beat"] is None and table["lifted"]
