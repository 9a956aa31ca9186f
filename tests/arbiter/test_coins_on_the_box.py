"""Twelve Coins on the box's buttons, through the real table, with a scripted counter."""

from dataclasses import replace
from random import Random

import pytest

from companion.cues import BUTTONS
from companion.games.core.errors import Refused
from companion.table.screen import screen_of
from hardware.display.lettering import cut_lines

EIGHT = "Ada Bram Cora Dov Eve Finn Gil Hal"


@pytest.fixture
def box(bench):
    return bench.start("twelve_coins", target=48)


def tipped(bench, coins, **how):
    bench.counter.see(coins, **how)
    return bench.wait(1)


def test_a_claim_is_stepped_from_the_last_known_count_and_burns_no_turn(box):
    assert (box.press("3 2 1")["prompt"]["big"], box["turn"], box["seq"]) == ("5?", "Ada", 1)
    assert box.press("undo")["prompt"]["big"] == "15?"
    assert box.press("5 4 dishonesty")["claim"]["coins"] == 21
    assert box.press("out out 1 3")["prompt"]["big"] == "30?"  # Ada again, with her prize
    assert box.press("6 6 dishonesty")["claim"]["coins"] == 47


def test_a_contest_among_three_takes_seven_presses_and_no_typing(box):
    box.press("3 4 dishonesty")
    presses = []

    def press(button):
        presses.append(button)
        box.press(button)

    for button in ("2", "4", "out"):
        press(button)
    for name, coins in (("Ada", 12), ("Bram", 23), ("Dov", 30)):
        assert box["reveal"]["player"] == name
        assert name in box.said()[-1]
        assert tipped(box, coins).said() == [f"{name}, {coins}?"]
        press("dishonesty")
    assert (box["phase"], box["turn"], box["evidence"]["by"]) == ("bonus_swap", "Bram", "guess")
    press("out")
    assert (box["phase"], box["turn"], box["court"], len(presses)) == ("turn", "Bram", 10, 7)
    assert len(list(box.store.pictures.folder.glob("*-plain.jpg"))) == 3


def test_the_counter_is_asked_only_when_the_rules_reveal_a_cup(box):
    box.press("1 2 robbery").wait(12).press("3 dishonesty 1")
    assert box.counter.question is None
    claimed_at = box.now
    assert box.wait(10).press("out").counter.question.hidden_at < claimed_at


def test_a_count_follows_the_coins_until_a_key_adjusts_it(box):
    tipped(tipped(box.press("3 dishonesty 2 out"), 11), 23)
    assert box.press("3")["prompt"]["big"] == "22?"
    assert tipped(box, 5).press("dishonesty")["claim"]["counts"] == {"Ada": 22}
    assert box["evidence"]["picture"].endswith("-plain.jpg")  # the marks were overruled


def test_an_impatient_press_accepts_no_count_that_nobody_made(box):
    box.press("3 dishonesty 2 out dishonesty")
    assert (box["claim"]["counts"], box["prompt"]["big"]) == ({}, "20?")
    assert tipped(box, 17)["prompt"]["big"] == "17?"
    box.press("dishonesty").counter.see(31)
    assert box.press("dishonesty")["claim"]["counts"] == {"Ada": 17}  # 31 was not yet on show
    assert [cup["coins"] for cup in box.press("dishonesty")["cups"]] == [17, 31]


def test_an_unsure_count_is_offered_with_its_advice(box):
    box.press("3 dishonesty 2 out").said()
    assert tipped(box, 19, sure=False, trouble="Spread them out.").said() == ["Ada, 19? Spread them out."]
    assert box.press("dishonesty")["claim"]["counts"] == {"Ada": 19}


def test_undo_keeps_the_earlier_counts_and_offers_the_one_taken_back(box):
    tipped(tipped(box.press("3 dishonesty 2 out"), 12).press("dishonesty"), 31).press("dishonesty undo")
    assert (box["claim"]["counts"], box["prompt"]["big"], box.counter.looking) == ({"Ada": 12}, "31?", True)
    assert box.press("undo")["prompt"]["big"] == "12?"


def test_a_cup_counted_out_of_turn_borrows_neither_picture_nor_offer(box):
    tipped(box.press("3 dishonesty 2 out"), 12).do("count", player="Bram", coins=7)
    assert (box["evidence"]["picture"], box["reveal"]["guess"]) == (None, [12])
    assert box.do("undo")["reveal"]["guess"] == [12]


