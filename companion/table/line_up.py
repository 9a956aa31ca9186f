"""The line-up: who will play the next game, in seat order."""

from companion.games.catalogue import FIRST_GAME
from companion.games.core.errors import require
from companion.games.core.ledger import MOST_PLAYERS
from companion.games.core.names import name_key
from companion.games.core.protocol import State
from companion.store.store import Store
from companion.table.game_defaults import usual_start
from companion.table.history import History

LINE_UP = "line_up"


def line_up(store: Store, last: State | None, game: int | None) -> list[str]:
    """The players of the `last` game, which began at the seq `game`, with the lobby's changes since then."""
    players, kept = usual_start(store, FIRST_GAME, last).players, store.db.setting(LINE_UP)
    if not kept or kept["game"] != game:
        return players
    names = _without(kept["names"], _without(kept["players"], players))
    return names + _without(players, kept["players"] + names)


def characters_lined_up(store: Store, last: State | None, game: int | None) -> dict[str, str]:
    """The kind of each name in that line-up which is a character's."""
    kinds, kept = usual_start(store, FIRST_GAME, last).characters, store.db.setting(LINE_UP)
    if kept and kept["game"] == game:
        latecomers = {name: kinds[name] for name in kinds if name not in kept["players"]}
        kinds = latecomers | kept.get("characters", {})
    return {name: kinds[name] for name in line_up(store, last, game) if name in kinds}


class LineUp:
    """Reads and changes it, on the writer's thread."""

    def __init__(self, store: Store, history: History) -> None:
        self._store, self._last = store, history.state
        self._game = history.last.row.game if history.last else None

    @property
    def names(self) -> list[str]:
        return line_up(self._store, self._last, self._game)

    @property
    def characters(self) -> dict[str, str]:
        return characters_lined_up(self._store, self._last, self._game)

    def put(self, name: str, place: int | None = None, character: str | None = None) -> None:
        """Puts a name at a `place`, counting from 0, or else last if it is not there yet."""
        others = _without(names := self.names, [name])
        require(others == names or not character, f"{name} is in the line-up already.")
        if place is None and len(others) < len(names):
            return
        require(len(others) < MOST_PLAYERS, f"The table is full at {MOST_PLAYERS} players.")
        others.insert(len(others) if place is None else place, name)
        self._keep(others, self.characters | ({name: character} if character else {}))

    def remove(self, name: str) -> None:
        self._keep(_without(self.names, [name]), self.characters)

    def _keep(self, names: list[str], characters: dict[str, str]) -> None:
        """The last game's players are kept too, to tell later who has come or gone since."""
        players = usual_start(self._store, FIRST_GAME, self._last).players
        kept = {"game": self._game, "players": players, "names": names, "characters": characters}
        self._store.db.save_setting(LINE_UP, kept)


def _without(names: list[str], others: list[str]) -> list[str]:
    keys = set(map(name_key, others))
    return [name for name in names if name_key(name) not in keys]
