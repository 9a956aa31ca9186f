"""Short ways to read and pay a bench's tab."""

from companion.access.phones import SCRIPT
from companion.chronicle.standings import dues, purses, standings

WEEK = 7 * 86_400


def tab(bench):
    return {purse.unit: purse.balances for purse in purses(bench.store)}


def plan(bench):
    return [(due.payer, due.payee, due.left) for due in dues(bench.store, "gold")]


def pay(bench, payer, payee, amount, sender=SCRIPT, after=None):
    bench.table.pay(payer, payee, "gold", amount, sender, after)
    return bench


def table_of(bench, book):
    """Rounds, wins and gold, by name."""
    return {s.name: (s.rounds, s.wins, s.nets.get("gold", 0)) for s in standings(bench.store, book)}


def phone_of(bench, name):
    """Lets a player's phone in as `name`, and gives a function that finds it as it then is."""
    if not bench.phones.phones:
        bench.table.enter(bench.table.entrance.host_link, "", "host")
    cookie = bench.table.enter(bench.table.invite(), "", "a")
    bench.table.sit(bench.phones.phone(cookie), name)
    return lambda: bench.phones.phone(cookie)
