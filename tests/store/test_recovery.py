import io
import sqlite3
from contextlib import closing
from random import Random

import pytest

from benchmarks.durability.flips import flips
from companion.access.phones import SCRIPT
from companion.chronicle.export import as_json
from companion.store.backup import write_backup
from companion.store.recovery import FOUND_DAMAGED, NOTICE, CannotOpen, open_to_read, sole_use
from companion.store.schema import Damaged
from companion.store.spare_copy import SpareCopier
from companion.store.store import COPY, LIVE
from tests.chronicle.books import pay, tab

DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "not a database": lambda data: b"Dear diary" * 999,
    "a torn page": lambda data: data[:16384] + b"\xff" * 4096 + data[20480:],
    "one digit changed": lambda data: data.replace(b'"said":"53"', b'"said":"63"'),
}


def copied_then_played_on(bench):
    view = bench.start().do("call", said="53").view
    SpareCopier(bench.store, bench.table.report).copy()
    bench.do("fold").do("fold").close()
    return view


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_set_aside_and_the_copy_opens_and_the_host_is_told(bench, damage):
    copied = copied_then_played_on(bench)
    damaged = DAMAGE[damage]((bench.folder / LIVE).read_bytes())
    (bench.folder / LIVE).write_bytes(damaged)
    assert bench.restart().view | {"seq": copied["seq"]} == copied
    assert bench["seq"] > copied["seq"] + 2
    assert (bench.folder / "damaged-1" / LIVE).read_bytes() == damaged
    assert "The last 2 moves are missing" in bench.store.db.setting(NOTICE)
    assert bench.do("fold").restart().out == ["Bram"]


def test_with_the_copy_damaged_too_both_are_kept_and_the_table_starts_afresh(bench):
    copied_then_played_on(bench)
    for round_ in (1, 2):
        for name in (LIVE, COPY):
            (bench.folder / name).write_text(f"ruin {round_}")
        assert bench.restart()["game"] is None
        assert "no good copy" in bench.store.db.setting(NOTICE)
        bench.close()
    assert [path.read_text() for path in sorted(bench.folder.glob("damaged-*/*.db"))] == ["ruin 1"] * 2 + [
        "ruin 2"
    ] * 2


def test_a_lost_write_ahead_log_is_noticed(bench):
    bench.start().restart()
    before = (bench.folder / LIVE).read_bytes()
    bench.do("fold").close()
    (bench.folder / LIVE).write_bytes(before)
    assert bench.restart().store.db.setting(NOTICE).startswith("The last 1 move is missing")


def test_damage_deep_in_a_large_store_is_found_by_the_copier_and_never_reaches_the_copy(bench, monkeypatch):
    monkeypatch.setattr("companion.store.recovery.CHECKED_AT_START", 0)
    copied_then_played_on(bench)
    good = (bench.folder / COPY).read_bytes()
    with closing(sqlite3.connect(bench.folder / LIVE)) as connection:
        page = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'readings'").fetchone()[0]
    with (bench.folder / LIVE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    SpareCopier(bench.restart().store, bench.table.report).copy()
    bench.table.catch_up()
    assert ("damaged" in bench["faults"]["copy"], (bench.folder / COPY).read_bytes()) == (True, good)
    assert "last good copy" in bench.restart().store.db.setting(NOTICE)


def test_a_store_from_a_newer_release_is_left_alone(bench):
    bench.start().store.db.run("PRAGMA user_version = 99")
    bench.close()
    before = (bench.folder / LIVE).read_bytes()
    with pytest.raises(CannotOpen, match="newer release"):
        bench.restart()
    assert (bench.folder / LIVE).read_bytes() == before


def test_two_tables_cannot_share_a_folder(tmp_path):
    with sole_use(tmp_path), pytest.raises(CannotOpen, match="Another table"), sole_use(tmp_path):
        pass


def test_every_commit_is_synced(bench):
    assert (bench.store.db.one("PRAGMA journal_mode"), bench.store.db.one("PRAGMA synchronous")) == (
        ("wal",),
        (2,),
    )


def garble_an_earlier_round(bench):
    bench.start().do("call", said="53").win("Ada").do("next_round")
    SpareCopier(bench.store, bench.table.report).copy()
    bench.close()
    data = (bench.folder / LIVE).read_bytes()
    (bench.folder / LIVE).write_bytes(data.replace(b'"said":"53"', b'"said":"63"'))
    return (bench.folder / COPY).read_bytes()


def test_one_byte_changed_in_an_earlier_round_opens_the_good_copy(bench):
    garble_an_earlier_round(bench)
    assert "move 2 is garbled" in bench.restart().table.setting(NOTICE)
    assert "five-three" in "".join(as_json(bench.store))


def test_in_a_large_store_it_reaches_neither_the_copy_nor_a_backup(bench, monkeypatch):
    monkeypatch.setattr("companion.store.recovery.CHECKED_AT_START", 0)
    good = garble_an_earlier_round(bench)
    SpareCopier(bench.restart().store, bench.table.report).copy()
    with pytest.raises(Damaged, match="move 2 is garbled"):
        write_backup(bench.store, io.BytesIO())
    assert (bench.folder / COPY).read_bytes() == good
    assert "move 2 is garbled" in bench.restart().table.setting(NOTICE)


def test_a_changed_total_is_damage_too(bench):
    SpareCopier(bench.start(on_tab=True).win("Ada").store, bench.table.report).copy()
    bench.store.db.run("UPDATE tallies SET amount = 16 WHERE book = -1 AND amount = 15")
    assert "do not cancel" in bench.restart().table.setting(NOTICE)


def test_a_store_that_was_only_suspected_is_kept(bench):
    bench.start().close()
    (bench.folder / FOUND_DAMAGED).touch()
    assert (bench.restart().table.setting(NOTICE), (bench.folder / FOUND_DAMAGED).exists()) == (None, False)


def test_flipped_bits_are_harmless_or_found(tmp_path):
    outcomes = flips(16, Random(1), tmp_path)
    assert set(outcomes) == {"harmless", "found at the start", "found by the copier"}


def changed_from_outside(bench, sql):
    bench.close()
    with closing(sqlite3.connect(bench.folder / LIVE)) as connection, connection:
        assert connection.execute(sql).rowcount


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE tallies SET person = 'bral' WHERE book = -1 AND person = 'bram'",
        "UPDATE tallies SET amount = 3 WHERE kind = 'rounds'",
        "UPDATE people SET name = 'Bran' WHERE id = 'bram'",
        "UPDATE payments SET amount = 3",
        "UPDATE position SET head = head - 1",
        "UPDATE seals SET changes = changes + 8 WHERE name = 'payments'",
    ],
)
def test_damage_to_the_books_is_found_at_the_start_of_a_large_store_too(bench, monkeypatch, sql):
    monkeypatch.setattr("companion.store.recovery.CHECKED_AT_START", 0)
    whole = tab(pay(bench.start(on_tab=True).win("Ada"), "Bram", "Ada", 2))
    SpareCopier(bench.store, bench.table.report).copy()
    changed_from_outside(bench, sql)
    assert ("is garbled" in bench.restart().table.setting(NOTICE), tab(bench)) == (True, whole)


