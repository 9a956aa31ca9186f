"""Stores of earlier formats. `tests/release` holds what they must show once they are open."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.access.phones import SCRIPT
from companion.chronicle.export import as_csv
from companion.chronicle.standings import standings
from companion.store import schema
from companion.store.log import COLUMNS, checksum
from companion.store.recovery import NOTICE, open_to_read
from companion.store.store import COPY, LIVE
from companion.store.tallies import ALL_TIME, TAB
from companion.table.game_defaults import usual_start
from tests.chronicle.books import tab, table_of
from tests.table.bench import Bench

FORMAT_1 = Path(__file__).parent.parent / "release" / "format-1" / "data"
AS_IT_WAS = (FORMAT_1 / LIVE).read_bytes()
WAGER = {"amount": 5, "unit": "gold", "on_tab": True}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "old")


def test_the_file_is_kept_as_it_was_and_the_totals_match_the_log(old):
    with closing(Bench(old)) as bench:
        assert ((old / "tavern.format-1.db").read_bytes(), bench.table.setting(NOTICE)) == (AS_IT_WAS, None)
        lines = "".join(as_csv(bench.store)).splitlines()[1:]
        assert sum(standing.rounds for standing in standings(bench.store, ALL_TIME)) == len(lines)
        assert tab(bench.do("rename", player="Bram", to="Abe", act="respell"))["crowns"] == {
            "Ada": 5,
            "Abe": -5,
        }


def test_an_export_reads_it_without_changing_it(old):
    with closing(open_to_read(old).db) as db:
        assert db.one("SELECT count(*) FROM people")[0] > 2
    assert ((old / LIVE).read_bytes(), sorted(path.name for path in old.iterdir())) == (
        AS_IT_WAS,
        ["evidence", LIVE],
    )


def test_a_good_copy_of_format_1_takes_over_from_a_damaged_store(old):
    shutil.copy(old / LIVE, old / COPY)
    (old / LIVE).write_bytes(AS_IT_WAS.replace(b"twelve_coins", b"twelve_corns").replace(b"Bram", b"Brum"))
    with closing(Bench(old)) as bench:
        assert ("good copy is open" in bench.table.setting(NOTICE), bench["caller"]) == (True, "Bram")


def opened(number, *names):
    seats = [{"id": n, "name": name, "staked": True, "playing": True} for n, name in enumerate(names)]
    ledger = {"seats": seats, "wager": WAGER}
    return {"kind": "dice.opened", "round": number, "ledger": ledger, "rules": {}, "opener": 0}


def won(player):
    return {"kind": "won", "player": player}


def format_1(folder, moves, tallies, readings=()):
    """`moves` are a night, a game, and an event or the seq that is undone. `tallies` are gold on the tab."""
    folder.mkdir()
    with closing(sqlite3.connect(folder / LIVE)) as db, db:
        db.executescript(f"{schema.MIGRATIONS[0]} PRAGMA application_id = {schema.APPLICATION_ID};")
        db.execute("PRAGMA user_version = 1")
        for seq, (night, game, event) in enumerate(moves, start=1):
            undoes = event if isinstance(event, int) else None
            head = undoes - 1 if undoes else seq
            body = {"do": "move", "who": "a script", "at": 0, "events": [] if undoes else [event]}
            parent = head if undoes else None if seq == game else seq - 1
            row = (seq, night, game, parent, undoes, None, 1, json.dumps(body, separators=(",", ":")))
            db.execute("INSERT OR IGNORE INTO nights VALUES (?, '2026-01-01')", (night,))
            db.execute(
                f"INSERT INTO log ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, checksum(row))
            )
            db.execute("UPDATE position SET seq = ?, head = ?", (seq, head))
        for book, kind, name, amount in tallies:
            unit = "gold" if kind == "owed" else ""
            row = (book, kind, name.casefold(), unit, name, unit, amount)
            db.execute("INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        db.executemany("INSERT INTO readings VALUES (?, ?, ?, ?, ?, ?)", readings)
    return closing(Bench(folder))


def test_a_night_that_a_rename_had_miscounted_is_counted_again(tmp_path):
    moves = [(1, 1, opened(1, "Ada", "Bram")), (1, 1, won(0)), (2, 1, opened(2, "Ada", "Bram"))]
    moves += [(2, 1, {"kind": "renamed", "player": 0, "to": "Zed"}), (2, 1, won(1))]
    rounds = [
        (1, "Ada", 1),
        (1, "Bram", 1),
        (2, "Ada", -1),
        (2, "Zed", 2),
        (2, "Bram", 1),
        (0, "Zed", 2),
        (0, "Bram", 2),
    ]
    with format_1(tmp_path / "old", moves, [(book, "rounds", name, n) for book, name, n in rounds]) as bench:
        assert [table_of(bench, book)["Zed"] for book in (1, 2, ALL_TIME)] == [
            (1, 1, 5),
            (1, 0, -5),
            (2, 1, 0),
        ]


@pytest.mark.parametrize(
    ("second_game", "owed"),
    [(["O’Neil", "Bram"], [-10, 10]), (["O’Neil", "O'Neil"], [-5, -5, 10])],
    ids=["apart", "at one table"],
)
def test_names_that_only_keyboards_told_apart_become_one_unless_both_sat_in_one_game(
    tmp_path, second_game, owed
):
    moves = [(1, 1, opened(1, "O'Neil", "Bram")), (1, 1, won(1)), (1, 3, opened(1, *second_game))]
    debts = [(-1, "owed", "O'Neil", -5), (-1, "owed", "O’Neil", -5), (-1, "owed", "Bram", 10)]
    with format_1(tmp_path / "old", moves, debts) as bench:
        assert sorted(tab(bench)["gold"].values()) == owed
        assert bench.do("fold", player="O’Neil")["winner"] == second_game[1]


def test_a_correction_that_was_undone_no_longer_counts(tmp_path):
    verdict = {
        "kind": "dice.verdict",
        "caller": 0,
        "challenger": 1,
        "said": "53",
        "dice": [3, 5],
        "honest": True,
    }
    challenged = {"kind": "dice.challenged", "player": 1, "caller": 0, "said": "53"}
    events = [opened(1, "Ada", "Bram"), challenged, verdict, verdict | {"dice": [2, 1]}, 4]
    moves, reading = [(1, 1, event) for event in events], (2, 1, 1, "53", "21", "picture.jpg")
    with format_1(tmp_path / "old", moves, [], [reading]) as bench:
        readings = bench.store.readings
        assert (readings.score(), readings.corrections()) == ({"stood": 1, "corrected": 0, "asked": 0}, [])


def test_a_name_that_shows_nothing_still_opens_and_can_be_mended(tmp_path):
    with format_1(tmp_path / "old", [(1, 1, opened(1, "\u3164", "Ada", "Bram"))], []) as bench:
        assert usual_start(bench.store, "twelve_coins", bench.table.snapshot.state).players == ["Ada", "Bram"]
        bench.table.rename_person(bench["players"][0]["person"], "Cora", SCRIPT)
        assert bench["turn"] == "Cora"


def format_2(tmp_path, *changes):
    folder = shutil.copytree(FORMAT_1.parent.with_name("format-2") / "data", tmp_path / "two")
    shutil.copy(folder / LIVE, folder / COPY)
    with closing(sqlite3.connect(folder / LIVE)) as db, db:
        for sql in changes:
            assert db.execute(sql).rowcount
    return folder


def totals(folder, book):
    with closing(sqlite3.connect(folder / LIVE)) as db:
        sql = "SELECT kind, person, sum(amount) FROM tallies WHERE book = ? GROUP BY 1, 2"
        return db.execute(sql, [book]).fetchall()


def test_a_drink_and_drinks_that_format_2_kept_apart_are_one_and_everyone_keeps_their_total(tmp_path):
    # Mo's id is 'ines'.
    rows = "(-1, 'owed', 'ines', 'drink', 'drink', -1), (-1, 'owed', 'ada', 'drink', 'drink', 1)"
    folder = format_2(tmp_path, f"INSERT INTO tallies VALUES {rows}")
    before = totals(folder, TAB)
    with closing(Bench(folder)) as bench:
        owed = tab(bench)
        assert (list(owed), owed["drinks"]["Mo"], "Ada" in owed["drinks"]) == (
            ["crowns", "drinks", "Gold"],
            34,
            False,
        )
        assert [(due.amount, due.left) for due in bench.store.tab.plan("crown").dues] == [(7, 5)]
    assert totals(folder, TAB) == before


def test_the_totals_of_format_2_are_counted_again_from_the_log(tmp_path):
    right = totals(format_2(tmp_path / "right"), ALL_TIME)
    folder = format_2(
        tmp_path, "UPDATE tallies SET amount = amount + 64 WHERE kind = 'wins' AND person = 'ada'"
    )
    Bench(folder).close()
    assert totals(folder, ALL_TIME) == right


def test_a_debt_of_nobodys_in_format_2_is_damage_and_is_not_sealed_in(tmp_path):
    folder = format_2(tmp_path, "UPDATE tallies SET person = 'adc' WHERE book = -1 AND person = 'ada'")
    with closing(Bench(folder)) as bench:
        assert ("good copy is open" in bench.table.setting(NOTICE), tab(bench)["crowns"]["Ada"]) == (
            True,
            5,
        )
