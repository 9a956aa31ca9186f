"""The commands that every game shares."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from companion.games.core.names import Name

LARGEST_WAGER = 1_000_000
Amount = Annotated[int, Field(ge=1, le=LARGEST_WAGER)]


class Message(BaseModel):
    """JSON from outside, checked strictly: no unknown keys, and no text where a number belongs."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class Command(Message):
    """Something that a player asks the rules to do. `do` is its name in JSON."""

    do: ClassVar[str]
    together: ClassVar[bool] = False  # several players may send it at once, each unaware of the others
    for_character: ClassVar[bool] = False  # at a live table only a character sends it, since it holds a throw
    button: ClassVar[str] = ""  # of the box, if that alone makes this move

    def seats(self) -> list[str]:
        """The kinds of character that it seats."""
        return []


class Wager(Message):
    """What each player stakes. It is paid on the table, unless it goes `on_tab` to be settled later."""

    amount: Amount
    unit: Name
    on_tab: bool = False


class Start(Command):
    """Seats the players and begins a game. `characters` gives the kind of each player whom the box plays."""

    do = "start"
    game: str
    players: list[Name]
    wager: Wager
    rules: dict[str, Any] = Field(default_factory=dict)
    characters: dict[Name, Name] = Field(default_factory=dict)

    def seats(self) -> list[str]:
        return list(self.characters.values())


class Undo(Command):
    """Takes back the last move."""

    do = "undo"


class End(Command):
    """Ends the game. The stakes of an unfinished round go back."""

    do = "end"


class Join(Command):
    """Seats a latecomer, who plays from the next round. With a kind of `character`, the box plays them."""

    do = "join"
    player: Name
    after: Name | None = None
    character: Name | None = None

    def seats(self) -> list[str]:
        return [self.character] if self.character else []


class Leave(Command):
    """A player gets up, is out of this round, and keeps their winnings."""

    do = "leave"
    player: Name


class Rename(Command):
    """Changes the name on a seat: it mends how its holder is spelt, or hands the seat to someone else.

    With no `act` the seat keeps its score on the board, and the table works out which is meant.
    """

    do = "rename"
    player: Name
    to: Name
    act: Literal["respell", "hand_over"] | None = None


class Reorder(Command):
    """Gives the seats a new order."""

    do = "reorder"
    players: list[Name]


class SetWager(Command):
    """Changes the wager from the next round."""

    do = "set_wager"
    amount: Amount
    unit: Name
    on_tab: bool | None = None


COMMANDS = (Start, Undo, End, Join, Leave, Rename, Reorder, SetWager)
