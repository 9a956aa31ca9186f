"""People: the identities to which rounds, debts, payments and phones belong. A name is a label on one.

The log, the totals and the phones hold ids, and never change when a name does. Merging only points one id at
another, so it can be taken back: `merged_into` is the entry that it was pointed at, and `same_as` the last of
that chain, which is the person.
"""

import itertools
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.games.core.names import is_placeholder, name_key
from companion.store.database import Database
from companion.store.schema import Damaged

CHARACTER = "Character "  # how a character's id begins; no person's can, since theirs are in lower case
_WITH_THOSE_MERGED_IN = """
    WITH RECURSIVE merged(id) AS (
        SELECT ?1 UNION SELECT people.id FROM people JOIN merged ON merged_into = merged.id
    )
    SELECT id FROM merged
"""


@dataclass(frozen=True)
class Person:
    """Someone whom the box knows. The `id` is opaque, and stays when the name changes."""

    id: str
    name: str

    @property
    def is_character(self) -> bool:
        return self.id.startswith(CHARACTER)

    @property
    def label(self) -> str:
        """The name, for a list that may have both people and characters."""
        return f"{self.name} (character)" if self.is_character else self.name


class People:
    """Finds people by id or name, following merges. Writes are within the caller's transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._move: int | None = None

    def get(self, person: str) -> Person:
        found = self._find("id", person)
        if found is None:
            raise Damaged(f"the person {person!a} is missing")
        return found

    def exists(self, person: str) -> bool:
        return self._find("id", person) is not None

    def named(self, name: str) -> Person | None:
        """Whoever goes by this name, or went by it before a merge."""
        return self._find("key", name_key(name))

    def merged_into(self, person: str) -> list[Person]:
        """The entries that turned out to be this person, under the names that they had."""
        rows = self._db.run("SELECT id, name FROM people WHERE same_as = ?1 AND id != ?1", person)
        return [Person(*row) for row in rows]

    def first_seated(self, person: str) -> tuple[int | None, int | None]:
        """The night and the game in which they first had a seat."""
        row = self._db.one("SELECT min(first_night), min(first_game) FROM people WHERE same_as = ?", person)
        return row[0], row[1]

    def has_history(self, person: str) -> bool:
        """Whether any finished round, debt or payment is theirs."""
        theirs = "(SELECT id FROM people WHERE same_as = ?1)"
        totals = f"SELECT 1 FROM tallies WHERE book <= 0 AND person IN {theirs}"
        payments = f"SELECT 1 FROM payments WHERE payer IN {theirs} OR payee IN {theirs}"
        return self._db.one(f"{totals} UNION ALL {payments} LIMIT 1", person) is not None

    def labels(self, people: Iterable[str]) -> dict[str, str]:
        """Names by id, for one list. Namesakes, such as two nights' "Seat 1", get the date of their first."""
        names = {person: self.get(person).label for person in sorted(set(people))}
        uses, labels = Counter(map(name_key, names.values())), dict[str, str]()
        taken: set[str] = set()
        for person, name in names.items():
            if uses[name_key(name)] > 1:
                row = self._db.one("SELECT date FROM nights WHERE id = ?", self.first_seated(person)[0])
                date = row[0] if row and row[0] else "undated"
                tries = (
                    f"{name} ({date})" if n == 1 else f"{name} ({date}, {n})" for n in itertools.count(1)
                )
                name = next(label for label in tries if label not in taken)
                taken.add(name)
            labels[person] = name
        return labels

    def add(self, name: str) -> Person:
        """A new person, under a name that nobody has."""
        key = name_key(name)
        namesakes = self._db.one("SELECT count(*) FROM people WHERE id BETWEEN ?1 AND ?1 || ' ~'", key)[0]
        ids = (f"{key} {n + 1}" if n else key for n in itertools.count(namesakes))
        person = Person(next(each for each in ids if each and not self.exists(each)), name)
        self._db.run("INSERT INTO people VALUES (?1, ?2, ?3, ?1, NULL, NULL, ?1)", person.id, name, key)
        return person

    def character(self, name: str) -> Person:
        """The character of this name. No name finds it, so a person may be called the same."""
        person = Person(CHARACTER + name_key(name), name)
        if not self.exists(person.id):
            self._db.run("INSERT INTO people VALUES (?1, ?2, NULL, ?1, NULL, NULL, ?1)", person.id, name)
        return person

    def note_seated(self, person: str, night: int, game: int) -> None:
        sql = "UPDATE people SET first_night = ?, first_game = ? WHERE id = ? AND first_game IS NULL"
        self._db.run(sql, night, game, person)

    def respell(self, person: str, name: str) -> None:
        """Their old name is free again. The new one is taken from any entry that has it."""
        self.free_name(name, but=person)
        self._change(person, name=name, key=name_key(name))

    def free_name(self, name: str, but: str = "") -> None:
        """Whoever has this name keeps it as a label, but is no longer found by it."""
        for (person,) in self._db.run("SELECT id FROM people WHERE key = ? AND id != ?", name_key(name), but):
            self._change(person, key=None)

    def merge(self, person: str, into: str, keep_name: bool) -> None:
        """With `keep_name`, the merged entry's name goes on finding the person, unless it is "Seat N"."""
        if not keep_name or is_placeholder(self.get(person).name):
            self._change(person, key=None)
        self._change(person, same_as=into)

    def separate(self, person: str) -> None:
        """Takes back a merge. What was played or paid since stays with the entry that it was merged into."""
        self._change(person, same_as=person)
        if self.named(name := self.get(person).name) is None:
            self.respell(person, name)

    def merged_by(self, person: str) -> int | None:
        """The seq of the move in force that last merged this entry, if a move did."""
        sql = (
            "SELECT max(seq) FROM people_changes WHERE person = ?1 AND json_extract(after, '$.same_as') != ?1"
        )
        seq: int | None = self._db.one(sql, person)[0]
        return seq

    @contextmanager
    def changing_for(self, move: int) -> Iterator[None]:
        """Changes within this block belong to the move with this seq, and go back when it is undone."""
        self._move = move
        try:
            yield
        finally:
            self._move = None

    def take_back(self, move: int) -> None:
        """Undoes a move's changes, except for what the host has changed again since."""
        sql = "SELECT person, before, after FROM people_changes WHERE seq = ? ORDER BY rowid DESC"
        for person, *entries in self._db.run(sql, move):
            before, after = map(json.loads, entries)
            if before["same_as"] != after["same_as"] and self.get(person) == self.get(after["same_as"]):
                was = before["same_as"]
                self._change(person, same_as=person if was == person else self.get(was).id)
            now = self._entry(person)
            if (now["name"], now["key"]) == (after["name"], after["key"]):
                self._put_name_back(person, before["name"], before["key"])
        self._db.run("DELETE FROM people_changes WHERE seq = ?", move)

    def _put_name_back(self, person: str, name: str, key: str | None) -> None:
        """If someone else has since taken the name and played under it, it goes on finding them."""
        holder = self._db.one("SELECT id, same_as FROM people WHERE key = ? AND id != ?", key, person)
        if holder and holder[1] != self.get(person).id and self.has_history(holder[1]):
            key = None
        elif holder:
            self._change(holder[0], key=None)
        self._change(person, name=name, key=key)

    def _find(self, column: str, value: str) -> Person | None:
        sql = f"SELECT id, name FROM people WHERE id = (SELECT same_as FROM people WHERE {column} = ?)"
        row = self._db.one(sql, value)
        return Person(*row) if row else None

    def _entry(self, person: str) -> dict[str, str | None]:
        row = self._db.one("SELECT name, key, merged_into FROM people WHERE id = ?", person)
        return dict(zip(("name", "key", "same_as"), row, strict=True))

    def _change(self, person: str, **changes: str | None) -> None:
        before = self._entry(person)
        after = before | changes
        sql = "UPDATE people SET name = ?, key = ?, merged_into = ? WHERE id = ?"
        self._db.run(sql, *after.values(), person)
        if (into := changes.get("same_as")) is not None:
            root = person if into == person else self.get(into).id
            self._db.run(
                f"UPDATE people SET same_as = ?2 WHERE id IN ({_WITH_THOSE_MERGED_IN})", person, root
            )
        if self._move is not None and after != before:
            change = (self._move, person, json.dumps(before), json.dumps(after))
            self._db.run("INSERT INTO people_changes VALUES (?, ?, ?, ?)", *change)
