"""What the arbiter asks the table to do, and the inputs by which the table says that it has."""

from dataclasses import dataclass

from companion.arbiter.facts import Move
from companion.arbiter.inputs import Act, Input
from companion.cues import Chore, Cue
from companion.games.core.errors import Refused
from companion.games.messages import Command
from companion.sensors import Observation


@dataclass(frozen=True)
class Proof:
    """Where a command's dice or counts came from. `by` is "camera", "photo", "guess" or "keys"."""

    by: str = "keys"
    seen: Observation | None = None


@dataclass(frozen=True)
class Play:
    """Commit the command that `cause` led to. With `instead`, it takes the place of the last move."""

    command: Command
    cause: Input
    proof: Proof = Proof()
    instead: bool = False


@dataclass(frozen=True)
class NewGame:
    """Start a game with its usual wager and rules, for this many players or else for the last ones."""

    game: str
    players: int | None = None


@dataclass(frozen=True)
class Explain:
    """Say the rules of a game aloud, and `then` these words."""

    game: str
    then: str = ""


@dataclass(frozen=True)
class Spend:
    """Tell the sensor of this kind that what lies there now answers no later question."""

    kind: str


@dataclass(frozen=True)
class Admit:
    """Let in the phone that shows this code."""

    code: str


@dataclass(frozen=True)
class ExpectNewHost:
    """Make the next phone that is let in the host."""


Effect = Play | NewGame | Explain | Spend | Admit | ExpectNewHost | Cue | Chore | Refused


@dataclass(frozen=True)
class Moved(Act):
    """A `Play` is stored as this move. `cue` tells of it."""

    play: Play
    move: Move
    cue: Cue


@dataclass(frozen=True)
class Undone(Act):
    """This move was taken back."""

    move: Move
