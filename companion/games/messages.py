"""The commands that every game shares."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from companion.games.core.names import Name

LARGEST_WAGER = 1_000_000
Amount = Annotated[int, Field(ge=1, le=LARGEST_WAGER)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class Command(Message):
    do: ClassVar[str]
    together: ClassVar[bool] = False  # several players may send it at once, each unaware of the others


@dataclass(frozen=True)
class CommandRequest:
    """A command, the `id` under which it may be retried, and the `seq` of the view it was made against."""

    command: Command
    id: str | None = None
    seq: int | None = None


class Wager(Message):
    """What each player stakes. It is paid on the table, unless it goes `on_tab` to be settled later."""

    amount: Amount
    unit: Name
    on_tab: bool = False


class Start(Command):
    do = "start"
    game: str
    players: list[Name]
    wager: Wager
    rules: dict[str, Any] = Field(default_factory=dict)


class Undo(Command):
    do = "undo"


class End(Command):
    do = "end"


class Join(Command):
    do = "join"
    player: Name
    after: Name | None = None


class Leave(Command):
    do = "leave"
    player: Name


class Rename(Command):
    do = "rename"
    player: Name
    to: Name


class Reorder(Command):
    do = "reorder"
    players: list[Name]


class SetWager(Command):
    do = "set_wager"
    amount: Amount
    unit: Name
    on_tab: bool | None = None


COMMANDS = (Start, Undo, End, Join, Leave, Rename, Reorder, SetWager)
