"""The nights as JSON or CSV, a night at a time so that memory stays flat."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import IO, Any

from companion.chronicle.night import Chronicle, RoundPlayed, chronicle_of
from companion.chronicle.standings import purses
from companion.store.evidence import plain_name
from companion.store.store import Store

EXPORT_VERSION = 1
COLUMNS = (
    "night",
    "date",
    "game",
    "round",
    "player",
    "won",
    "net",
    "unit",
    "on_tab",
    "game_number",
    "person",
)


def as_json(store: Store) -> Iterator[str]:
    tab = [asdict(purse) for purse in purses(store)]
    payments = [asdict(paid) for paid in reversed(store.tab.payments())]
    yield json.dumps({"version": EXPORT_VERSION, "tab": tab, "payments": payments})[:-1] + ', "nights": ['
    for index, chronicle in enumerate(_chronicles(store)):
        night = asdict(chronicle.night) | {"rounds": [_round(played) for played in chronicle.rounds]}
        yield (",\n" if index else "\n") + json.dumps(night)
    yield "\n]}\n"


def as_csv(store: Store) -> Iterator[str]:
    """A line for each player of each won round. The mark in front tells spreadsheets that it is UTF-8."""
    yield "\ufeff" + _lines([COLUMNS])
    for chronicle in _chronicles(store):
        yield _lines(line for played in chronicle.rounds for line in _results(chronicle, played))


FORMATS: dict[str, Callable[[Store], Iterator[str]]] = {"json": as_json, "csv": as_csv}


def write_corrections(store: Store, to: IO[bytes]) -> None:
    """A zip of the unmarked crops that people overruled, with `labels.jsonl` giving the table's faces."""
    labels = []
    with zipfile.ZipFile(to, "w", strict_timestamps=False) as archive:
        for seen in store.readings.corrections():
            if path := store.pictures.path(plain_name(seen.picture or "")):
                archive.write(path, path.name)
                faces, read = sorted(map(int, seen.settled)), sorted(map(int, seen.faces))
                labels.append({"file": path.name, "source": "table", "faces": faces, "read": read})
        archive.writestr("labels.jsonl", "".join(json.dumps(label) + "\n" for label in labels))


def as_text(typed: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe for text, never a formula, number or date."""
    plain = typed[0].isalpha() and not any(map(str.isdigit, typed)) and not set(typed) & set(";=")
    return typed if plain and typed.upper() not in ("TRUE", "FALSE") else f"'{typed}"


def _chronicles(store: Store) -> Iterator[Chronicle]:
    return (chronicle_of(store, night) for night in reversed(store.nights()))


def _round(played: RoundPlayed) -> dict[str, Any]:
    moves = [
        {"seq": e.row.seq, "do": e.row.do, "who": e.who, "words": e.words, "undone_by": e.undone_by}
        for e in played.entries
    ]
    return {
        "game": played.opening.game,
        "game_number": played.game_number,
        "round": played.opening.round,
        "wager": played.wager.model_dump(),
        "winner": played.winner,
        "players": [
            {"name": s.person.name, "net": s.net, "person": s.person.id, "character": s.person.is_character}
            for s in played.shares
        ],
        "moves": moves,
    }


def _results(chronicle: Chronicle, played: RoundPlayed) -> Iterator[tuple[object, ...]]:
    when = (chronicle.night.id, chronicle.night.date, played.opening.game, played.opening.round)
    wager = (as_text(played.wager.unit), int(played.wager.on_tab))
    for share in played.shares if played.winner is not None else ():
        outcome = (as_text(share.person.name), int(share.won), share.net)
        yield (*when, *outcome, *wager, played.game_number, as_text(share.person.id))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
