"""The commands and house rules of Dishonest Dice."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from companion.games.core.names import Name
from companion.games.messages import Command, Message


def _two_faces(said: str) -> str:
    if not re.fullmatch("[1-6]{2}", said):
        raise ValueError('must be two digits from 1 to 6, such as "53"')
    return said


def _a_move(move: str) -> str:
    return move if move in ("challenge", "fold") else _two_faces(move)


def _a_pair(dice: list[int]) -> list[int]:
    if len(dice) != 2 or not all(1 <= face <= 6 for face in dice):
        raise ValueError("must be two faces from 1 to 6, such as [5, 3]")
    return dice


Said = Annotated[str, AfterValidator(_two_faces)]
Pair = Annotated[list[int], AfterValidator(_a_pair)]


class HouseRules(Message):
    """What a table may choose at the start of a game."""

    honest: Literal["exact", "at_least"] = Field("exact", title="A call is honest when the dice show")
    reshake: Literal["lifted", "everyone"] = Field("lifted", title="Who shakes again after a reveal")
    opener: Literal["rotate", "winner"] = Field("rotate", title="Who opens the next round")
    keying: Literal["every_call", "challenges_only"] = Field("every_call", title="What is keyed on the box")
    pace: Literal["natural", "instant"] = Field("natural", title="How quickly characters play")


class Call(Command):
    """Calls a score, with its digits in the order in which they were said."""

    do = "call"
    said: Said
    player: Name | None = None


class Fold(Command):
    """Gives up the round."""

    do = "fold"
    button = "out"
    player: Name | None = None


class Challenge(Command):
    """With `caller` and `said`, it first records the call that nobody keyed, all in one step."""

    do = "challenge"
    button = "dishonesty"
    caller: Name | None = None
    said: Said | None = None


class Reveal(Command):
    """Gives the dice under the lifted cup. With `caller` or `said`, it mends the call that they test."""

    do = "reveal"
    dice: Pair
    caller: Name | None = None
    said: Said | None = None


class Correct(Command):
    """Judges the last reveal again, with other dice, another call or another caller. The rest is kept."""

    do = "correct"
    dice: Pair | None = None
    said: Said | None = None
    caller: Name | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.dice or self.said or self.caller):
            raise ValueError("needs the dice, the call or the caller")
        return self


class Miscall(Command):
    """Calls out the last caller for saying the lower die first."""

    do = "miscall"


class Foul(Command):
    """Puts a player out by the table's decision.

    With `by`, that player accuses a character of turning a die, and whichever of the two is wrong goes out.
    """

    do = "foul"
    player: Name
    by: Name | None = None


class Play(Command):
    """A character's move, with the dice that it threw and, if it cheats, those that it `turned` them to."""

    do = "play"
    for_character = True
    player: Name
    dice: Pair = Field(repr=False)
    move: Annotated[str, AfterValidator(_a_move)]
    turned: Pair | None = Field(None, repr=False)
    line: str = ""
    gesture: str = ""


class NextRound(Command):
    """Stakes the wager again and opens a round."""

    do = "next_round"
    button = "out"


COMMANDS = (Call, Fold, Challenge, Reveal, Correct, Miscall, Foul, NextRound, Play)
