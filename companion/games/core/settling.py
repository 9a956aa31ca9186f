"""Settling up in the fewest payments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

MOST_FOR_EXACT = 14  # the search doubles with each person; past this, n people make at most n - 1 payments


@dataclass(frozen=True)
class Payment:
    """One step of settling up."""

    payer: str
    payee: str
    amount: int


def settle_up(balances: Mapping[str, int]) -> list[Payment]:
    """A group whose balances cancel needs one payment fewer than its size, so find the most such groups."""
    owing = {name: amount for name, amount in sorted(balances.items()) if amount}
    payments = list(_exact_pairs(owing))
    names, amounts = list(owing), tuple(owing.values())
    groups = _groups(amounts) if len(owing) <= MOST_FOR_EXACT else [list(range(len(owing)))]
    return payments + [p for group in groups for p in _within({names[i]: amounts[i] for i in group})]


def _exact_pairs(owing: dict[str, int]) -> Iterator[Payment]:
    """Takes them out of `owing`: some best answer always has such a pair settle between themselves."""
    for payer in [name for name, amount in owing.items() if amount < 0]:
        payee = next((name for name, amount in owing.items() if amount == -owing[payer]), None)
        if payee is not None:
            del owing[payer]
            yield Payment(payer, payee, owing.pop(payee))


@lru_cache(maxsize=16)
def _groups(amounts: tuple[int, ...]) -> list[list[int]]:
    people = range(len(amounts))
    total, most = [0], [0]  # for each subset, as a bit mask: its sum, and the most groups that it holds
    for subset in range(1, 1 << len(amounts)):
        members = [i for i in people if subset >> i & 1]
        total.append(total[subset ^ 1 << members[0]] + amounts[members[0]])
        most.append(max(most[subset ^ 1 << i] for i in members) + (total[subset] == 0))
    groups: list[list[int]] = []
    subset = len(total) - 1
    while subset:
        if total[subset] == 0 or not groups:
            groups.append([])
        groups[-1].append(max((most[subset ^ 1 << i], i) for i in people if subset >> i & 1)[1])
        subset ^= 1 << groups[-1][-1]
    return groups


def _within(owing: dict[str, int]) -> Iterator[Payment]:
    while owing and min(owing.values()) < 0 < max(owing.values()):
        payer, payee = min(owing, key=owing.__getitem__), max(owing, key=owing.__getitem__)
        amount = min(-owing[payer], owing[payee])
        owing[payer] += amount
        owing[payee] -= amount
        yield Payment(payer, payee, amount)
