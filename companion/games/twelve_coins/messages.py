"""The commands and house rules of Twelve Coins. Counts are any whole number: the rules say why one fails."""

from typing import Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from companion.games.core.names import Name
from companion.games.messages import Command, Message

Punishment = Literal["blindfold", "off_hand", "glass_cup"]
PUNISHMENTS: tuple[Punishment, ...] = get_args(Punishment)


class HouseRules(Message):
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
    do = "look"


class Swap(Command):
    do = "swap"
    partner: Name = Field(alias="with")


class SwapWithAnyone(Swap):
    """A swap keyed on the box, which is not told the partner."""

    partner: str = ""


class Skip(Command):
    do = "skip"


class Rob(Command):
    do = "rob"
    player: Name | None = None


class Bell(Command):
    do = "bell"


class Thief(Command):
    do = "thief"


class Settle(Command):
    do = "settle"
    by: Name
    stolen: dict[Name, int] = Field(default_factory=dict)
    court: int = 0


class Peeker(Command):
    do = "peeker"


class Accuse(Command):
    do = "accuse"
    player: Name


class Vote(Command):
    do = "vote"
    together = True
    player: Name
    punishment: Punishment = Field(alias="for")


class Punish(Command):
    do = "punish"
    punishment: Punishment = Field(alias="with")


class Dismiss(Command):
    do = "dismiss"


class Claim(Command):
    do = "claim"
    coins: int
    player: Name | None = None


class Contest(Command):
    do = "contest"
    together = True
    player: Name


class CloseClaim(Command):
    do = "close_claim"


class Reveal(Command):
    do = "reveal"
    counts: dict[Name, int]


class Show(Command):
    do = "show"
    player: Name
    coins: int


COMMANDS = (
    *(Look, Swap, Skip, Show),
    *(Rob, Bell, Thief, Settle, Peeker, Accuse, Vote, Punish, Dismiss),
    *(Claim, Contest, CloseClaim, Reveal),
)
