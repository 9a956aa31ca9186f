"""A program written against the first release. It may be added to, and never changed."""

import json
import stat
import time
from pathlib import Path

import pytest

from benchmarks.client import messages
from benchmarks.served import served
from companion.cli import companion
from companion.games.catalogue import GAMES
from companion.games.messages import COMMANDS
from tests.command import run
from tests.live import photo_of
from tests.release.promise import kept

HERE = Path(__file__).parent
SERVING = {"--config", "--host", "--port", "--data", "--camera"}
FLAGS = {
    "serve": SERVING,
    "demo": SERVING,
    "read": {"images", "--json", "--annotate"},
    "replay": {"file"},
    "export": {"--data", "--format"},
    "doctor": {"--config", "--data", "--port"},
}
# Added since the first release.
SERVING |= {"--microphone"}
FLAGS["read"] |= {"--models"}
FLAGS["count"] = {"images", "--json", "--annotate", "--models"}
FLAGS["hear"] = {"audio", "--json", "--config", "--game"}
FLAGS["download"] = {"names", "--config", "--models", "--quiet"}


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_every_flag_is_listed_here():
    found = {name: {each.opts[0] for each in command.params} for name, command in companion.commands.items()}
    assert found == FLAGS
    assert "version" in run("--version").stdout


def test_replay_of_every_command_and_house_rule():
    script = lines((HERE / "commands.jsonl").read_text("utf-8"))
    every = {command.do for game in GAMES.values() for command in (*game.commands, *COMMANDS)}
    assert {line["do"] for line in script} == every
    assert kept(
        lines((HERE / "views.jsonl").read_text()), lines(run("replay", HERE / "commands.jsonl").stdout)
    )


def test_read(tmp_path):
    (tmp_path / "dice.jpg").write_bytes(photo_of((5, 3)))
    done = run("read", "--json", "--annotate", tmp_path / "out", tmp_path / "gone.jpg", tmp_path / "dice.jpg")
    failed, read = lines(done.stdout)
    assert (done.returncode, set(failed), read["sure"], read["ms"] > 0) == (1, {"file", "error"}, True, True)
    assert sorted(die["face"] for die in read["dice"]) == [3, 5]
    assert all(0 < die["confidence"] <= 1 and len(die["box"]) == 4 for die in read["dice"])
    assert (tmp_path / "out" / "dice.read.jpg").read_bytes().startswith(b"\xff\xd8")


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_script_plays_through_the_routes_and_a_picture_file(command, tmp_path):
    scene, data = tmp_path / "scene.jpg", tmp_path / "data"
    scene.write_bytes(photo_of((1, 1)))
    flags = ("--config", str(HERE / "config.toml"), "--camera", str(scene))
    with served(command, *flags, data=data) as table, table.stream("/api/events") as events:
        assert stat.S_IMODE((data / "host.key").stat().st_mode) == 0o600
        assert table.post("/api/timer").json["countdown"]["bell_at"] > 0
        seq = table.start(players=["Ada", "Bram", "Cora"], on_tab=True)["seq"]
        assert [table.send("call", said="53", id="once", seq=seq).status for _ in range(2)] == [200, 200]
        time.sleep(0.05)  # file times are coarse
        scene.write_bytes(photo_of((5, 2)))
        table.press("dishonesty") if command == "demo" else table.do("challenge")
        assert next(view for view in messages(events) if view.get("verdict"))["verdict"]["dice"] == [5, 2]

        table.do("challenge", caller="Bram", said="61")
        assert set(table.get("/api/status").json) >= {"reveal", "countdown", "paused", "faults"}
        assert table.post("/api/guess", {"dice": [6, 6]}).status == 409
        assert table.post("/api/photo", photo_of((6, 1))).json["winner"] == "Bram"

        assert json.loads(run("export", "--data", data).stdout)["tab"][0]["balances"]["Bram"] == 10
        assert '"Bram",1,10,"gold",1' in run("export", "--data", data, "--format", "csv").stdout
        assert "Camera" in run("doctor", *flags[:2], "--data", data, "--port", table.port).stdout
    assert table.process.returncode == 0
