"""Twelve Coins with no press: what each heard move and answer does."""

import pytest


@pytest.fixture
def table(bench):
    bench.start("twelve_coins").wait(10).said()
    return bench


def say(table, do, **fields):
    return table.wait(2).hear(do, **fields)


def answer(table, **fields):
    return say(table, "answer", **fields)


def test_a_contest_asks_who_spoke_and_one_yes_accepts_the_counts(table):
    say(say(say(table, "look"), "claim", coins=23), "contest")
    assert table.said()[-1] == "Who was that?"
    assert answer(table, player="Dov").said()[-1].endswith("Anyone else?")
    answer(table, yes=False).counter.see(20, 22)
    assert answer(table, yes=True)["phase"] == "bonus_swap" and table["turn"] == "Dov"
    assert say(table, "swap")["turn"] == "Cora"


def test_one_key_answers_for_a_name_that_is_not_understood(table):
    say(say(table, "claim", coins=23), "contest").wait(2).press("3")
    assert table.said()[-1].startswith("Cora")


def test_a_bare_no_pays_no_claim_until_it_is_confirmed(table):
    assert answer(say(table, "claim", coins=23), yes=False)["phase"] == "claim"
    assert table.said()[-1] == "Nobody contests?"
    assert answer(table, yes=True)["phase"] == "turn"
    assert say(say(table, "claim", coins=10), "nobody")["turn"] == "Cora"


def test_a_claim_past_the_target_is_told_the_limit(table):
    assert "from 1 to" in say(table, "claim", coins=150).said()[-1]


def test_a_thief_is_caught_and_the_loot_is_given(table):
    say(table, "rob").wait(1)
    answer(answer(say(table, "thief").wait(2), player="Bram"), player="Cora")
    assert answer(answer(table, number=9), yes=False)["court"] == 5
    say(table, "rob").wait(1)
    say(answer(say(table, "thief").wait(2), player="Ada"), "court")
    assert say(answer(table, number=4), "nobody")["court"] == 7


def test_a_punishment_that_is_shouted_is_put_to_the_table(table):
    say(table, "rob").wait(1)
    answer(say(table, "peeker").wait(2), player="Cora")
    assert say(table, "punish", **{"with": "glass_cup"})["phase"] == "vote"
    assert answer(table, yes=True)["players"][2]["punishments"] == ["glass_cup"]
