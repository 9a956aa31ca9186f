"""The facts that every game shares."""

from dataclasses import replace

from companion.cues import Sound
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
    player: int
    why: str

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.changed(self.player, playing=False, why_out=self.why))

    def words(self, before: State) -> str:
        return WHY_OUT.get(self.why, "").format(before.name(self.player))

    def sound(self) -> Sound:
        return Sound.OUT


class Won(Event[State], kind="won"):
    player: int

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.paid_out(self.player), phase="over", winner=self.player)

    def words(self, before: State) -> str:
        return f"{before.name(self.player)} takes the pot of {before.ledger.pot} {before.ledger.wager.unit}."

    def sound(self) -> Sound:
        return Sound.WIN


class Joined(Event[State], kind="joined"):
    """A latecomer, or someone who left and is back with their old `player` id."""

    aside = True
    player: int
    name: str
    after: int

    def apply(self, state: State) -> State:
        seats = {seat.id: seat for seat in state.ledger.seats}
        order = [other for other in seats if other != self.player]
        order.insert(order.index(self.after) + 1, self.player)
        seats[self.player] = replace(seats.get(self.player, Seat(self.player, self.name)), left=False)
        return replace(state, ledger=state.ledger.with_seats(seats[player] for player in order))

    def words(self, before: State) -> str:
        return f"{self.name} sits down for the next round."


class Left(Event[State], kind="left"):
    player: int

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.changed(self.player, left=True))

    def words(self, before: State) -> str:
        return f"{before.name(self.player)} leaves the table."


class Renamed(Event[State], kind="renamed"):
    aside = True
    player: int
    to: str

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.changed(self.player, name=self.to))

    def words(self, before: State) -> str:
        return f"{before.name(self.player)} is now {self.to}."


class Reordered(Event[State], kind="reordered"):
    aside = True
    order: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, ledger=state.ledger.with_seats(map(state.ledger.seat, self.order)))

    def words(self, before: State) -> str:
        present = before.ledger.present
        return f"The seats are now {listed([before.name(p) for p in self.order if p in present])}."


class WagerSet(Event[State], kind="wager"):
    aside = True
    wager: Wager

    def apply(self, state: State) -> State:
        return replace(state, ledger=replace(state.ledger, next_wager=self.wager))

    def words(self, before: State) -> str:
        return f"From the next round the wager is {self.wager.amount} {self.wager.unit}."


class Ended(Event[State], kind="ended"):
    """Stakes only change hands when a round is won, so those of an unfinished round simply go back."""

    def apply(self, state: State) -> State:
        return replace(state, ended=True)

    def words(self, before: State) -> str:
        return "The game is ended" + (", and this round's stakes go back." if before.in_play else ".")