def test_a_cup_is_shown_to_win_when_the_box_suggests_it(box):
    box.do("claim", coins=46).do("close_claim").do("claim", coins=10, player="Ada").press("out")
    assert "Show your cup to win, Ada?" in box.said()[-1]
    assert box.press("4 dishonesty out")["phase"] == "turn"
    assert tipped(box.press("4 dishonesty"), 48).press("dishonesty")["winner"] == "Ada"
    assert box["evidence"]["picture"]


def test_a_mover_is_named_by_seat(box):
    assert box.press("out 3 robbery")["robber"] == "Cora"
    claim = box.wait(12).press("3 6 out 2 4 dishonesty")["claim"]
    assert (claim["caller"], claim["coins"]) == ("Bram", 21)


def test_loot_is_settled_on_the_keys_with_the_robber_corrected(box):
    box.press("robbery").wait(2).press("dishonesty").wait(2).sounds()
    assert "press Robbery" in box.press("1")["flash"]
    assert box.press("robbery 3")["robber"] == "Cora"
    assert "paid nothing" in box.press("4 robbery")["flash"]
    box.press("1 5 4 dishonesty 2 4 dishonesty out")
    assert box["settled"] == {"robber": "Cora", "loot": 7, "half_the_loot": 4, "victims": 2, "fee": 4}
    box.press("robbery").wait(2).press("dishonesty").wait(2).press("1 robbery 6 6 dishonesty out")
    assert box["settled"]["loot"] == 4  # all that the court was paid


def test_a_peeker_is_punished_or_the_cry_dismissed(box):
    box.press("robbery").wait(2).press("robbery").wait(2).press("2 3")
    assert box["players"][1]["punishments"] == ["glass_cup"]
    assert box.press("robbery").wait(2).press("robbery").wait(2).press("out")["turn"] == "Cora"


def test_seats_past_the_sixth_are_stepped_to(bench):
    bench.start("twelve_coins", EIGHT).press("out 5 dishonesty 3 dishonesty")
    bench.press("2 dishonesty 4 dishonesty")
    assert (bench["claim"]["caller"], bench["claim"]["contesters"]) == ("Gil", ["Hal", "Bram"])


def test_a_whole_game_with_no_phone(bench):
    bench.start(players="Ada Bram Cora").win("Ada").press("robbery", seconds=1.2).press("dishonesty")
    assert (bench["game"], [player["name"] for player in bench["players"]]) == (
        "twelve_coins",
        ["Ada", "Bram", "Cora"],
    )
    bench.press("1 2 3 dishonesty out")  # Cora takes 10
    bench.press("robbery").wait(12).press("out 3 3 dishonesty 1 out")
    tipped(bench, 30).press("dishonesty")
    assert tipped(bench, 14).press("dishonesty")["winner"] == "Cora"


def test_two_presses_of_robbery_never_cry_peeker_before_eyes_are_shut(box):
    box.said()
    assert box.press("robbery robbery robbery", gap=0.5)["phase"] == "eyes_closed"
    lines = box.wait(7).said()
    assert lines[0] == "Eyes shut!"
    assert lines[-1].startswith("Eyes open!")
    assert "Bram" in lines[-1]


def test_a_phones_cry_counts_from_eyes_shut_to_just_after_the_bell(box):
    phone = box.phones.phone(box.table.enter(box.table.entrance.host_link, "", "a"))
    with pytest.raises(Refused, match="Too soon"):
        box.do("rob").wait(1).do("thief", phone)
    before_the_bell = box.wait(6.2)["seq"]
    assert box.wait(0.6)["phase"] == "turn"
    assert box.do("thief", phone, seq=before_the_bell)["phase"] == "caught"
    box.do("dismiss").do("rob").wait(7.5 + 30)
    with pytest.raises(Refused, match="Too late"):
        box.do("thief", phone)
    assert (box.press("dishonesty")["phase"], box["takes_cries"]) == ("turn", False)


def test_a_contest_is_told_briefly_with_the_winner_first(bench):
    bench.start("twelve_coins", EIGHT).do("claim", coins=20)
    for name in EIGHT.split()[1:]:
        bench.do("contest", player=name)
    bench.do("close_claim").do("reveal", counts=dict.fromkeys(EIGHT.split(), 9) | {"Dov": 21})
    line = bench.said()[-1]
    assert line.startswith("Dov")
    assert line.endswith("10. The losers pay 5. Swap, Dov?")


