"""What the table did last time, so that a new game needs no typing."""

from companion.games.catalogue import GAMES
from companion.games.core.names import name_key
from companion.games.core.protocol import State
from companion.games.messages import Start
from companion.store.store import Store

MOST_REGULARS = 24


def remember(store: Store, start: Start, last: State | None = None) -> None:
    """Within the transaction of that `start`. `last` is the game before, whose wager may have changed."""
    if last and (setup := store.db.setting(f"setup.{last.game}")):
        store.db.put_setting(f"setup.{last.game}", setup | {"wager": last.ledger.coming_wager.model_dump()})
    store.db.put_setting(f"setup.{start.game}", start.model_dump(include={"wager", "rules"}))


def usual_start(store: Store, game: str, last: State | None) -> Start:
    """The last players under today's names, with the wager and house rules that this game last had."""
    setup = store.db.setting(f"setup.{game}", {"wager": {"amount": GAMES[game].usual_wager, "unit": "gold"}})
    if last and last.game == game:
        setup["wager"] = last.ledger.coming_wager
    seats = [last.ledger.seat(player) for player in last.ledger.present] if last else []
    seats = [seat for seat in seats if GAMES[game].seats_characters or not seat.character]
    known = store.people
    names = (known.get(seat.person).name if known.exists(seat.person) else seat.name for seat in seats)
    players = list(dict.fromkeys(filter(name_key, names)))  # format 1 took names that show nothing
    characters = {seat.name: seat.character for seat in seats if seat.character}
    return Start(game=game, players=players, characters=characters, **setup)


def regulars(store: Store) -> list[str]:
    """Those who have played the most rounds, leaving out seats that were never given a name."""
    return store.tallies.most_rounds(MOST_REGULARS)
