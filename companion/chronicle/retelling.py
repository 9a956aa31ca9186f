"""Tells old moves under the names that their people have today."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from companion.games import sitting
from companion.games.core.events import HandedOver, Joined, Renamed
from companion.games.core.ledger import Ledger
from companion.games.core.protocol import Event, State
from companion.store.people import Person


class TodaysNames:
    """Follows one night's moves in order, and rewords each."""

    def __init__(self, person: Callable[[str], Person]) -> None:
        self._person = person
        self._now: dict[str, str] = {}  # for each name that a seat has had, its last holder's name today

    def meet(self, ledger: Ledger) -> None:
        self._now |= {seat.name: self._person(seat.person).name for seat in ledger.seats}

    def who(self, label: str) -> str:
        """The sender of a move, such as "Ada's phone"."""
        name, mark, rest = label.partition("'s phone")
        return f"{self._now.get(name, name)}{mark}{rest}" if mark else label

    def words(self, before: State | None, events: Sequence[Event[Any]]) -> str:
        """A change of name is told as it was, since that is all that it says."""
        if any(isinstance(event, Renamed) for event in events):
            return sitting.tell(before, events).words
        met = before and replace(before, ledger=self._ledger(before.ledger))
        return sitting.tell(met, [self._event(event) for event in events]).words

    def _ledger(self, ledger: Ledger) -> Ledger:
        named = ((seat, self._person(seat.person).name) for seat in ledger.seats)
        return ledger.with_seats(
            seat if seat.name == name else replace(seat, name=name) for seat, name in named
        )

    def _event(self, event: Event[Any]) -> Event[Any]:
        if isinstance(event, Joined):
            return replace(event, name=self._person(event.person).name)
        if isinstance(event, HandedOver):
            return replace(event, to=self._person(event.person).name)
        ledgers = {name: self._ledger(held) for name, held in vars(event).items() if isinstance(held, Ledger)}
        return replace(event, **ledgers) if ledgers else event  # type: ignore[type-var]
