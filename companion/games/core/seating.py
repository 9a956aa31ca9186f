"""Sitting down, getting up and changing places."""

from companion.games.core.errors import Refused, require
from companion.games.core.events import HandedOver, Joined, Left, Renamed, Reordered
from companion.games.core.ledger import FEWEST_PLAYERS, MOST_PLAYERS, Ledger, Seat
from companion.games.core.names import is_placeholder
from companion.games.messages import Join, Leave, Rename, Reorder, Start

MOST_NAMES = 60  # those who left keep their seat in the ledger


def seated(start: Start) -> Ledger:
    count = len(start.players)
    require(
        FEWEST_PLAYERS <= count <= MOST_PLAYERS,
        f"A game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {count}.",
    )
    ledger = Ledger((), start.wager)
    for player, name in enumerate(start.players):
        _require_free(name, ledger.named(name))
        ledger = ledger.with_seats((*ledger.seats, Seat(player, name)))
    for name, kind in start.characters.items():
        ledger = ledger.changed(ledger.find(name).id, character=kind)
    return ledger.dealt()


def join(ledger: Ledger, command: Join) -> Joined:
    back = ledger.named(command.player)
    _require_free(command.player, None if back and back.left else back)
    require(len(ledger.present) < MOST_PLAYERS, f"The table is full at {MOST_PLAYERS} players.")
    player = back.id if back else _new_player(ledger)
    if back and bool(back.character) != bool(command.character):
        raise Refused(
            f"{back.name} was {'a' if back.character else 'no'} character in this game: choose another name."
        )
    last = [seat.id for seat in ledger.seats if seat.id != player][-1]
    after = last if command.after is None else _present(ledger, command.after)
    return Joined(player, command.player, after, character=command.character or "")


def leave(ledger: Ledger, command: Leave) -> Left:
    return Left(_present(ledger, command.player))


def rename(ledger: Ledger, command: Rename) -> Renamed | HandedOver:
    """An unnamed seat that is handed over was the newcomer's all along, so it keeps its score."""
    seat, holder = ledger.find(command.player), ledger.named(command.to)
    for each in filter(None, (seat, holder)):
        require(not each.character, f"{each.name} is a character, whose name and seat are its own.")
    if command.act == "hand_over" and not is_placeholder(seat.name):
        return _hand_over(ledger, ledger.seat(_present(ledger, command.player)), command.to)
    # Two seats can turn out to be one person's. The store knows, and refuses the name if they are not.
    may_be_theirs = holder and holder.left and holder.person and command.act == "respell"
    _require_free(command.to, None if holder is seat or may_be_theirs else holder)
    return Renamed(seat.id, command.to)


def reorder(ledger: Ledger, command: Reorder) -> Reordered:
    order = [_present(ledger, name) for name in command.players]
    require(sorted(order) == sorted(ledger.present), "Name each player at the table once, in the new order.")
    moved = iter(order)
    return Reordered(tuple(seat.id if seat.left else next(moved) for seat in ledger.seats))


def _hand_over(ledger: Ledger, seat: Seat, to: str) -> HandedOver:
    back = ledger.named(to)
    if back is None:
        return HandedOver(seat.id, to, _new_player(ledger) if seat.rounds else None)
    _require_free(to, None if back.left else back)
    require(not back.staked, f"{back.name} left during this round, and can take a seat once it is over.")
    return HandedOver(seat.id, to, back.id)


def _new_player(ledger: Ledger) -> int:
    require(len(ledger.seats) < MOST_NAMES, f"This game has seen {MOST_NAMES} players: start anew.")
    return len(ledger.seats)


def _present(ledger: Ledger, name: str) -> int:
    seat = ledger.find(name)
    require(not seat.left, f"{seat.name} has left the table.")
    return seat.id


def _require_free(name: str, holder: Seat | None) -> None:
    if holder:
        raise Refused(f"{name} is the same name as {holder.name}, who already has a seat.")
