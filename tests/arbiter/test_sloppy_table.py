"""A quick run of the simulation in benchmarks/table."""

from benchmarks.table.sloppy import SLOPPY, TIDY, simulate
from benchmarks.table.sloppy_dice import WRONGED


def test_nobody_is_wronged_at_a_sloppy_table_where_the_box_had_a_sign():
    tally = simulate(0, SLOPPY, challenges=200, contests=40)
    assert (tally[WRONGED], tally["contests"]) == (0, 40) and tally["cost a question"] > 10


def test_a_tidy_table_is_seldom_asked_anything():
    tally = simulate(0, TIDY, challenges=100, contests=0)
    assert tally.keys() <= {"challenges", "cost a question"} and tally["cost a question"] <= 2


def test_the_simulation_notices_an_arbiter_that_never_asks(monkeypatch):
    monkeypatch.setattr("companion.games.dishonest_dice.rules.is_doubtful", lambda *_: False)
    assert simulate(0, SLOPPY, challenges=100, contests=0)[WRONGED] > 0
