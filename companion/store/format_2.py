"""What format 2 meant, and how that is said in format 3.

Format 2 had no seals, so a wrong total could go unseen, and it kept "drink" and "drinks" apart.
"""

import json
from collections.abc import Iterator

from companion.games import sitting
from companion.games.core.amounts import unit_key
from companion.games.core.protocol import State
from companion.store.database import Database
from companion.store.log import Log, in_force
from companion.store.tallies import TAB, Tallies, results_of


def count_again(db: Database) -> None:
    """Within the upgrade's transaction. The tab outlives its nights, so each person's rows in it stay."""
    db.run("DELETE FROM tallies WHERE book != ?", TAB)
    for (night,) in db.run("SELECT id FROM nights"):
        for states in _rounds(db, night):
            Tallies(db).follow(night, [], results_of(states), with_the_tab=False)
    for key, value in db.run("DELETE FROM settings WHERE key GLOB 'plan.*' RETURNING key, value"):
        since, dues = json.loads(value)  # where two units become one, a plan that no longer settles it lapses
        unit = unit_key(key.removeprefix("plan."))
        db.run("INSERT OR REPLACE INTO plans VALUES (?, ?, ?)", unit, since, json.dumps(dues))


def _rounds(db: Database, night: int) -> Iterator[list[State]]:
    """The state after each move, a round at a time."""
    states: list[State] = []
    for row in in_force(Log(db).of_night(night)):
        if row.opens:
            yield states
            states = []
        states.append(sitting.apply(states[-1] if states else None, row.events))
    yield states
