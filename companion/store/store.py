"""The parts of the store, over one database."""

from dataclasses import dataclass
from pathlib import Path

from companion.store.database import Database
from companion.store.evidence import Pictures, Readings, plain_name
from companion.store.log import Log
from companion.store.tallies import Tallies

LIVE = "tavern.db"
COPY = "tavern.copy.db"


@dataclass(frozen=True)
class Night:
    id: int
    date: str | None  # None while no clock that can be trusted has told it


class Store:
    def __init__(self, folder: Path, db: Database) -> None:
        self.folder = folder
        self.db = db
        self.log = Log(db)
        self.tallies = Tallies(db)
        self.readings = Readings(db)
        self.pictures = Pictures(folder / "evidence")

    def nights(self, before: int | None = None, most: int = -1) -> list[Night]:
        """Newest first."""
        sql = "SELECT id, date FROM nights WHERE id < ? ORDER BY id DESC LIMIT ?"
        return [Night(*row) for row in self.db.run(sql, before or 2**62, most)]

    def night(self, night: int) -> Night | None:
        row = self.db.one("SELECT id, date FROM nights WHERE id = ?", night)
        return Night(*row) if row else None

    def begin_night(self, date: str | None) -> int:
        """Within a transaction."""
        night: int = self.db.one("INSERT INTO nights (date) VALUES (?) RETURNING id", date)[0]
        return night

    def date_night(self, night: int, date: str) -> None:
        with self.db.transaction():
            self.db.run("UPDATE nights SET date = ? WHERE id = ?", date, night)

    def delete_night(self, night: int) -> None:
        """Its moves, pictures and share of the all-time table go. What is owed stays on the tab."""
        with self.db.transaction():
            seq, head = self.log.position()
            in_force = self.log.get(head)
            self.log.move_to(seq + 1, None if in_force and in_force.night == night else head)
            pictures = self.db.run("DELETE FROM readings WHERE night = ? RETURNING picture", night)
            self.db.run("DELETE FROM log WHERE night = ?", night)
            self.db.run("DELETE FROM nights WHERE id = ?", night)
            self.tallies.forget(night)
        for (name,) in filter(any, pictures):
            self.pictures.remove(name)
            self.pictures.remove(plain_name(name))
