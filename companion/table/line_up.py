"""The line-up: who will play the next game, in seat order."""

from companion.games.catalogue import FIRST_GAME
from companion.games.core.errors import require
from companion.games.core.ledger import MOST_PLAYERS
from companion.games.core.names import name_key
from companion.games.core.protocol import State
from companion.store.store import Store
from companion.table.game_defaults import usual_start

LINE_UP = "line_up"


class LineUp:
    """The players of the `last` game, which began at the seq `game`, with the lobby's changes since then."""

    def __init__(self, store: Store, last: State | None, game: int | None) -> None:
        self._store, self._game, start = store, game, usual_start(store, FIRST_GAME, last)
        self._players, self.names, kinds = start.players, start.players, start.characters
        if (kept := store.db.setting(LINE_UP)) and kept["game"] == game:
            stayed = _without(kept["names"], _without(kept["players"], start.players))
            self.names = stayed + _without(start.players, kept["players"] + stayed)
            kinds = {name: kinds[name] for name in kinds if name not in kept["players"]} | kept["characters"]
        self.characters = {name: kinds[name] for name in self.names if name in kinds}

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
        kept = {"game": self._game, "players": self._players, "names": names, "characters": characters}
        self._store.db.save_setting(LINE_UP, kept)


def _without(names: list[str], others: list[str]) -> list[str]:
    keys = set(map(name_key, others))
    return [name for name in names if name_key(name) not in keys]
