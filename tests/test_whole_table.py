"""The whole table, end to end: ray-traced pictures stand for the camera, and a simulated night is played."""

import shutil
from pathlib import Path

import cv2
import pytest

from benchmarks.vision import whole_table
from companion.vision.reader.shared import load_reader
from companion.vision.watching.finding import NoVerdict
from hardware.cameras import choose
from tests.live import live_table

PICTURES = Path(__file__).parent / "vision" / "table"
SIX = ["Ada", "Bram", "Cora", "Dov", "Eve", "Finn"]


@pytest.fixture
def table(tmp_path):
    """With the cups down. `show` puts another picture before the camera, and waits until it is seen."""
    shutil.copy(PICTURES / "cups-down.jpg", scene := tmp_path / "scene.jpg")
    with live_table(tmp_path / "data", choose(str(scene))) as live:

        def show(name):
            live.parts.camera.picture_now()
            before = live.parts.camera.picture_now()
            shutil.copy(PICTURES / f"{name}.jpg", tmp_path / "next.jpg").replace(scene)
            while live.parts.camera.picture_now() is before:
                pass

        live.show = show
        yield live


def reveal(snapshot):
    return snapshot.status["reveal"] or {}


def test_with_no_places_nobody_is_judged_on_a_pair_that_may_be_anothers(table):
    table.start(players=SIX)
    table.do("call", said="31")
    table.do("challenge")
    table.show("seat-2-lifted")
    asked = reveal(table.until(lambda now: reveal(now).get("guess")))
    assert (asked["trouble"], table.view["verdict"]) == (NoVerdict.CROWDED, None)


def test_after_a_roll_call_each_is_judged_on_their_own_dice_and_the_places_are_stored(table):
    table.start(players=["Bram", "Cora"])
    assert table.post("/api/roll_call").json["roll_call"] == "Bram"
    table.show("seat-2-lifted")
    table.until(lambda now: now.status["roll_call"] == "Cora")
    table.show("seats-2-and-3-lifted")
    table.until(lambda now: now.status["roll_call"] is None)
    table.show("cups-down")
    table.do("call", said="31")
    table.do("call", said="62")
    table.do("challenge")
    table.show("seat-2-lifted")
    table.until(lambda now: "Bram" in now.status["prompt"]["detail"])
    assert table.view["verdict"] is None
    table.show("seats-2-and-3-lifted")
    verdict = table.until(lambda now: now.view["verdict"]).view["verdict"]
    assert (verdict["caller"], verdict["dice"]) == ("Cora", [6, 2])
    assert len(table.table.setting("aim", {})["places"]) == 2


def test_three_cups_that_are_tipped_at_their_places_get_three_counts(table):
    table.start("twelve_coins", SIX)
    spots = [0.13, 0.5], [0.36, 0.24], [0.64, 0.24], [0.85, 0.5], [0.65, 0.8], [0.33, 0.8]
    table.post("/camera/places", {"places": dict(zip(SIX, spots, strict=True))}).accepted()
    table.parts.camera.picture_now()
    table.do("claim", coins=9)
    for name in ("Eve", "Cora"):
        table.do("contest", player=name)
    table.do("close_claim")
    table.show("seats-1-3-5-tipped")
    assert reveal(table.until(lambda now: reveal(now).get("guess")))["guess"] == [8, 8, 10]


def test_a_short_simulated_night_wrongs_nobody():
    cv2.setNumThreads(1)
    results = whole_table.play(range(1, 2), reveals=3, contests=1, read=load_reader())[0].results
    assert (results["settled"], results["noticed"], results["counted"]) == (3, 1, 1)
    assert not results["a peek was told"]
