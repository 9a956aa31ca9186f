"""What format 1 meant, and how that is said in format 2.

Format 1 knew people only by name. A seat's winnings in a game went to the last name that the seat had, and
totals were kept under a key of that name. That key becomes the person's id.
"""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from companion.games.core.names import name_key
from companion.store.database import Database
from companion.store.log import COLUMNS, checksum
from companion.store.schema import Damaged

_NAMES_A_SEAT = (
    """body GLOB '*"ledger":*' OR body GLOB '*"kind":"joined"*' OR body GLOB '*"kind":"renamed"*'"""
)


def give_people_identities(db: Database) -> None:
    """Within the upgrade's transaction, in which the `old_` tables hold format 1's rows."""
    upgrade = _Upgrade(db)
    upgrade.mark_the_log()
    upgrade.move_the_totals()
    upgrade.move_the_readings()
    upgrade.add_the_people()
    db.run("INSERT INTO settings SELECT 'nights_ended', coalesce(max(id), 1) - 1 FROM nights")
    for key, value in db.run("SELECT key, value FROM settings WHERE key GLOB 'setup.*'"):
        if not name_key(json.loads(value)["wager"]["unit"]):  # a unit that shows nothing is now refused
            db.run("DELETE FROM settings WHERE key = ?", key)
    for table in ("tallies", "readings", "phones"):
        db.run(f"DROP TABLE old_{table}")


def _old_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


class _Upgrade:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._undone = {seq for (seq,) in db.run("SELECT undoes FROM log WHERE undoes IS NOT NULL")}
        self._names: dict[str, str] = {}  # by id, with the latest spelling
        self._first: dict[str, tuple[int, int]] = {}  # by id, the night and game of their first seat
        self._games: dict[str, set[int]] = defaultdict(set)

    def mark_the_log(self) -> None:
        """Writes each seat's person into the events that hold seats."""
        found = self._db.run(f"SELECT game, seq FROM log WHERE {_NAMES_A_SEAT} ORDER BY game, seq")
        for game, moves in groupby(found, key=lambda row: row[0]):
            rows = [self._db.one(f"SELECT {COLUMNS} FROM log WHERE seq = ?", seq) for _, seq in moves]
            self._mark_game(int(game), rows)

    def move_the_totals(self) -> None:
        db = self._db
        db.run("INSERT INTO tallies SELECT book, kind, person, unit, label, amount FROM old_tallies")
        for person, name in db.run("SELECT person, name FROM old_tallies ORDER BY book DESC"):
            self._names.setdefault(person, name)
        for payment, payer, payee in db.run("SELECT id, payer, payee FROM payments"):
            sql = "UPDATE payments SET payer = ?, payee = ? WHERE id = ?"
            db.run(sql, self._known(payer), self._known(payee), payment)
        for *phone, seat in db.run("SELECT id, number, role, seat FROM old_phones"):
            db.run("INSERT INTO phones VALUES (?, ?, ?, ?, 0)", *phone, seat and self._known(seat))

    def move_the_readings(self) -> None:
        """Format 1 kept a challenge's last verdict even when that was undone, so the log is asked."""
        for challenge, night, sure, seen, settled, picture in self._db.run("SELECT * FROM old_readings"):
            verdicts = [] if challenge in self._undone else list(self._verdicts(challenge, night))
            for seq, dice in verdicts or [(challenge, settled)]:
                values = (seq, challenge, night, sure, seen, dice, picture, not verdicts)
                self._db.run("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values)

    def add_the_people(self) -> None:
        """Names that only keyboards told apart become one person, unless both sat in one game."""
        by_key: dict[str, str] = {}
        for person, name in self._names.items():
            key = name_key(name)
            first = by_key.setdefault(key, person)
            same_as = person if self._games[person] & self._games[first] else first
            self._games[same_as] |= self._games[person]
            values = (
                person,
                name,
                key if first == person else None,
                same_as,
                *self._first.get(person, (0, 0)),
            )
            self._db.run("INSERT INTO people VALUES (?, ?, ?, ?, ?, ?)", *values)

    def _known(self, name: str) -> str:
        self._names.setdefault(_old_key(name), name)
        return _old_key(name)

    def _mark_game(self, game: int, rows: list[tuple[Any, ...]]) -> None:
        bodies = [_checked_body(row) for row in rows]
        last_names = {
            player: name
            for row, body in zip(rows, bodies, strict=True)
            if row[0] not in self._undone
            for player, name, _ in _seats_in(body)
        }
        for row, body in zip(rows, bodies, strict=True):
            for player, name, fields in _seats_in(body):
                last_name = last_names.get(player, name)
                fields["person"] = person = _old_key(last_name)
                self._names[person] = last_name
                self._first.setdefault(person, (row[1], game))
                self._games[person].add(game)
            values = (*row[:-2], json.dumps(body, separators=(",", ":")))
            self._db.run(
                "UPDATE log SET body = ?, crc = ? WHERE seq = ?", values[-1], checksum(values), row[0]
            )

    def _verdicts(self, challenge: int, night: int) -> Iterator[tuple[int, str]]:
        """The seq and dice of each verdict in force on a challenge: the first, and any corrections."""
        sql = "SELECT seq, body FROM log WHERE seq > ? AND +night = ? AND undoes IS NULL ORDER BY seq LIMIT 1"
        seq = challenge
        while row := self._db.one(sql, seq, night):
            seq, events = row[0], json.loads(row[1])["events"]
            for event in () if seq in self._undone else events:
                if event["kind"] in ("dice.challenged", "dice.opened", "coins.began"):
                    return
                if event["kind"] == "dice.verdict":
                    yield seq, "".join(map(str, sorted(event["dice"], reverse=True)))


def _checked_body(row: tuple[Any, ...]) -> Any:
    if row[-1] != checksum(row[:-1]):
        raise Damaged(f"move {row[0]} is garbled")
    return json.loads(row[-2])


def _seats_in(body: Any) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Each player's id and name in a move, with the JSON object that is to hold their person."""
    for event in body["events"]:
        for seat in event["ledger"]["seats"] if "ledger" in event else ():
            yield seat["id"], seat["name"], seat
        if event["kind"] in ("joined", "renamed"):
            yield event["player"], event["name" if event["kind"] == "joined" else "to"], event
