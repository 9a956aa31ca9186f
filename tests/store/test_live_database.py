"""A move is answered only if a restart would find it, whatever happens to the files meanwhile."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.store import recovery
from companion.store.database import NotStored
from companion.store.recovery import NOTICE
from companion.store.spare_copy import SpareCopier
from companion.store.store import COPY, LIVE
from tests.table.bench import Bench

WAL = f"{LIVE}-wal"
MISHAPS = {
    "deleted": lambda folder: (folder / LIVE).unlink(),
    "emptied": lambda folder: os.truncate(folder / LIVE, 0),
    "cut short": lambda folder: os.truncate(folder / LIVE, 8192),
    "log deleted": lambda folder: (folder / WAL).unlink(),
    "log emptied": lambda folder: os.truncate(folder / WAL, 0),
    "replaced": lambda folder: shutil.copy(folder / COPY, folder / "other").replace(folder / LIVE),
    "folder deleted": shutil.rmtree,
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_no_move_is_accepted_into_files_that_are_gone_and_the_writer_lives(bench, mishap):
    SpareCopier(bench.start().restart().store, bench.table.report).copy()
    good, view = (bench.folder / COPY).read_bytes(), bench.do("call", said="53", id="first").view
    MISHAPS[mishap](bench.folder)
    for command in ({"do": "fold"}, {"do": "fold", "id": "new"}, {"do": "call", "said": "53", "id": "first"}):
        with pytest.raises(NotStored, match="restart"):
            bench.do(**command)
    assert (bench.press("out").view, "restart" in bench["faults"]["disk"]) == (view, True)
    if mishap in ("deleted", "emptied", "cut short"):
        SpareCopier(bench.store, bench.table.report).copy()
        assert (bench.folder / COPY).read_bytes() == good
        assert (bench.restart()["phase"], "good copy" in bench.table.setting(NOTICE)) == ("calling", True)


def test_another_programs_harmless_visit_stops_nothing(bench):
    bench.start().do("fold")
    os.utime(bench.folder / LIVE, (0, 0))
    with closing(sqlite3.connect(bench.folder / LIVE)) as visitor:
        visitor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert bench.do("fold").restart().out == ["Ada", "Bram"]


@pytest.fixture(params=["full", "read-only"])
def unwritable(request, monkeypatch):
    """The errors of such a disk, which `./run bench full_disk` meets on a real one."""

    def refuse(*_):
        if request.param == "full":
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorname = "SQLITE_IOERR_SHMSIZE"
            raise error
        raise OSError(errno.EROFS, "Read-only file system")

    def begin():
        monkeypatch.setattr(recovery, "connect", refuse)
        monkeypatch.setattr(recovery.shutil, "copyfile", refuse)
        return request.param

    return begin


@pytest.mark.parametrize("stopped", ["cleanly", "by a cut"])
def test_a_table_that_starts_on_such_a_disk_shows_its_game_and_plays_on_once_it_is_well(
    bench, tmp_path, unwritable, monkeypatch, stopped
):
    view = bench.start().do("fold").view
    if stopped == "cleanly":
        bench.close()
    folder = shutil.copytree(bench.folder, tmp_path / "waiting", ignore=shutil.ignore_patterns("*-shm"))
    files, why = {path: path.read_bytes() for path in folder.iterdir()}, unwritable()
    with closing(Bench(folder)) as waiting:
        assert (waiting.view, why in waiting["faults"]["disk"]) == (view, True)
        with pytest.raises(NotStored, match=why):
            waiting.do("fold")
        assert {path: path.read_bytes() for path in folder.iterdir()} == files
        monkeypatch.undo()
        assert waiting.do("fold")["faults"] == {}
        assert (waiting.restart().out, waiting.table.setting(NOTICE)) == (["Ada", "Bram"], None)


def test_a_damaged_store_on_such_a_disk_shows_the_copy_and_is_set_aside_later(bench, unwritable, monkeypatch):
    SpareCopier(bench.start().store, bench.table.report).copy()
    bench.do("fold").close()
    (bench.folder / LIVE).write_text("ruin")
    unwritable()
    assert (bench.restart()["phase"], list(bench.folder.glob("damaged-*"))) == ("calling", [])
    monkeypatch.undo()
    assert (bench.do("fold").restart().out, (bench.folder / "damaged-1" / LIVE).read_text()) == (
        ["Ada"],
        "ruin",
    )
    assert "The last 1 move is missing" in bench.table.setting(NOTICE)
