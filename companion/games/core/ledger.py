"""Seats and stakes: who sits where, who is still in, and what each has won."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from companion.games.core.amounts import unit_key
from companion.games.core.errors import Refused, require
from companion.games.core.names import name_key
from companion.games.messages import Wager

FEWEST_PLAYERS = 2
MOST_PLAYERS = 12


@dataclass(frozen=True)
class Account:
    """Winnings less stakes in one kind of wager, over finished rounds."""

    unit: str
    on_tab: bool
    net: int


@dataclass(frozen=True)
class Seat:
    """A player of one game. Events name the `id`, which outlives renaming and reordering.

    `person` is the store's key for whoever holds the seat. The bare rules leave it empty. `played_by` is
    the name of whoever had the seat in the round that is over, if it has been handed on since.
    `character` is the kind of character that the box plays there, if it does.
    """

    id: int
    name: str
    accounts: tuple[Account, ...] = ()
    rounds: int = 0
    wins: int = 0
    staked: bool = False
    playing: bool = False
    why_out: str = ""
    left: bool = False
    person: str = ""
    played_by: str = ""
    character: str = ""

    def credited(self, wager: Wager, amount: int) -> "Seat":
        kind = unit_key(wager.unit), wager.on_tab
        held = next((a for a in self.accounts if (unit_key(a.unit), a.on_tab) == kind), None)
        account = Account(wager.unit, wager.on_tab, amount + (held.net if held else 0))
        return replace(self, accounts=(*(a for a in self.accounts if a is not held), account))


@dataclass(frozen=True)
class Ledger:
    """The seats of one game in clockwise order, and the wager."""

    seats: tuple[Seat, ...]
    wager: Wager
    next_wager: Wager | None = None

    @property
    def playing(self) -> list[int]:
        return [seat.id for seat in self.seats if seat.playing]

    @property
    def present(self) -> list[int]:
        return [seat.id for seat in self.seats if not seat.left]

    @property
    def people(self) -> list[int]:
        """Those present who are no characters, and so have a cup, a voice and perhaps a phone."""
        return [seat.id for seat in self.seats if not (seat.left or seat.character)]

    @property
    def pot(self) -> int:
        return self.wager.amount * sum(seat.staked for seat in self.seats)

    @property
    def coming_wager(self) -> Wager:
        """What the next round will stake."""
        return self.next_wager or self.wager

    def seat(self, player: int) -> Seat:
        return next(seat for seat in self.seats if seat.id == player)

    def name(self, player: int) -> str:
        """The name under which a seat plays this round, or played it."""
        seat = self.seat(player)
        return seat.played_by or seat.name

    def named(self, name: str) -> Seat | None:
        key = name_key(name)
        alike = [
            seat for seat in self.seats if name_key(seat.name) == key
        ]  # two, after a merge or in format 1
        return min(alike, key=lambda seat: (seat.name != name, seat.left), default=None)

    def find(self, name: str) -> Seat:
        seat = self.named(name)
        if seat is None:
            raise Refused(f"Nobody called {name} is at the table.")
        return seat

    def still_in(self, name: str) -> int:
        seat = self.find(name)
        require(seat.playing, f"{seat.name} is out.")
        return seat.id

    def numbered(self, number: int) -> Seat:
        """The seat with this number on the board, counting from 1."""
        require(number <= len(self.present), f"There is no seat {number}.")
        return self.seat(self.present[number - 1])

    def number(self, player: int) -> int:
        """A player's seat number on the board."""
        return self.present.index(player) + 1

    def person(self, player: int) -> str:
        """Who holds a seat, as a key that outlives renaming, and that pages and sensors may keep."""
        seat = self.seat(player)
        return seat.person or name_key(seat.name)

    def clockwise(self, player: int) -> list[int]:
        """Every seat, starting after `player` and ending with them."""
        order = [seat.id for seat in self.seats]
        after = order.index(player) + 1
        return order[after:] + order[:after]

    def after(self, player: int) -> int:
        """The next player still in."""
        playing = self.playing
        return next(other for other in self.clockwise(player) if other in playing)

    def with_seats(self, seats: Iterable[Seat]) -> "Ledger":
        return replace(self, seats=tuple(seats))

    def changed(self, player: int, **changes: Any) -> "Ledger":
        return self.with_seats(replace(s, **changes) if s.id == player else s for s in self.seats)

    def dealt(self) -> "Ledger":
        """A new round: everyone present stakes the wager. With a character in it, it stays off the tab."""
        seats = (
            replace(s, staked=not s.left, playing=not s.left, why_out="", played_by="") for s in self.seats
        )
        wager = self.coming_wager
        if wager.on_tab and self.people != self.present:
            return Ledger(tuple(seats), wager.model_copy(update={"on_tab": False}), wager)
        return Ledger(tuple(seats), wager)

    def paid_out(self, winner: int) -> "Ledger":
        def settled(seat: Seat) -> Seat:
            wins, takings = (1, self.pot) if seat.id == winner else (0, 0)
            seat = seat.credited(self.wager, takings - self.wager.amount)
            return replace(seat, staked=False, rounds=seat.rounds + 1, wins=seat.wins + wins)

        return self.with_seats(settled(seat) if seat.staked else seat for seat in self.seats)

    def nets(self, seat: Seat) -> dict[str, int]:
        """A seat's winnings by unit, less its stake in the pot."""
        labels: dict[str, str] = {}
        nets: dict[str, int] = {}
        for account in seat.credited(self.wager, -self.wager.amount if seat.staked else 0).accounts:
            unit = labels.setdefault(unit_key(account.unit), account.unit)
            nets[unit] = nets.get(unit, 0) + account.net
        return nets
