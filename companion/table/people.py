"""Finds the person behind each seat, and writes them into a move's events before it is stored.

The rules know seats by name. Which regular a name stands for is known only to the store.
"""

from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from companion.games.core.errors import Refused, require
from companion.games.core.events import HandedOver, Joined, Renamed
from companion.games.core.ledger import Ledger, Seat
from companion.games.core.names import is_placeholder, name_key
from companion.games.core.protocol import Event, Events, State
from companion.games.messages import Command, Rename
from companion.store.people import People, Person

RESEMBLANCE = 0.6  # of two spellings of one name, as difflib measures it


class Reseat(Rename):
    """The host's `change` to the list of people, made as a move because a seat follows it.

    With a `person`, the seat's rounds from now on are theirs. No JSON parses as this.
    """

    person: str
    change: Callable[[], None]


class SeatHolders:
    """Works on one move, within its transaction. `night` is None once the last night is over."""

    def __init__(self, people: People, night: int | None, game: int) -> None:
        self._people, self._night, self._game = people, night, game

    def identified(self, command: Command, events: Events, before: State | None) -> Events:
        """The events with a person for each new seat. Raises Refused if someone would hold two."""
        return [self._identified(command, event, before) for event in events]

    def _identified(self, command: Command, event: Event[Any], before: State | None) -> Event[Any]:
        if event.opens:
            ledgers = {
                name: self._dealt(held) for name, held in vars(event).items() if isinstance(held, Ledger)
            }
            return replace(event, **ledgers)  # type: ignore[type-var]
        if isinstance(event, Joined) and event.character:
            return replace(event, person=self._people.character(event.name).id)
        if before and isinstance(event, Joined | HandedOver):
            return self._newcomer(event, before.ledger)
        if isinstance(event, Renamed) and isinstance(command, Reseat):
            command.change()
            return replace(event, person=command.person)
        if before and isinstance(event, Renamed) and isinstance(command, Rename):
            return self._renamed(event, command.act, before.ledger)
        return event

    def _dealt(self, ledger: Ledger) -> Ledger:
        seats: list[Seat] = []
        for seat in ledger.seats:
            if seat.character:
                seat = replace(seat, person=self._people.character(seat.name).id)
            elif not seat.person:
                seat = replace(seat, person=self._seated(seat.name).id)
                self._require_unseated(seat.person, seat.name, seats)
            elif not seat.left and is_placeholder(seat.name) and self._is_from_another_night(seat.person):
                seat = replace(seat, person=self._seated(seat.name).id)
            seats.append(seat)
        return ledger.with_seats(seats)

    def _newcomer(self, event: Joined | HandedOver, ledger: Ledger) -> Event[Any]:
        name = event.name if isinstance(event, Joined) else event.to
        back = ledger.named(name)
        person = back.person if back else self._seated(name).id
        self._require_unseated(person, name, [seat for seat in ledger.seats if not seat.left])
        return replace(event, person=person)

    def _renamed(self, event: Renamed, act: str | None, ledger: Ledger) -> Renamed:
        people = self._people
        holder, other = people.get(ledger.person(event.player)), self._known(event.to)
        if other and other != holder:
            others = [seat for seat in ledger.seats if seat.id != event.player and not seat.left]
            self._require_unseated(other.id, event.to, others)
        is_unnamed = is_placeholder(holder.name)
        if other == holder or (act == "respell" and not is_unnamed):
            respell(people, holder, event.to)
        elif other and people.has_history(other.id):
            if not self._is_only_this_seat(holder, act):
                return replace(event, person=self._seated(event.to).id)
            people.merge(holder.id, other.id, keep_name=False)
        elif self._is_only_this_seat(holder, act):
            _relabel(people, holder, event.to)
        elif act is None and not is_unnamed and _resembles(holder.name, event.to):
            respell(people, holder, event.to)
        else:
            return replace(event, person=self._seated(event.to).id)
        return event

    def _is_only_this_seat(self, holder: Person, act: str | None) -> bool:
        """Whether all that the box knows of the holder comes from this seat, and so may go with it."""
        if is_placeholder(holder.name):
            return not self._is_from_another_night(holder.id)
        return act is None and self._people.first_seated(holder.id)[1] == self._game

    def _is_from_another_night(self, person: str) -> bool:
        """Whether it is an unnamed entry of an earlier night: tonight's "Seat 1" is someone else."""
        found = self._people.get(person)
        night = self._people.first_seated(found.id)[0]
        return is_placeholder(found.name) and night is not None and night != self._night

    def _known(self, name: str) -> Person | None:
        person = self._people.named(name)
        if person and self._is_from_another_night(person.id):
            self._people.free_name(name)
            return None
        return person

    def _seated(self, name: str) -> Person:
        """Whoever has this name, or a new person. Of one name's spellings the latest is shown."""
        person = self._known(name) or self._people.add(name)
        if person.name != name and name_key(person.name) == name_key(name):
            self._people.respell(person.id, name)
        self._people.note_seated(person.id, self._night or 0, self._game)
        return person

    def _require_unseated(self, person: str, name: str, seats: list[Seat]) -> None:
        same = self._people.get(person)
        for seat in seats:
            if self._people.get(seat.person).id == same.id:
                raise Refused(f"{name} is the same person as {seat.name}, who already has a seat.")


def respell(people: People, person: Person, name: str) -> None:
    """Mend how a person is spelt. Raises Refused if that name is another regular's."""
    other = people.named(name)
    if other and other.id != person.id and people.has_history(other.id):
        raise Refused(f"{other.name} is someone else. If the two are one person, the host can merge them.")
    stays_named = is_placeholder(person.name) or not is_placeholder(name)
    require(stays_named, f"{name} stands for a seat with no name: give the seat to someone else instead.")
    _relabel(people, person, name)


def _relabel(people: People, person: Person, name: str) -> None:
    """An entry of that name with no history, such as a phone makes when it gives a name, is this person."""
    if (other := people.named(name)) and other.id != person.id:
        people.merge(other.id, person.id, keep_name=False)
    people.respell(person.id, name)


def _resembles(name: str, other: str) -> bool:
    shorter, longer = sorted(map(name_key, (name, other)), key=len)
    return longer.startswith(shorter) or SequenceMatcher(None, shorter, longer).ratio() >= RESEMBLANCE
