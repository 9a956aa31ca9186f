"""The commands and house rules of Twelve Coins. Counts are any whole number: the rules say why one fails."""

from typing import Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from companion.games.core.names import Name
from companion.games.messages import Command, Message

Punishment = Literal["blindfold", "off_hand", "glass_cup"]
PUNISHMENTS: tuple[Punishment, ...] = get_args(Punishment)


class HouseRules(Message):
    """What a table may choose about Twelve Coins."""

    coins: int = Field(20, ge=1, le=10_000, title="Coins in each cup at the start")
    target: int | None = Field(None, le=100_000_000, title="Coins needed to win")
    half: Literal["down", "up"] = Field("down", title="Half of an odd claim is rounded")
    remember: bool = Field(True, title="The board remembers shown counts")
    robbery_seconds: float = Field(6, gt=0, le=60, title="Seconds of a robbery")
    robbery_sound: Literal["cover", "ticks", "silent"] = Field("cover", title="Sound during a robbery")

    @field_validator("target")
    @classmethod
    def _above_the_cup(cls, target: int | None, info: ValidationInfo) -> int | None:
        if target is not None and target <= info.data.get("coins", 0):
            raise ValueError("must be more than the coins that each cup starts with")
        return target


class Look(Command):
    """The player whose turn it is looks in their cup."""

    do = "look"


class Swap(Command):
    """The player whose turn it is swaps cups with a partner, or pretends to."""

    do = "swap"
    partner: Name = Field(alias="with")


class SwapWithAnyone(Swap):
    """A swap keyed on the box, which is not told the partner."""

    partner: str = ""


class Skip(Command):
    """Passes up the bonus swap, or the showing of a cup."""

    do = "skip"


class Rob(Command):
    """Starts a robbery. The robber is the player whose turn it is, unless one is named."""

    do = "rob"
    player: Name | None = None


class Bell(Command):
    """Ends a robbery in which nobody was caught."""

    do = "bell"


class Thief(Command):
    """Catches the robber. `by` may say at once who cried."""

    do = "thief"
    by: Name | None = None


class NameRobber(Command):
    """Corrects who the robber is, after a cry."""

    do = "name_robber"
    player: Name


class Settle(Command):
    """Gives the loot of a caught robber, from which the fee follows."""

    do = "settle"
    by: Name
    stolen: dict[Name, int] = Field(default_factory=dict)
    court: int = 0


class Peeker(Command):
    """The robber has seen someone look."""

    do = "peeker"


class Accuse(Command):
    """Names the peeker."""

    do = "accuse"
    player: Name


class Vote(Command):
    """One player's vote on the peeker's punishment."""

    do = "vote"
    together = True
    player: Name
    punishment: Punishment = Field(alias="for")


class Punish(Command):
    """Records a punishment that was chosen by a show of hands."""

    do = "punish"
    punishment: Punishment = Field(alias="with")


class Dismiss(Command):
    """Drops a catch or an accusation as a false cry."""

    do = "dismiss"


class Claim(Command):
    """Calls a number of coins. The caller is the player whose turn it is, unless one is named."""

    do = "claim"
    coins: int
    player: Name | None = None


class Contest(Command):
    """A player doubts the claim."""

    do = "contest"
    together = True
    player: Name


class Pass(Command):
    """A player lets the claim stand. They may still contest it while it is open."""

    do = "pass"
    together = True
    player: Name


class CloseClaim(Command):
    """Nobody else contests the claim."""

    do = "close_claim"


class Reveal(Command):
    """Gives the counts of all the cups in a contest at once."""

    do = "reveal"
    counts: dict[Name, int]


class Show(Command):
    """Gives the count of a cup that was shown between moves."""

    do = "show"
    player: Name
    coins: int


class Tip(Command):
    """A player will show their cup between moves, and it is yet to be counted."""

    do = "tip"
    player: Name


class CountCup(Command):
    """Gives the count of one cup that is being shown. The last cup of a contest settles it."""

    do = "count"
    together = True
    player: Name
    coins: int


COMMANDS = (
    *(Look, Swap, Skip, Show, Tip, CountCup),
    *(Rob, Bell, Thief, NameRobber, Settle, Peeker, Accuse, Vote, Punish, Dismiss),
    *(Claim, Contest, Pass, CloseClaim, Reveal),
)
