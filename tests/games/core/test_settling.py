from hypothesis import given
from hypothesis import strategies as st

from companion.games.core.settling import settle_up


def fewest(amounts):
    """By trying every way: the first debt goes whole to each person on the other side in turn."""
    first, *rest = [amount for amount in amounts if amount] or [0]
    others = [i for i, amount in enumerate(rest) if amount * first < 0]
    return min((1 + fewest([*rest[:i], rest[i] + first, *rest[i + 1 :]]) for i in others), default=0)


def settled(amounts):
    balances = {f"P{i}": amount for i, amount in enumerate([*amounts, -sum(amounts)])}
    payments = settle_up(balances)
    for payment in payments:
        assert balances[payment.payer] <= -payment.amount < 0 < payment.amount <= balances[payment.payee]
        balances[payment.payer] += payment.amount
        balances[payment.payee] -= payment.amount
    assert not any(balances.values())
    return payments


@given(st.lists(st.integers(-9, 9), max_size=7))
def test_it_clears_every_balance_in_the_fewest_payments(amounts):
    assert len(settled(amounts)) == fewest([*amounts, -sum(amounts)])


def test_where_paying_the_largest_first_would_take_one_more():
    assert len(settled([-6, -4, -3, 7, 5])) == 4


def test_a_crowd_is_settled_too():
    assert len(settled([3**n * (-1) ** n for n in range(30)])) == 30
