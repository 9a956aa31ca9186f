import pytest

from companion.access.phones import SCRIPT
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import standings
from companion.games.core.errors import Refused
from companion.store.tab import AlreadyMarked
from companion.store.tallies import ALL_TIME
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


def round_for(bench, unit, winner):
    return bench.start(players="Ada Bram", unit=unit, on_tab=True).win(winner)


def test_a_drink_and_drinks_are_one_tab_on_every_page(bench):
    round_for(round_for(round_for(bench, "drink", "Ada"), "Drinks", "Ada"), "drinks", "Bram")
    assert list(tab(bench).values()) == [{"Ada": 5, "Bram": -5}]
    assert [list(each.nets.values()) for each in standings(bench.store, ALL_TIME)] == [[5], [-5]]
    assert len(chronicle_of(bench.store, bench.store.night(1)).winnings()) == 1
    bench.table.pay("Bram", "Ada", "drink", 5, SCRIPT)
    assert tab(bench) == {}


def test_the_host_merges_units_and_separates_them_and_nobodys_total_changes(bench):
    apart = tab(round_for(round_for(round_for(bench, "€", "Ada"), "eur", "Ada"), "euros", "Ada"))
    bench.table.merge_units("€", "eur")
    bench.table.merge_units("EUR", "euro")
    with pytest.raises(Refused, match="one unit already"):
        bench.table.merge_units("euros", "€")
    assert tab(bench.restart()) == {"euros": {"Ada": 15, "Bram": -15}}
    bench.table.separate_unit("€")
    bench.table.separate_unit("eur")
    assert tab(bench) == apart


@pytest.mark.parametrize(
    ("payer", "amount", "why"),
    [
        ("Bram", 99, "Bram owes only 5 gold"),
        ("Bram", 0, "at least 1"),
        ("Ada", 1, "Ada does not owe Ada any gold"),
    ],
)
def test_a_payment_that_cannot_be_says_why(bench, payer, amount, why):
    with pytest.raises(Refused, match=why):
        pay(won_by(bench, "Ada Bram", "Ada"), payer, "Ada", amount)


def test_a_careful_retry_is_not_booked_though_a_round_was_won_meanwhile(bench):
    won_by(bench, "Ada Bram", "Ada").table.pay("Bram", "Ada", "gold", 2, SCRIPT, careful=True)
    bench.do("next_round").win("Ada").restart()
    with pytest.raises(AlreadyMarked) as marked:
        bench.table.pay("Bram", "Ada", "Gold", 2, SCRIPT, careful=True)
    pay(bench, "Bram", "Ada", 2, after=marked.value.latest)
    with pytest.raises(AlreadyMarked):  # a second phone says yes to the same question
        pay(bench, "Bram", "Ada", 2, after=marked.value.latest)
    assert tab(bench) == {"gold": {"Ada": 6, "Bram": -6}}