@pytest.mark.parametrize("players", ["Ada Bram Cora", f"Bartholomew Wilhelmina-Margarethe {EIGHT}"])
def test_every_line_fits_the_display_whatever_is_pressed(bench, players):
    chance, phases, screens = Random(1), set(), set()
    bench.store.db.run("PRAGMA synchronous = OFF")
    bench.start("twelve_coins", players, target=500)
    for _ in range(500):
        bench.press(chance.choice([*BUTTONS[:-1], "dishonesty", "out"]), gap=chance.choice([0.5, 2.1]))
        if bench["game"] is None:
            bench.start("twelve_coins", players, target=500)
        snapshot = bench.table.snapshot
        phases.add(bench["phase"])
        screens.add(screen_of(replace(snapshot, status=snapshot.status | {"flash": ""}), "", ""))
    assert len(phases) >= 8
    assert [line for screen in screens for line in cut_lines(screen)] == []


def test_a_key_that_is_taken_back_leaves_the_camera_counting(box):
    assert not box.press("3 dishonesty 2 out 4").counter.looking
    assert tipped(box.press("undo"), 15)["prompt"]["big"] == "15?"


def test_a_press_just_as_a_count_appears_leaves_one_number(box):
    box.press("3 dishonesty 2 out").wait(3).said()
    box.counter.see(15)
    assert (box.press("dishonesty").wait(1).said(), box["prompt"]["big"]) == (["Ada, 15?"], "15?")
    assert box.press("dishonesty")["claim"]["counts"] == {"Ada": 15}


def test_loot_waits_for_as_long_as_the_coins_are_counted_back(box):
    box.press("robbery").wait(2).press("dishonesty").wait(2).press("2 2 6 dishonesty").wait(300)
    assert box.press("out")["settled"]["fee"] == 5


def test_undo_goes_one_key_back_each_time_and_then_out(box):
    box.press("3 6 6")
    assert [box.press("undo")["prompt"]["big"] for _ in range(3)] == ["30?", "20?", ""]
    box.press("robbery").wait(2).press("dishonesty").wait(2).press("2 3 undo undo 4 2 4 dishonesty out")
    assert box["settled"]["loot"] == 1 and box.table.snapshot.state.last[0].stolen == {1: 1}


def test_keys_that_lapse_say_so(box):
    box.press("3 6").said()
    assert (box.wait(31).said(), box["prompt"]["big"]) == (["Never mind those keys."], "")


def test_all_the_cups_of_a_contest_are_accepted_with_one_press(box):
    box.press("3 dishonesty 2 4 out")
    assert box.counter.question.others == tuple(box["players"][seat]["person"] for seat in (1, 3))
    box.counter.see(12, 23, 30)
    assert box.wait(1).said()[-1] == "Ada, 12; Bram, 23; Dov, 30?"
    assert [cup["coins"] for cup in box.press("dishonesty")["cups"]] == [12, 23, 30]


def test_one_of_several_counts_is_put_right_cup_by_cup(box):
    box.press("3 dishonesty 2 out").counter.see(12, 23)
    assert box.wait(1).press("4 dishonesty")["claim"]["counts"] == {"Ada": 13}
    assert (box["reveal"]["player"], box.counter.question.others) == ("Bram", ())


def test_a_count_that_is_undone_and_accepted_again_keeps_its_picture(box):
    tipped(box.press("3 dishonesty 2 out"), 12).press("dishonesty undo dishonesty")
    assert (box["claim"]["counts"], bool(box["evidence"]["picture"])) == ({"Ada": 12}, True)


def test_a_shout_that_began_first_wins_though_it_is_recognised_after_its_rival_is_stored(box):
    box.press("robbery").wait(3).press("robbery", gap=0.3)
    assert box["phase"] == "accusing"
    assert (box.hear("thief", ago=0.6)["phase"], box["cry"]["button"]) == ("caught", "dishonesty")


def test_a_number_and_a_name_can_be_said_in_answer(box):
    box.press("robbery").wait(2).press("dishonesty").wait(3)
    for answer in ({"player": "Bram"}, {"player": "Cora"}, {"number": 9}, {"yes": False}):
        box.hear("answer", **answer).wait(2)
    assert (box["settled"]["loot"], box["settled"]["fee"]) == (9, 5)
