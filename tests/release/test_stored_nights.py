"""What any release stored opens whole. The format-N folders never change: see tools/keep_night.py."""

import json
import shutil
from pathlib import Path

import pytest

from companion.store.schema import VERSION
from tests.live import live_table
from tests.release.promise import kept

HERE = Path(__file__).parent
formats = pytest.mark.parametrize(
    "folder", [HERE / f"format-{n}" for n in range(1, VERSION + 1)], ids=lambda f: f.name
)


def assert_whole(live, folder):
    view = json.loads((folder / "view.json").read_text())
    assert live.view["seq"] >= view.pop("seq")
    assert kept(view, live.view)
    assert kept(json.loads((folder / "nights.json").read_text()), live.get("/chronicle/nights.json").json)
    then, now = (folder / "nights.csv").read_bytes(), live.get("/chronicle/nights.csv").data
    for old, new in zip(then.splitlines(), now.splitlines(), strict=True):
        assert (new + b",").startswith(old + b",")  # columns may be added at the end
    for picture in (folder / "data" / "evidence").iterdir():
        assert live.get(f"/evidence/{picture.name}").data == picture.read_bytes()
    assert live.parts.store.readings.score()["corrected"] == 1
    assert live.do("miscall")["phase"] == "over"


@formats
def test_a_data_folder_opens_and_its_phones_are_still_in(folder, tmp_path):
    with live_table(shutil.copytree(folder / "data", tmp_path / "data"), camera=None) as live:
        assert_whole(live, folder)
        assert live.stranger().get("/host", json.loads((folder / "cookie.json").read_text())).status == 200


@formats
def test_a_backup_is_restored(folder, blind):
    blind.post("/host/restore", (folder / "backup.zip").read_bytes()).accepted()
    assert_whole(blind, folder)
