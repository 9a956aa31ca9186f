import io
import sqlite3
import zipfile
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.chronicle.export import as_json
from companion.games.core.errors import Malformed, Refused
from companion.store.backup import read_backup, write_backup
from companion.store.evidence import Pictures
from companion.store.recovery import NOTICE
from companion.store.restoring import BEFORE_RESTORE
from companion.store.store import LIVE
from companion.table.game_defaults import usual_start
from tests.chronicle.books import phone_of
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
    cookie = bench.table.enter(bench.table.entrance.host_link, "", "a")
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


@pytest.mark.parametrize("folder", ["", "tavern-2027-01-15/", "Backups\\tavern (1)\\"])
def test_a_backup_that_a_desktop_has_zipped_again_restores(original, bench, folder):
    source, packed = zipfile.ZipFile(original.zipped), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for litter in ("evidence/", ".DS_Store", "evidence/Thumbs.db", "desktop.ini"):
            archive.writestr(folder + litter, "")
        for name in source.namelist():
            archive.writestr(folder + name, source.read(name))
            archive.writestr(f"__MACOSX/{folder}._{name.rpartition('/')[2]}", "resource fork")
    assert list(as_json(restored(bench, packed.getvalue()).store)) == list(as_json(original.store))
    assert len(bench.store.pictures.all()) == 2


def test_restoring_its_own_backup_keeps_every_picture_and_the_cap_holds_afterwards(bench):
    bench.store.pictures = Pictures(bench.folder / "evidence", most_verdicts=40)
    for seq in range(30):
        bench.store.pictures.save(seq, b"marked", b"plain")
    write_backup(bench.store, packed := io.BytesIO())
    bench.store.pictures.save(30, b"since", b"plain")
    before = bench.store.pictures.all()
    assert (len(before), restored(bench, packed.getvalue()).store.pictures.all()) == (62, before)
    for seq in range(31, 41):
        bench.store.pictures.save(seq, b"marked", b"plain")
    assert (len(bench.store.pictures.all()), before[0].exists(), before[2].exists()) == (80, False, True)


def test_what_belongs_to_this_box_stays_and_the_rest_applies_at_once(bench, tmp_path):
    with closing(Bench(tmp_path / "other")) as other:
        other.start(players="Ada Bram", unit="ale").win("Ada").table.change_setting("aim", {"mains": 60})
        other.table.lock(True)
        write_backup(other.store, packed := io.BytesIO())
    bench.table.change_setting("aim", {"mains": 50})
    phone = phone_of(bench.start(players="Cora Bram").do("end"), "Bram")
    restored(bench, packed.getvalue())
    assert (phone().player(bench.table.snapshot.state), bench["winner"]) == (1, "Ada")
    assert usual_start(bench.store, "dishonest_dice", None).wager.unit == "ale"
    assert (bench.restart().table.setting("aim"), bench.table.entrance.locked) == ({"mains": 50}, False)
    assert "restored: 1 night, 0 payments and 0 pictures" in bench.table.setting(NOTICE)


def test_a_restore_that_is_refused_leaves_the_pictures_alone(original, bench):
    with pytest.raises(Refused, match="in play"):
        restored(bench.start(), original.zipped.getvalue())
    assert (bench.store.pictures.all(), (bench.folder / BEFORE_RESTORE).exists()) == ([], False)
