import errno
import io
import os
import tempfile
import zipfile

from companion.store.store import LIVE


def test_an_uploaded_backup_is_kept_in_the_data_folder_and_never_in_tmp(blind, monkeypatch):
    packed, folders, real = io.BytesIO(blind.get("/host/backup.zip").data), [], tempfile.TemporaryFile
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr("holiday.mov", os.urandom(2_000_000))
    monkeypatch.setattr(
        tempfile, "TemporaryFile", lambda *a, **k: folders.append(k.get("dir")) or real(*a, **k)
    )
    assert "restored" in blind.post("/host/restore", packed.getvalue()).accepted()["done"]
    assert folders == [blind.data]


def test_an_upload_that_finds_no_room_is_told_so(blind, monkeypatch):
    class FullFile(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: FullFile())
    answer = blind.post("/host/restore", bytes(100_000))
    assert (answer.status, "disk is full" in answer.json["error"]) == (503, True)


def test_a_bad_backup_is_refused_in_plain_words(blind):
    data = bytearray(blind.get("/host/backup.zip").data)
    data[200] ^= 0xFF
    for body in (bytes(data), b""):
        assert "not a whole zip file" in blind.post("/host/restore", body).json["error"]


def test_a_damaged_store_gives_no_backup_and_a_deleted_one_takes_no_move(blind):
    blind.start()
    blind.do("call", said="53")
    blind.parts.store.db.run("UPDATE log SET body = replace(body, '53', '63') WHERE seq = 2")
    refusal = blind.get("/host/backup.zip")
    assert (refusal.status, "move 2 is garbled" in refusal.json["error"]) == (409, True)
    (blind.data / LIVE).unlink()
    assert [blind.send("fold", id="once").status for _ in range(2)] == [503, 503]
    assert blind.get("/").status == 200


def test_the_pages_link_gives_the_csv_with_every_column(blind):
    assert 'href="/chronicle/nights.csv"' in blind.get("/chronicle").text
    assert '"on_tab","game_number","person"' in blind.get("/chronicle/nights.csv").text
