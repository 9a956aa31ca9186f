"""The facts that every game shares."""

from dataclasses import replace

from companion.cues import Sound
from companion.games.core.amounts import counted
from companion.games.core.ledger import Seat
from companion.games.core.names import listed
from companion.games.core.protocol import Event, State
from companion.games.messages import Wager

WHY_OUT = {
    "folded": "{} folds.",
    "lied": "{} lied.",
    "doubted": "{} doubted an honest call and is out.",
    "miscalled": "{} said the lower die first and is out.",
    "fouled": "{} is out for a foul.",
    "emptied": "{} has no coins and is out.",
}


class WentOut(Event[State], kind="out"):
    """A player is out of this round."""

    player: int
    why: str

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.changed(self.player, playing=False, why_out=self.why))

    def words(self, before: State) -> str:
        return WHY_OUT.get(self.why, "").format(before.name(self.player))

    def sound(self) -> Sound:
        return Sound.OUT


class Won(Event[State], kind="won"):
    """A player took the pot, and the round is over."""

    player: int

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.paid_out(self.player), phase="over", winner=self.player)

    def words(self, before: State) -> str:
        pot = counted(before.ledger.pot, before.ledger.wager.unit)
        return f"{before.name(self.player)} takes the pot of {pot}."

    def sound(self) -> Sound:
        return Sound.WIN


class Joined(Event[State], kind="joined"):
    """A latecomer, or someone who left and is back with their old `player` id."""

    aside = True
    player: int
    name: str
    after: int
    person: str = ""
    character: str = ""

    def apply(self, state: State) -> State:
        seats = {seat.id: seat for seat in state.ledger.seats}
        order = [other for other in seats if other != self.player]
        order.insert(order.index(self.after) + 1, self.player)
        newcomer = Seat(self.player, self.name, person=self.person)
        seats[self.player] = replace(seats.get(self.player, newcomer), left=False, character=self.character)
        return replace(state, ledger=state.ledger.with_seats(seats[player] for player in order))

    def words(self, before: State) -> str:
        return f"{self.name} sits down for the next round."


class Left(Event[State], kind="left"):
    """A player got up from the table."""

    player: int

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.changed(self.player, left=True))

    def words(self, before: State) -> str:
        return f"{before.ledger.seat(self.player).name} leaves the table."


class Renamed(Event[State], kind="renamed"):
    """A seat has a new name, and keeps its score. With a `person`, the rounds from now on are theirs."""

    aside = True
    player: int
    to: str
    person: str = ""

    def apply(self, state: State) -> State:
        person = self.person or state.ledger.person(self.player)
        return replace(state, ledger=state.ledger.changed(self.player, name=self.to, person=person))

    def words(self, before: State) -> str:
        return f"{before.ledger.seat(self.player).name} is now {self.to}."


class HandedOver(Event[State], kind="handed_over"):
    """Someone else plays on in a seat. Its holder keeps their score, as the absent player `retired_as`.

    If that player is in the ledger, they are the newcomer, back with their own score. It is None when the
    holder has finished no round.
    """

    player: int
    to: str
    retired_as: int | None
    person: str = ""

    def apply(self, state: State) -> State:
        seats = {seat.id: seat for seat in state.ledger.seats}
        holder, newcomer = seats[self.player], Seat(self.player, self.to, person=self.person)
        if self.retired_as is not None:
            newcomer = seats.get(self.retired_as, newcomer)
            seats[self.retired_as] = replace(
                holder, id=self.retired_as, staked=False, playing=False, why_out="", left=True, played_by=""
            )
        place = {name: getattr(holder, name) for name in ("id", "staked", "playing", "why_out", "left")}
        played_by = "" if state.in_play else state.name(self.player)
        seats[self.player] = replace(newcomer, **place, played_by=played_by)
        return replace(state, ledger=state.ledger.with_seats(seats.values()))

    def words(self, before: State) -> str:
        return f"{self.to} takes over {before.ledger.seat(self.player).name}'s seat."


class Reordered(Event[State], kind="reordered"):
    """The seats have a new order."""

    aside = True
    order: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.with_seats(map(state.ledger.seat, self.order)))

    def words(self, before: State) -> str:
        present = before.ledger.present
        return (
            f"The seats are now {listed([before.ledger.seat(p).name for p in self.order if p in present])}."
        )


class WagerSet(Event[State], kind="wager"):
    """The wager changes from the next round."""

    aside = True
    wager: Wager

    def apply(self, state: State) -> State:
        return replace(state, ledger=replace(state.ledger, next_wager=self.wager))

    def words(self, before: State) -> str:
        return f"From the next round the wager is {counted(self.wager.amount, self.wager.unit)}."


class Ended(Event[State], kind="ended"):
    """Stakes only change hands when a round is won, so those of an unfinished round simply go back."""

    def apply(self, state: State) -> State:
        return replace(state, ended=True)

    def words(self, before: State) -> str:
        return "The game is ended" + (", and this round's stakes go back." if before.in_play else ".")
