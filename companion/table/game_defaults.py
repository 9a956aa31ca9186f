"""What the table did last time, so that a new game needs no typing."""

from companion.games.catalogue import GAMES
from companion.games.core.names import name_key
from companion.games.core.protocol import State
from companion.games.messages import Start
from companion.store.store import Store
from companion.store.tallies import ALL_TIME

MOST_REGULARS = 24


def remember(store: Store, start: Start) -> None:
    """Within the transaction of that `start`."""
    store.db.put_setting(f"setup.{start.game}", start.model_dump(include={"wager", "rules"}))


def usual_start(store: Store, game: str, last: State | None) -> Start:
    """The last players, with the wager and house rules that this game last had."""
    setup = store.db.setting(f"setup.{game}", {"wager": {"amount": GAMES[game].usual_wager, "unit": "gold"}})
    if last and last.game == game:
        setup["wager"] = last.ledger.next_wager or last.ledger.wager
    return Start(game=game, players=[last.name(p) for p in last.ledger.present] if last else [], **setup)


def regulars(store: Store) -> list[str]:
    """Those who have played the most rounds, leaving out seats that were never given a name."""
    played = (line.name for line, _ in store.tallies.book(ALL_TIME).most_common() if line.kind == "rounds")
    return [name for name in played if name_key(name).rstrip("0123456789") != "seat"][:MOST_REGULARS]
