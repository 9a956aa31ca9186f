"""What a game is to the rest of the product."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar, dataclass_transform

from companion.cues import Sound
from companion.games.core.errors import require
from companion.games.core.ledger import Ledger
from companion.games.messages import Command, Message

View = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class State:
    """What every game keeps. `last` holds the events of the command before, for rules that say "next"."""

    game: ClassVar[str]
    ledger: Ledger
    phase: str
    turn: int
    round: int = 1
    winner: int | None = None
    ended: bool = False
    last: tuple["Event[Any]", ...] = ()

    @property
    def in_play(self) -> bool:
        return self.phase != "over" and not self.ended

    def name(self, player: int) -> str:
        return self.ledger.name(player)

    def actor(self, name: str | None) -> int:
        """The named player, or else the one whose turn it is."""
        return self.turn if name is None else self.ledger.still_in(name)

    def just(self, kind: type["Event[Any]"]) -> bool:
        return any(isinstance(event, kind) for event in self.last)


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Deed:
    """A claim to one of the night's honours. With `adds_up` the scores are summed, else the best stands."""

    honour: str
    player: int
    score: int
    words: str
    adds_up: bool = False


@dataclass_transform(frozen_default=True)
class Event(Generic[S]):
    """A fact. It holds the outcome and applies no rule, so that a mended rule cannot rewrite an old night.

    `kind` and the fields are the stored format. Subclasses become frozen dataclasses.
    """

    kinds: ClassVar[dict[str, type["Event[Any]"]]] = {}
    kind: ClassVar[str]
    opens: ClassVar[bool] = False  # it holds the whole state, so replay can begin here
    amends: ClassVar[bool] = False  # its command replaces the one before
    hides: ClassVar[bool] = False  # the dice that may be asked for next were under a cup when this was said

    def __init_subclass__(cls, kind: str) -> None:
        super().__init_subclass__()
        cls.kind = kind
        Event.kinds[kind] = dataclass(frozen=True)(cls)

    def apply(self, state: S) -> S:
        return state

    def words(self, before: S) -> str:
        return ""

    def sound(self) -> Sound | None:
        return None

    def shows(self) -> tuple[int, ...]:
        """The dice that this reveals."""
        return ()

    def deeds(self, before: S) -> list[Deed]:
        return []


Events = list[Event[Any]]


def following(state: S, events: Iterable[Event[Any]]) -> S:
    for event in events:
        state = event.apply(state)
    return state


Move = tuple[Callable[[Any, Any], Events], Collection[str]]  # a rule, and the phases in which it is allowed


def dispatch(
    moves: dict[type[Command], Move], waiting_for: dict[str, str], state: State, command: Command
) -> Events:
    """Follow a command's rule or, out of its phases, say what the table is waiting for instead."""
    rule, phases = moves[type(command)]
    require(state.phase in phases, f"Not now: {waiting_for[state.phase]}.")
    return rule(state, command)


def offers(moves: dict[type[Command], Move], state: State, possible: dict[str, bool]) -> list[str]:
    """The commands of this phase, less those that `possible` rules out."""
    names = (command.do for command, (_, phases) in moves.items() if state.phase in phases)
    return [do for do in dict.fromkeys(names) if possible.get(do, True)]


@dataclass(frozen=True)
class Timer:
    """The game waits for the clock, which then sends `then`. Just after that, only `last_word` counts."""

    seconds: float
    noise: str
    then: Command
    last_word: str


@dataclass(frozen=True)
class Dice:
    """The game waits for two dice. If `unkeyed`, nobody knows when the call about them was made."""

    then: Callable[[list[int]], Command]
    unkeyed: bool


@dataclass(frozen=True)
class Prompt:
    """What the box asks for next. With a `form`, only a phone can answer."""

    words: str
    big: str = ""
    form: str = ""


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    title: str
    usual_wager: int
    rules: type[Message]
    commands: tuple[type[Command], ...]
    begin: Callable[[Ledger, Any], Events]
    decide: Callable[[S, Command], Events]
    view: Callable[[S], View]
    awaiting: Callable[[S], Timer | Dice | None]
    keys: Callable[[S, tuple[str, ...]], Command | Prompt]  # with no keys, the standing prompt
