"""The coin sensor in the running demo: its own thread, the camera, the real counter and the box's buttons."""

from queue import Queue
from random import Random

from companion.sensors import Question
from companion.vision.counting.sensor import CoinSensor
from companion.vision.counting.spill import CountAdvice
from companion.vision.pictures import jpeg
from hardware.cameras.demo import prop
from hardware.cameras.demo_coins import tip_out


def photo_of(coins):
    """The middle of the demo's table, without the coins in its corners."""
    return jpeg(tip_out(prop("table"), coins, Random(coins))[100:500, 230:730])


def reveal(snapshot):
    return snapshot.status["reveal"] or {}


def test_the_demo_counts_a_contest_cup_by_cup_and_keeps_the_pictures(live):
    live.start("twelve_coins", ["Ada", "Bram", "Cora"])
    live.do("claim", coins=21)
    live.press("2", "out")
    drawn, pictures = live.parts.demo_camera, []
    for name, coins in (("Ada", 12), ("Bram", 23)):
        live.post("/api/demo/scoop").accepted()
        live.until(lambda snapshot: reveal(snapshot).get("trouble") == CountAdvice.NO_COINS)
        drawn.lay_out(tip_out(drawn.bare_table, coins, Random(coins)))
        offer = reveal(live.until(lambda snapshot: reveal(snapshot).get("guess")))
        assert (offer["player"], offer["guess"], offer["sure"]) == (name, [coins], True)
        marked = live.get("/api/guess.jpg").data
        evidence = live.post("/api/guess", {"values": [coins]}).json["evidence"]
        pictures.append(live.get(f"/evidence/{evidence['picture']}").data == marked)
    assert (live.view["turn"], live.view["court"], pictures) == ("Bram", 5, [True, True])


def test_a_phones_photo_is_counted_and_waits_for_a_press(blind):
    blind.start("twelve_coins", ["Ada", "Bram"], coins=10, target=18)
    assert blind.post("/api/photo", photo_of(18)).status == 409
    blind.do("tip", player="Bram")
    assert blind.post("/api/photo", photo_of(0)).status == 409
    assert blind.post("/api/photo", photo_of(18)).json["phase"] == "showing"
    view = blind.post("/api/guess", {"values": [18]}).json
    assert (view["winner"], bool(view["evidence"]["picture"])) == ("Bram", True)


def test_a_camera_that_is_out_is_told_at_once():
    sensor, told = CoinSensor(lambda: None, lambda: True), Queue()
    sensor.start()
    sensor.watch(Question(0, 0, "ada"), told.put)
    assert told.get(timeout=20).trouble == CountAdvice.NO_PICTURE
    sensor.close()
    assert told.empty()
