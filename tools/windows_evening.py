"""A short evening with the real command, for a system on which the tests do not run: see try_windows.sh."""

import json
import platform
import ssl
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from benchmarks.served import COMPANION, Served, served
from companion.files import home_folder
from companion.vision.pictures import jpeg
from hardware.cameras.demo import DemoCamera


def read_pictures(folder: Path) -> None:
    """The larger is unpacked by a process of its own."""
    stage = DemoCamera(Random(0))
    stage.shake((4, 2))
    stage.lift()
    for zoom in (1, 3):
        (path := folder / "Zoë's dice.jpg").write_bytes(
            jpeg(cv2.resize(stage.picture(), None, fx=zoom, fy=zoom))
        )
        reading = json.loads(subprocess.check_output([*COMPANION, "read", "--json", path]))
        assert sorted(die["face"] for die in reading["dice"]) == [2, 4], reading


def judge_by_sent_frames(table: Served) -> None:
    stage = DemoCamera(Random(0))
    stage.shake((4, 2))
    table.start(players=["Zoë", "Bram"], on_tab=True)
    steps: dict[int, Callable[[], object]] = {
        20: lambda: table.do("call", said="53"),
        30: lambda: table.do("challenge"),
        40: stage.lift,
    }
    for frame in range(400):
        table.post("/api/frame", jpeg(stage.picture())).accepted()
        steps.get(frame, lambda: None)()
        if table.view["verdict"]:
            break
        time.sleep(0.1)
    assert table.view["winner"] == "Bram", table.get("/api/status").text


def look_round(table: Served) -> None:
    for page in ("/", "/tv", "/tab", "/chronicle", "/host", "/lend", "/doctor", "/api/doctor"):
        assert table.get(page).status == 200, page
    assert "javascript" in table.get("/static/core/page.js").headers["Content-Type"]
    secure = table.get("/lend").text.partition('href="https://')[2].partition("/")[0]
    trusting = ssl.create_default_context(cafile=table.data / "https.pem")
    trusting.check_hostname = False
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trusting)
    )
    assert json.load(opener.open(f"https://{secure}/api/state")) == table.view
    table.post("/host/restore", table.get("/host/backup.zip").data).accepted()


def refuse_a_second_table(data: Path) -> None:
    words = [*COMPANION, "serve", "--host", "127.0.0.1", "--port", "0", "--data", str(data)]
    assert b"Another table" in subprocess.run(words, capture_output=True, timeout=300).stderr


def main() -> None:
    print(f"{platform.system()}, Python {platform.python_version()}, with its data in {home_folder()}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        read_pictures(folder := Path(scratch))
        print("Read two pictures.")
        with served("serve", "--camera", "phone", data=folder / "table") as table:
            judge_by_sent_frames(table)
            print("Judged a challenge by sent frames.")
            look_round(table)
            refuse_a_second_table(table.data)
            print("Served its pages, over https too, restored a backup, and kept a second table out.")
            view = table.view
        with served("demo", data=folder / "table") as table:
            assert table.view == view
            table.do("next_round")
            assert table.press("5", "3")["to_beat"] == "53"
            print("Kept the game through a kill, and took a call from the demo's buttons.")
            print("Faults:", table.get("/api/status").json["faults"])
    heard = json.loads(subprocess.check_output([*COMPANION, "hear", "--json", sys.argv[1]]))
    assert '"42"' in json.dumps(heard), heard
    print("Heard the call in a recording of forty-two.")


if __name__ == "__main__":
    main()