def test_an_export_refuses_a_damaged_store(bench):
    changed_from_outside(
        bench.start(on_tab=True).win("Ada"), "UPDATE people SET name = 'Bran' WHERE id = 'bram'"
    )
    with pytest.raises(CannotOpen, match="garbled in people's names"):
        open_to_read(bench.folder)


@pytest.mark.parametrize("index", ["log_by_night", "sqlite_autoindex_people_1"])
def test_a_large_store_shows_nothing_by_an_index_that_has_lost_a_row(bench, monkeypatch, index):
    monkeypatch.setattr("companion.store.recovery.CHECKED_AT_START", 0)
    SpareCopier(bench.start(on_tab=True).win("Ada").store, bench.table.report).copy()
    (page,) = bench.store.db.one("SELECT rootpage FROM sqlite_master WHERE name = ?", index)
    bench.close()
    data = bytearray((bench.folder / LIVE).read_bytes())
    data[(page - 1) * 4096 + 4] -= 1  # the page's count of rows
    (bench.folder / LIVE).write_bytes(data)
    if index == "log_by_night":
        with pytest.raises(Damaged, match="night 1's moves"):
            bench.restart().store.log.of_night(1)
    else:
        assert "people's names" in bench.restart().table.setting(NOTICE)


def test_writing_over_a_damaged_row_does_not_make_it_look_whole(bench):
    bench.start().win("Ada")
    with closing(sqlite3.connect(bench.folder / LIVE)) as connection, connection:
        connection.execute("UPDATE tallies SET amount = 9 WHERE kind = 'rounds'")
    bench.store.db.run("UPDATE tallies SET amount = amount + 1 WHERE kind = 'rounds'")
    with pytest.raises(Damaged, match="the totals"):
        write_backup(bench.store, io.BytesIO())


@pytest.mark.parametrize("emptied", [False, True])
def test_a_lost_payment_and_a_lost_name_are_told_of_once(bench, emptied):
    SpareCopier(bench.start(on_tab=True).win("Ada").do("end").store, bench.table.report).copy()
    bench.close()
    before = (bench.folder / LIVE).read_bytes()
    pay(bench.restart(), "Bram", "Ada", 5).table.rename_person("cora", "Kora", SCRIPT)
    bench.close()
    (bench.folder / LIVE).write_bytes(b"" if emptied else before)
    notice = bench.restart().table.setting(NOTICE)
    assert ("last 1 payment" in notice, "people's names" in notice, "move" in notice) == (True, True, False)
    bench.table.change_setting(NOTICE, None)
    assert bench.restart().table.setting(NOTICE) is None


def test_a_store_that_lacks_a_payment_which_its_copy_has_gives_way_to_it(bench):
    bench.start(on_tab=True).win("Ada").close()
    before = (bench.folder / LIVE).read_bytes()
    paid = tab(pay(bench.restart(), "Bram", "Ada", 5))
    SpareCopier(bench.store, bench.table.report).copy()
    bench.close()
    (bench.folder / LIVE).write_bytes(before)
    assert tab(bench.restart()) == paid
