"""Last Tankard: a third game, which exists only to prove that the table knows no game.

On your turn you drink and scales weigh your tankard, or you fold with a toast. A light tankard is out.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from companion.games.core.errors import Refused
from companion.games.core.events import WentOut, Won
from companion.games.core.keys import Prompt, choose_number
from companion.games.core.ledger import Ledger
from companion.games.core.protocol import Event, Game, State, dispatch, following, offers
from companion.games.core.waits import Observe
from companion.games.messages import Command, Message
from companion.sensors import Observation


class HouseRules(Message):
    pass


class Drink(Command):
    do = "drink"


class Weighed(Command):
    do = "weighed"
    grams: int


class Fold(Command):
    do = "fold"
    toast: str


@dataclass(frozen=True, kw_only=True)
class Bout(State):
    game = "last_tankard"
    grams: int | None = None


class Poured(Event[Bout], kind="tankard.poured"):
    opens = True
    ledger: Ledger

    def apply(self, state):
        return Bout(ledger=self.ledger, phase="drinking", turn=self.ledger.playing[0])


class Drank(Event[Bout], kind="tankard.drank"):
    def apply(self, state):
        return replace(state, phase="weighing")


class WasWeighed(Event[Bout], kind="tankard.weighed"):
    grams: int

    def apply(self, state):
        return replace(state, grams=self.grams)

    def shows(self):
        return (self.grams,)


class Passed(Event[Bout], kind="tankard.passed"):
    to: int
    toast: str = ""

    def apply(self, state):
        return replace(state, phase="drinking", turn=self.to)

    def words(self, before):
        return self.toast


def _go_on(state, events, toast=""):
    ledger = following(state, events).ledger
    return [
        *events,
        Won(ledger.playing[0]) if len(ledger.playing) == 1 else Passed(ledger.after(state.turn), toast),
    ]


def _weighed(state, command):
    emptied = [WentOut(state.turn, "drained")] if command.grams < 100 else []
    return _go_on(state, [WasWeighed(command.grams), *emptied])


MOVES = {
    Drink: (lambda state, command: [Drank()], ["drinking"]),
    Weighed: (_weighed, ["weighing"]),
    Fold: (
        lambda state, command: _go_on(state, [WentOut(state.turn, "folded")], command.toast),
        ["drinking"],
    ),
}
WAITING_FOR = {"drinking": "someone must drink", "weighing": "the scales are busy", "over": "it is over"}


def awaiting(state):
    if state.phase == "weighing":
        return Observe("scales", lambda seen: Weighed(grams=seen[0]), state.turn)
    return None


def keys(state, pressed, hints):
    if state.phase == "weighing":
        grams = choose_number(100, pressed, 0, 999)
        return Weighed(grams=grams.value) if grams.accepted else Prompt("Weigh it", f"{grams.value} g")
    if not pressed:
        return Prompt("1 drinks, Out folds")
    if pressed[-1] not in ("1", "out"):
        raise Refused("Drink or fold.")
    return Drink() if pressed[-1] == "1" else Fold(toast="Cheers!")


class Scales:
    """Gives the weights that it was made with, one for each question, and then falls silent."""

    def __init__(self, *grams):
        self._grams = list(grams)

    def watch(self, question, tell):
        if self._grams:
            tell(Observation((self._grams.pop(0),), sure=True))

    def rest(self):
        pass

    def settled(self):
        pass


GAME = Game(
    name=Bout.game,
    title="Last Tankard",
    folder=Path(__file__).parent,
    usual_wager=1,
    rules=HouseRules,
    commands=tuple(MOVES),
    begin=lambda ledger, rules: [Poured(ledger)],
    decide=lambda state, command: dispatch(MOVES, WAITING_FOR, state, command),
    view=lambda state: {"grams": state.grams, "headline": "Skål", "offers": offers(MOVES, state, {})},
    awaiting=awaiting,
    keys=keys,
)
