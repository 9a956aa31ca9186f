import io
import sqlite3
import zipfile
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.chronicle.export import as_json
from companion.games.core.errors import Malformed
from companion.store.backup import read_backup, write_backup
from companion.store.restoring import BEFORE_RESTORE
from companion.store.store import LIVE
from tests.table.bench import Bench


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("original"))
    bench.start(players="Ada Bram", on_tab=True).do("call", said="53").do("challenge").camera.see(5, 2)
    bench.zipped = io.BytesIO()
    write_backup(bench.store, bench.zipped)
    yield bench
    bench.close()


def restored(bench, data):
    with read_backup(io.BytesIO(data), bench.folder) as backup:
        bench.table.restore(backup)
    return bench


def zipped(name, data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


def altered(original, tmp_path, sql):
    path = tmp_path / "altered.db"
    path.write_bytes(zipfile.ZipFile(original.zipped).read(LIVE))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)
    return zipped(LIVE, path.read_bytes())


def test_everything_comes_back_on_another_box_which_keeps_its_own_phones(original, bench):
    cookie = bench.table.enter(bench.phones.host_link, "", "a")
    seq = bench.start().do("fold").do("fold").do("fold").do("end")["seq"]
    restored(bench, original.zipped.getvalue()).restart()
    assert bench.view == original.view | {"seq": seq + 1}
    assert list(as_json(bench.store)) == list(as_json(original.store))
    assert bench.store.pictures.path(bench["evidence"]["picture"]).read_bytes() == b"marked"
    assert (bench.phones.phone(cookie).role, (bench.folder / BEFORE_RESTORE).exists()) == ("host", True)
    assert bench.do("undo")["phase"] == "revealing"


@pytest.mark.parametrize(("spoil", "why"), [
    ("PRAGMA user_version = 99", "newer release"),
    ("PRAGMA application_id = 7", "not a Tavern Companion store"),
    ("DELETE FROM log WHERE seq = 2", "move 2 is missing"),
    ("UPDATE log SET body = replace(body, 'Ada', 'Eve')", "garbled"),
    ("UPDATE settings SET value = '{'", "settings"),
    ("CREATE TRIGGER t AFTER INSERT ON log BEGIN SELECT 1; END", "tables"),
    (b"", "no backup"), (zipped("../notes.txt", "hello"), "notes.txt"), (zipped(LIVE, "hello"), "damaged"),
    (zipped(LIVE, bytes(30_000_000)), "far more"),
], ids=lambda value: value if isinstance(value, str) else "zip")  # fmt: skip
def test_a_bad_backup_is_refused_and_changes_nothing(original, bench, tmp_path, spoil, why):
    before, files = list(as_json(bench.start().store)), sorted(bench.folder.iterdir())
    with pytest.raises(Malformed, match=why):
        restored(bench, altered(original, tmp_path, spoil) if isinstance(spoil, str) else spoil)
    assert (list(as_json(bench.store)), sorted(bench.folder.iterdir())) == (before, files)


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.binary(max_size=6), st.booleans(), st.booleans())
def test_junk_in_a_backup_is_refused_or_does_no_harm(original, where, junk, cut, inside):
    data = zipfile.ZipFile(original.zipped).read(LIVE) if inside else original.zipped.getvalue()
    where %= len(data)
    data = data[:where] + junk + (b"" if cut else data[where + len(junk) :])
    try:
        with read_backup(io.BytesIO(zipped(LIVE, data) if inside else data), original.folder) as backup:
            assert backup.store.log.of_night(1) == original.store.log.of_night(1)
    except Malformed as refusal:
        assert str(refusal).startswith("That backup")
