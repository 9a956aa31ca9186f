"""Plays on a real file system that fills up, and then on one that is read-only.

Run it in a mount namespace of its own: `unshare --mount --map-root-user ./run bench full_disk`.
"""

import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.served import Served, served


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


def on_a_read_only_disk(disk: Path) -> None:
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    with served("demo", data=disk / "data") as table:
        assert table.view["phase"] == "turn"
        refused(table, "look", "disk is read-only")


def main() -> None:
    with TemporaryDirectory() as disk:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], check=True)
        try:
            on_a_full_disk(Path(disk))
            on_a_read_only_disk(Path(disk))
        finally:
            subprocess.run(["umount", disk], check=True)
    print("The bell rang, nothing changed, and the game was there after each restart.")


if __name__ == "__main__":
    main()
