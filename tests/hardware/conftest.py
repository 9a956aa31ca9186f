import json
import os
import queue
import sys
import time
from pathlib import Path

import pytest

from companion.config import Config
from hardware.box import Box


def eventually(condition, seconds=10):
    """Waits for something that another thread or process does, and gives what it found."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


@pytest.fixture
def edges():
    return queue.SimpleQueue()


@pytest.fixture
def reports():
    return {}


@pytest.fixture
def start_box(edges, reports):
    boxes = []

    def start(mock=True, on_edge=edges.put, **config):
        boxes.append(Box(Config.model_validate(config), on_edge, reports.__setitem__, mock=mock))
        boxes[-1].start()
        return boxes[-1]

    yield start
    for box in boxes:
        box.close()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Installs stand-ins, written in Python, as the only programs on the PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", os.fspath(folder))
    monkeypatch.setenv("TAVERN_MODELS", os.fspath(tmp_path))  # nor is any model downloaded

    def install(name, source):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{source}")
        (folder / name).chmod(0o755)

    return install


class Airwaves:
    """The world of the fake nmcli: the networks in range, and what the box has made of them."""

    def __init__(self, path):
        self._path = path
        world = {"in_range": {"The Inn": "ale and pie"}, "idle_state": "30 (disconnected)"}
        path.write_text(json.dumps({"profiles": {}, "active": None, **world}))

    def __getitem__(self, key):
        return json.loads(self._path.read_text())[key]

    def change(self, **changes):
        self._path.write_text(json.dumps({**json.loads(self._path.read_text()), **changes}))

    def active(self):
        return self["profiles"].get(self["active"])

    def names(self):
        return sorted(profile["wifi.ssid"] for profile in self["profiles"].values())


@pytest.fixture
def air(programs, tmp_path):
    programs("nmcli", Path(__file__).with_name("fake_nmcli.py").read_text())
    return Airwaves(tmp_path / "bin" / "nmcli.json")
