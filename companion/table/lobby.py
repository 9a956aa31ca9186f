"""The requests that change the line-up."""

from companion.games.core.errors import require
from companion.table.door import Door, change


class Lobby(Door):
    """The part of `TableService` that says who will play the next game."""

    @change
    def line_up(self, name: str, place: int | None = None, character: str | None = None) -> None:
        require(character in (None, *self._desk.characters), f"There is no character {character!a}.")
        self._engine.line_up.put(name, place, character)

    @change
    def stand_down(self, name: str) -> None:
        self._engine.line_up.remove(name)
