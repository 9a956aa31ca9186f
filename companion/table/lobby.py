"""The line-up: who will play the next game, in seat order."""

from companion.games.catalogue import FIRST_GAME
from companion.games.core.errors import require
from companion.games.core.ledger import MOST_PLAYERS
from companion.games.core.names import name_key
from companion.games.core.protocol import State
from companion.store.store import Store
from companion.table.door import Door, request
from companion.table.game_defaults import usual_start

LINE_UP = "line_up"


def line_up(store: Store, last: State | None, game: int | None) -> list[str]:
    """The players of the `last` game, which began at the seq `game`, with the lobby's changes since then."""
    players, kept = usual_start(store, FIRST_GAME, last).players, store.db.setting(LINE_UP)
    if not kept or kept["game"] != game:
        return players
    gone = _without(kept["players"], players)
    names = _without(kept["names"], gone)
    return names + _without(players, kept["players"] + names)


class Lobby(Door):
    """The part of `TableService` that changes the line-up."""

    @request
    def line_up(self, name: str, place: int | None = None) -> None:
        """Puts a name at a `place`, counting from 0, or else last if it is not there yet."""
        names = self._lined_up()
        others = _without(names, [name])
        if place is None and len(others) < len(names):
            return
        require(len(others) < MOST_PLAYERS, f"The table is full at {MOST_PLAYERS} players.")
        others.insert(len(others) if place is None else place, name)
        self._keep_line_up(others)

    @request
    def stand_down(self, name: str) -> None:
        self._keep_line_up(_without(self._lined_up(), [name]))

    def _last_game(self) -> int | None:
        last = self._engine.history.last
        return last.row.game if last else None

    def _lined_up(self) -> list[str]:
        return line_up(self._store, self._engine.history.state, self._last_game())

    def _keep_line_up(self, names: list[str]) -> None:
        players = usual_start(self._store, FIRST_GAME, self._engine.history.state).players
        self._store.db.save_setting(LINE_UP, {"game": self._last_game(), "players": players, "names": names})
        self._redraw = True


def _without(names: list[str], others: list[str]) -> list[str]:
    keys = set(map(name_key, others))
    return [name for name in names if name_key(name) not in keys]
