"""The commands and house rules of Dishonest Dice."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from companion.games.core.names import Name
from companion.games.messages import Command, Message


def _two_faces(said: str) -> str:
    if not re.fullmatch("[1-6]{2}", said):
        raise ValueError('must be two digits from 1 to 6, such as "53"')
    return said


def _a_pair(dice: list[int]) -> list[int]:
    if len(dice) != 2 or not all(1 <= face <= 6 for face in dice):
        raise ValueError("must be two faces from 1 to 6, such as [5, 3]")
    return dice


Said = Annotated[str, AfterValidator(_two_faces)]
Pair = Annotated[list[int], AfterValidator(_a_pair)]


class HouseRules(Message):
    honest: Literal["exact", "at_least"] = Field("exact", title="A call is honest when the dice show")
    reshake: Literal["lifted", "everyone"] = Field("lifted", title="Who shakes again after a reveal")
    opener: Literal["rotate", "winner"] = Field("rotate", title="Who opens the next round")
    keying: Literal["every_call", "challenges_only"] = Field("every_call", title="What is keyed on the box")


class Call(Command):
    do = "call"
    said: Said
    player: Name | None = None


class Fold(Command):
    do = "fold"
    player: Name | None = None


class Challenge(Command):
    """With `caller` and `said`, it first records the call that nobody keyed, all in one step."""

    do = "challenge"
    caller: Name | None = None
    said: Said | None = None


class Reveal(Command):
    do = "reveal"
    dice: Pair


class Correct(Command):
    """Judges the last reveal again, with other dice."""

    do = "correct"
    dice: Pair


class Miscall(Command):
    do = "miscall"


class Foul(Command):
    do = "foul"
    player: Name


class NextRound(Command):
    do = "next_round"


COMMANDS = (Call, Fold, Challenge, Reveal, Correct, Miscall, Foul, NextRound)
