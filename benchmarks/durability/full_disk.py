"""Plays on a real file system that fills up, and then on one that is read-only.

Run it in a mount namespace of its own: `unshare --mount --map-root-user ./run bench full_disk`.
"""

import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.durability.books import FORMAT_1
from benchmarks.served import Served, served
from companion.access.entrance import host_key


def fill(disk: Path) -> None:
    with suppress(OSError), (disk / "ballast").open("ab", buffering=0) as ballast:
        while ballast.write(bytes(4096)):
            pass


def refused(table: Served, do: str, cause: str) -> None:
    before, answer = table.view, table.send(do)
    assert (answer.status, table.view) == (503, before) and cause in answer.json["error"], answer.text
    assert cause in table.get("/api/status").json["faults"]["disk"]
    print(f"{do}: {answer.json['error']}")


def bell_rings(table: Served) -> bool:
    """Only the bell lights both lamps after the count-in."""
    time.sleep(max(0, table.get("/api/status").json["countdown"]["bell_at"] - time.monotonic()) + 0.3)
    return all(table.get("/api/demo/box").json["lamps"].values())


def on_a_full_disk(disk: Path) -> None:
    with served("demo", data=disk / "data") as table:
        table.start("twelve_coins")
        table.do("rob")
        fill(disk)
        assert bell_rings(table), "the bell did not ring"
        refused(table, "bell", "disk is full")
        (disk / "ballast").unlink()
        assert table.do("bell")["phase"] == "turn"
        fill(disk)
        table.process.kill()
    with served("demo", data=disk / "data") as table:
        assert table.view["phase"] == "turn"
        fill(disk)
        refused(table, "look", "disk is full")
        (disk / "ballast").unlink()


def started_on_a_full_disk(disk: Path, data: Path, do: str) -> None:
    """The store was closed cleanly, so there is not even room for the index of its write-ahead log."""
    fill(disk)
    with served("demo", "--camera", "none", data=data) as table:
        seq, nights = table.view["seq"], table.get("/chronicle/nights.json").json
        refused(table, "end", "disk is full")
        answers = [table.get("/host/backup.zip"), table.post("/host/restore", bytes(100_000))]
        assert all(each.status == 503 and "disk is full" in each.text for each in answers), answers
        (disk / "ballast").unlink()
        assert table.get("/chronicle/nights.json").json == nights
        assert table.do(do)["seq"] == seq + 1 and "disk" not in table.get("/api/status").json["faults"]
        assert "I have read this" not in table.get("/host").text, "the host was told of a loss"
    assert not list(data.glob("damaged-*")), "a healthy store was set aside"


def on_a_read_only_disk(disk: Path) -> None:
    """It was killed first, so its last move is only in the write-ahead log."""
    with served("demo", "--camera", "none", data=disk / "data") as table:
        view = table.do("look")
        table.process.kill()
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    with served("demo", "--camera", "none", data=disk / "data") as table:
        assert table.view == view
        refused(table, "look", "disk is read-only")
        subprocess.run(["mount", "-o", "remount,rw", disk], check=True)
        assert table.do("look")["seq"] == view["seq"] + 1


def format_1(disk: Path) -> Path:
    """Without its pictures, which the table would give up for room."""
    data = shutil.copytree(FORMAT_1 / "data", disk / "format-1", ignore=shutil.ignore_patterns("evidence"))
    host_key(data)
    return data


def main() -> None:
    with TemporaryDirectory() as disk:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], check=True)
        try:
            on_a_full_disk(Path(disk))
            started_on_a_full_disk(Path(disk), Path(disk, "data"), "look")
            on_a_read_only_disk(Path(disk))
            started_on_a_full_disk(Path(disk), format_1(Path(disk)), "miscall")
        finally:
            subprocess.run(["umount", disk], check=True)
    print("The bell rang, nothing changed, and play went on with no restart once the disk was well.")


if __name__ == "__main__":
    main()
