"""What a game is to the rest of the product."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar, dataclass_transform

from companion.cues import Sound
from companion.games.core.errors import require
from companion.games.core.keys import Hints, Keys, Prompt
from companion.games.core.ledger import Ledger
from companion.games.core.phrases import Vocabulary
from companion.games.core.waits import Heard, Wait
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

    def others(self, player: int) -> list[str]:
        """The names of the other people who have a stake in the pot."""
        return [s.name for s in self.ledger.seats if s.staked and s.id != player and not s.character]

    def just(self, kind: type["Event[Any]"]) -> bool:
        """Whether the command before led to an event of this kind."""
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
    hides: ClassVar[bool] = False  # what may be observed next was under a cup when this was said
    aside: ClassVar[bool] = False  # housekeeping, which never counts as "the next command"

    def __init_subclass__(cls, kind: str) -> None:
        super().__init_subclass__()
        if kind in Event.kinds:
            raise TypeError(f'The event kind "{kind}" already belongs to {Event.kinds[kind].__qualname__}.')
        cls.kind = kind
        Event.kinds[kind] = dataclass(frozen=True)(cls)

    def apply(self, state: S) -> S:
        return state

    def words(self, before: S) -> str:
        return ""

    def sound(self) -> Sound | None:
        return None

    def shows(self) -> tuple[int, ...]:
        """The dice or the count that this reveals. Its move keeps the sensor's picture as evidence."""
        return ()

    def deeds(self, before: S) -> list[Deed]:
        return []


Events = list[Event[Any]]


def following(state: S, events: Iterable[Event[Any]]) -> S:
    """The state after these events."""
    for event in events:
        state = event.apply(state)
    return state


Rule = tuple[Callable[[Any, Any], Events], Collection[str]]  # what a command does, and in which phases


def dispatch(
    moves: dict[type[Command], Rule], waiting_for: dict[str, str], state: State, command: Command
) -> Events:
    """Follow a command's rule or, out of its phases, say what the table is waiting for instead."""
    rule, phases = moves[type(command)]
    require(state.phase in phases, f"Not now: {waiting_for[state.phase]}.")
    return rule(state, command)


def offers(moves: dict[type[Command], Rule], state: State, possible: dict[str, bool]) -> list[str]:
    """The commands of this phase, less those that `possible` rules out."""
    names = (command.do for command, (_, phases) in moves.items() if state.phase in phases)
    return [do for do in dict.fromkeys(names) if possible.get(do, True)]


@dataclass(frozen=True)
class Speech:
    """What the box says of a move: the outcome and who is next, and an `aside` that it may leave out."""

    words: str
    aside: str = ""


class Lines(Protocol):
    """Gives the innkeeper's next line of a kind, from the game's `lines.txt`, with this player in it."""

    def __call__(self, kind: str, player: str = "") -> str: ...


@dataclass(frozen=True)
class Occasion:
    """What a game may use to vary its speech. `tonight(honour, player)` counts deeds, this move's too."""

    line: Lines
    tonight: Callable[[str, int], int]


@dataclass(frozen=True)
class Game(Generic[S]):
    """All that the table, the box and the pages know of a game."""

    name: str
    title: str
    folder: Path  # of its package, which holds templates/ and may hold static/
    usual_wager: int
    rules: type[Message]
    commands: tuple[type[Command], ...]
    begin: Callable[[Ledger, Any], Events]
    decide: Callable[[S, Command], Events]
    view: Callable[[S], View]
    awaiting: Callable[[S], Wait | None]
    keys: Callable[[S, Keys, Hints], Command | Prompt]  # with no keys, the standing prompt
    seats_characters: bool = False
    start_button: str = ""  # held between rounds, it starts this game with the same players
    # A command as it is meant by the one player whose phone sent it. Raises Refused if it is not theirs.
    as_player: Callable[[S, Command, int], Command] | None = None
    # The same for a player who also keeps score. None lets them send anything.
    as_scorekeeper: Callable[[S, Command, int], Command] | None = None
    # The spoken line for a move, given the states before and after it. None keeps the written words.
    speak: Callable[[S | None, Sequence[Event[Any]], S, Occasion], Speech | None] | None = None
    # The commands to listen for, given whether a cup was lifted in the last few seconds.
    listens_for: Callable[[S, bool], list[Heard]] | None = None
    phrases: Vocabulary = field(default_factory=Vocabulary)  # the ways of saying those
