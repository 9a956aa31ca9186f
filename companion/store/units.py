"""Units: what is wagered. One unit may have many spellings, and the host may say that two units are one.

Totals and payments keep the spelling that they were booked under, so a merge can be taken back.
"""

from collections.abc import Iterable
from typing import NamedTuple

from companion.games.core.amounts import unit_key
from companion.games.core.errors import require
from companion.store.database import Database


class UnitMerge(NamedTuple):
    """A unit that counts as another."""

    unit: str
    into: str


class Units:
    """Finds which spellings are one unit. Writes are within the caller's transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def key(self, unit: str) -> str:
        """What all spellings of this unit have in common, with those of any that is merged with it."""
        return unit_key(self._counts_as(unit))

    def names(self, spellings: Iterable[str]) -> dict[str, str]:
        """For each spelling, the one name of its unit. It is the first of the longest: mostly a plural."""
        names = {spelling: self._counts_as(spelling) for spelling in dict.fromkeys(spellings)}
        longest: dict[str, str] = {}
        for name in sorted(names.values(), key=len, reverse=True):
            longest.setdefault(unit_key(name), name)
        return {spelling: longest[unit_key(name)] for spelling, name in names.items()}

    def in_use(self) -> list[str]:
        """The name of each unit that anyone is up or down in."""
        rows = self._db.run("SELECT DISTINCT label FROM tallies WHERE unit != ''")
        return sorted(set(self.names(label for (label,) in rows).values()), key=unit_key)

    def merges(self) -> list[UnitMerge]:
        return [UnitMerge(*row) for row in self._db.run("SELECT name, counts_as FROM unit_merges")]

    def merge(self, unit: str, into: str) -> None:
        """One of `unit` counts as one of `into` from now on, and on every night. Raises Refused."""
        require(self.key(unit) != self.key(into), f"{unit} and {into} are one unit already.")
        self._db.run("INSERT INTO unit_merges VALUES (?, ?, ?)", self.key(unit), self._counts_as(unit), into)

    def separate(self, unit: str) -> None:
        """Takes back a merge. A payment stays in the unit that it was booked under. Raises Refused."""
        gone = self._db.run("DELETE FROM unit_merges WHERE key = ? RETURNING key", unit_key(unit))
        require(gone, "Those two are already apart.")

    def _counts_as(self, unit: str) -> str:
        merged = dict(self._db.run("SELECT key, counts_as FROM unit_merges"))
        while into := merged.pop(unit_key(unit), None):
            unit = into
        return unit
