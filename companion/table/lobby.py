"""The requests that change the line-up."""

from companion.games.core.errors import require
from companion.table.door import Door, request
from companion.table.line_up import LineUp


class Lobby(Door):
    """The part of `TableService` that says who will play the next game."""

    @request
    def line_up(self, name: str, place: int | None = None, character: str | None = None) -> None:
        require(character in (None, *self._desk.characters), f"There is no character {character!a}.")
        LineUp(self._store, self._engine.history).put(name, place, character)
        self._redraw = True

    @request
    def stand_down(self, name: str) -> None:
        LineUp(self._store, self._engine.history).remove(name)
        self._redraw = True
