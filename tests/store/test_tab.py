import pytest

from companion.access.phones import SCRIPT
from companion.games.core.errors import Refused
from tests.chronicle.books import pay, phone_of, plan, tab


def won_by(bench, players, *winners):
    bench.start(players=players, on_tab=True).win(winners[0])
    for winner in winners[1:]:
        bench.do("next_round").win(winner)
    return bench


@pytest.mark.parametrize("after", [None, 0])
def test_each_payment_of_the_plan_is_booked_once_though_the_debts_would_allow_two(bench, after):
    for payer, payee, amount in plan(won_by(bench, "Ada Bram Cora Dov Eve", "Ada", "Bram", "Cora")):
        pay(bench, payer, payee, amount, after=after)
        with pytest.raises(Refused, match=r"already marked|does not owe"):
            pay(bench, payer, payee, amount, after=after)
    assert (tab(bench), len(bench.store.tab.payments())) == ({}, 4)


def test_a_payment_that_is_not_on_the_plan_is_booked_once_too(bench):
    pay(won_by(bench, "Ada Bram Cora Dov Eve", "Ada", "Bram", "Cora"), "Eve", "Ada", 5)
    with pytest.raises(Refused, match="already marked"):
        pay(bench, "Eve", "Ada", 5)
    for payment in plan(bench):
        if payment[2]:
            pay(bench, *payment, after=bench.store.tab.last_payment())
    assert tab(bench) == {}


def test_the_plan_stands_while_it_is_paid_and_until_more_is_played(bench):
    first, *rest = whole = plan(won_by(bench, "Ada Bram Cora Dov Eve Fay", "Bram", "Cora", "Ada", "Ada"))
    standing = [(*first[:2], 0), *rest]
    assert plan(pay(bench, *first)) == plan(bench.restart().do("next_round")) == standing
    assert plan(bench.win("Fay")) != standing
    assert plan(bench.do("undo")) == standing
    bench.table.unpay(bench.store.tab.last_payment(), SCRIPT)
    assert plan(bench) == whole


def test_part_of_a_debt_is_ticked_off_and_a_stale_page_cannot_book_it_again(bench):
    assert plan(pay(won_by(bench, "Ada Bram", "Ada"), "Bram", "Ada", 2, after=0)) == [("Bram", "Ada", 3)]
    with pytest.raises(Refused, match="already marked"):
        pay(bench, "Bram", "Ada", 3, after=0)
    assert plan(pay(bench, "Bram", "Ada", 2, after=1)) == [("Bram", "Ada", 1)]


def test_a_seated_phone_marks_only_its_own_payments(bench):
    cora = phone_of(won_by(bench, "Ada Bram Cora", "Ada"), "Cora")()
    with pytest.raises(Refused, match="those two"):
        pay(bench, "Bram", "Ada", 5, cora)
    pay(pay(bench, "Bram", "Ada", 5), "Cora", "Ada", 5, cora)
    with pytest.raises(Refused, match="those two"):
        bench.table.unpay(1, cora)
    bench.table.unpay(2, cora)
    assert tab(bench) == {"gold": {"Ada": 5, "Cora": -5}}
