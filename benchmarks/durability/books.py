"""What the durability benchmarks compare: a store's books, and a store of format 1 to upgrade."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from companion.chronicle.export import as_json
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import standings
from companion.store.store import Store
from companion.store.tallies import ALL_TIME

FORMAT_1 = Path(__file__).parent.parent.parent / "tests" / "release" / "format-1"


def exported(store: Store) -> Any:
    """The tab, the payments and every night."""
    return json.loads("".join(as_json(store)))


def require_totals_follow_from_the_log(store: Store) -> None:
    replayed: Counter[str] = Counter()
    for night in store.nights():
        for played in chronicle_of(store, night).rounds:
            for share in played.shares:
                replayed[share.person.id] += share.net
    kept = Counter({each.person: sum(each.nets.values()) for each in standings(store, ALL_TIME)})
    assert kept == replayed, "the totals and the log disagree"
