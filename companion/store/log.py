"""The event log: one row for each accepted command. Undo appends a row too."""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile
from typing import Any

from pydantic import TypeAdapter

from companion.games.core.names import STORED
from companion.games.core.protocol import Event
from companion.store.database import Database
from companion.store.schema import Damaged

ROW_VERSION = 1
COLUMNS = "seq, night, game, parent, undoes, command_id, version, body, crc"
# A night's rows from just before one seq to just after another, read without the index.
_ROUND_ABOUT = f"""
    SELECT {COLUMNS} FROM log WHERE +night = ?3 AND seq
    BETWEEN coalesce((SELECT max(seq) FROM log WHERE seq < ?1), ?1)
    AND coalesce((SELECT min(seq) FROM log WHERE seq > ?2), ?2) ORDER BY seq
"""


@dataclass(frozen=True)
class Evidence:
    """How a reveal was decided, and the name of its picture."""

    by: str
    picture: str | None = None


@dataclass(frozen=True)
class Row:
    """`game` is the seq of its `start`. `parent` is the row that it follows; for an undo, returns to."""

    seq: int
    night: int
    game: int
    parent: int | None
    do: str
    who: str
    at: float  # the best guess at the wall clock; never used for order or durations
    events: tuple[Event[Any], ...] = ()
    undoes: int | None = None
    command_id: str | None = None
    evidence: Evidence | None = None

    @property
    def opens(self) -> bool:
        return any(event.opens for event in self.events)


class Log:
    """Reads and appends rows, each with a checksum. Writes are within the caller's transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def position(self) -> tuple[int, int | None]:
        """The last seq given out, and the row that is in force."""
        row = self._db.one("SELECT seq, head FROM position")
        if row is None:
            raise Damaged("its position is missing")
        return row[0], row[1]

    def move_to(self, seq: int, head: int | None) -> None:
        self._db.run("UPDATE position SET seq = ?, head = ?", seq, head)

    def append(self, row: Row) -> None:
        fields = {"do": row.do, "who": row.who, "at": round(row.at, 1), "events": [*map(as_json, row.events)]}
        body = json.dumps(
            fields | ({"evidence": vars(row.evidence)} if row.evidence else {}), separators=(",", ":")
        )
        values = (row.seq, row.night, row.game, row.parent, row.undoes, row.command_id, ROW_VERSION, body)
        self._db.run(
            f"INSERT INTO log ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *values, checksum(values)
        )
        self.move_to(row.seq, row.seq if row.undoes is None else row.parent)

    def get(self, seq: int | None) -> Row | None:
        return next(iter(self._rows("seq = ?", seq)), None)

    def sent_as(self, command_id: str) -> Row | None:
        """The move that was sent under this id, provided that a restart would find it."""
        self._db.require_whole()
        return next(iter(self._rows("command_id = ?", command_id)), None)

    def latest(self) -> Row | None:
        """The last row that was written, which may be an undo."""
        return next(iter(self._rows("seq > ? ORDER BY seq DESC LIMIT 1", 0)), None)

    def check_every_row(self) -> None:
        """Raises Damaged. It reads a batch at a time, so that memory stays flat."""
        sql, seq = f"SELECT {COLUMNS} FROM log WHERE seq > ? ORDER BY seq LIMIT 2000", -(2**63)
        while batch := self._db.run(sql, seq):
            for values in batch:
                if values[-1] != checksum(values[:-1]):
                    raise Damaged(f"move {values[0]} is garbled")
            seq = batch[-1][0]

    def of_night(self, night: int) -> list[Row]:
        """Raises Damaged. The index has no checksum, so it is held against the rows round those it names."""
        with self._db.lock:
            listed = self._db.run("SELECT seq FROM log WHERE night = ? ORDER BY seq", night)
            found = self._db.run(_ROUND_ABOUT, *listed[0], *listed[-1], night) if listed else []
        if [values[:1] for values in found] != listed:
            raise Damaged(f"the list of night {night}'s moves is garbled")
        return [decode(values) for values in found]

    def last_rounds_of(self, night: int, most: int) -> list[Row]:
        """The moves in force among a night's last rows, from the first that opens a round."""
        rows = self._rows(f"night = ? ORDER BY seq DESC LIMIT {most:d}", night)[::-1]
        return list(dropwhile(lambda row: not row.opens, in_force(rows)))

    def round_up_to(self, head: int) -> list[Row]:
        """The rows in force from the round's opening to `head`: all that it takes to know the state."""
        rows: list[Row] = []
        seq: int | None = head
        while not (rows and rows[-1].opens):
            row = self.get(seq)
            if row is None or (row.parent or 0) >= row.seq:
                raise Damaged(f"move {seq} is missing")
            rows.append(row)
            seq = row.parent
        return rows[::-1]

    def _rows(self, where: str, value: object) -> list[Row]:
        return [decode(values) for values in self._db.run(f"SELECT {COLUMNS} FROM log WHERE {where}", value)]


def in_force(rows: list[Row]) -> list[Row]:
    """The moves of a night that were not taken back."""
    undone = {row.undoes for row in rows}
    return [row for row in rows if row.undoes is None and row.seq not in undone]


def as_json(event: Event[Any]) -> dict[str, Any]:
    return {"kind": event.kind, **_adapter(event.kind).dump_python(event, mode="json")}


@cache
def _adapter(kind: str) -> TypeAdapter[Event[Any]]:
    return TypeAdapter(Event.kinds[kind])


def checksum(values: tuple[object, ...]) -> int:
    """SQLite checks the shape of its pages, not what they say."""
    return zlib.crc32(json.dumps(values, default=repr).encode())


def decode(values: tuple[Any, ...]) -> Row:
    """The row with these values of COLUMNS. Raises Damaged."""
    seq, night, game, parent, undoes, command_id, version, body, crc = values
    try:
        if crc != checksum(values[:-1]) or version != ROW_VERSION:
            raise ValueError("checksum")
        fields = json.loads(body)
        events = tuple(
            _adapter(event.pop("kind")).validate_python(event, context=STORED) for event in fields["events"]
        )
        evidence = Evidence(**fields["evidence"]) if "evidence" in fields else None
        do, who, at = str(fields["do"]), str(fields["who"]), float(fields["at"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Damaged(f"move {seq} is garbled") from error
    return Row(seq, night, game, parent, do, who, at, events, undoes, command_id, evidence)
