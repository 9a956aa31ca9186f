"""The parts of the store, over one database."""

from dataclasses import dataclass
from pathlib import Path

from companion.store.database import Database
from companion.store.evidence import Pictures, Readings
from companion.store.log import Log
from companion.store.people import People
from companion.store.tab import Tab
from companion.store.tallies import Tallies
from companion.store.units import Units

LIVE = "tavern.db"
COPY = "tavern.copy.db"
NIGHTS_ENDED = "nights_ended"  # the setting that holds the id of the last night that is over

# Asking for a finished round first spares nearly every night the search through its moves.
_HAS_MOVES = """(
    EXISTS (SELECT 1 FROM tallies WHERE book = nights.id)
    OR (SELECT count(*) > 2 * count(undoes) FROM log WHERE night = nights.id)
)"""


@dataclass(frozen=True)
class Night:
    """One evening of play."""

    id: int
    date: str | None  # None while no clock that can be trusted has told it


class Store:
    """All that the box keeps. Any thread may read it, and only the table's writer changes it."""

    def __init__(self, folder: Path, db: Database) -> None:
        self.folder = folder
        self.db = db
        self.log = Log(db)
        self.people = People(db)
        self.tallies = Tallies(db)
        self.units = Units(db)
        self.tab = Tab(db, self.tallies, self.people, self.units)
        self.readings = Readings(db)
        self.pictures = Pictures(folder / "evidence")

    def nights(self, before: int | None = None, most: int = -1) -> list[Night]:
        """Newest first, leaving out any whose moves were all taken back."""
        sql = f"SELECT id, date FROM nights WHERE id < ? AND {_HAS_MOVES} ORDER BY id DESC LIMIT ?"
        return [Night(*row) for row in self.db.run(sql, before or 2**62, most)]

    def night(self, night: int) -> Night | None:
        row = self.db.one("SELECT id, date FROM nights WHERE id = ?", night)
        return Night(*row) if row else None

    def open_night(self) -> int | None:
        """The latest night, unless it was ended."""
        sql = "SELECT max(id) FROM nights WHERE id > ?"
        night: int | None = self.db.one(sql, self.db.setting(NIGHTS_ENDED, 0))[0]
        return night

    def end_night(self) -> None:
        """Within a transaction."""
        if night := self.open_night():
            self.db.put_setting(NIGHTS_ENDED, night)

    def begin_night(self, date: str | None) -> int:
        """Within a transaction."""
        self.end_night()
        night: int = self.db.one("INSERT INTO nights (date) VALUES (?) RETURNING id", date)[0]
        return night

    def date_night(self, night: int, date: str) -> None:
        with self.db.transaction():
            self.db.run("UPDATE nights SET date = ? WHERE id = ?", date, night)

    def delete_night(self, night: int) -> None:
        """Its moves, pictures and share of the all-time table go. What is owed stays on the tab."""
        with self.db.transaction():
            seq, head = self.log.position()
            moves = {seq for (seq,) in self.db.run("SELECT seq FROM log WHERE night = ?", night)}
            self.log.move_to(seq + 1, None if head in moves else head)
            self.db.run(
                "DELETE FROM people_changes WHERE seq IN (SELECT seq FROM log WHERE night = ?)", night
            )
            self.db.run("DELETE FROM readings WHERE night = ?", night)
            self.db.run("DELETE FROM log WHERE night = ?", night)
            self.db.run("DELETE FROM nights WHERE id = ?", night)
            self.tallies.forget(night)
        self.pictures.remove_those_of(moves)
