"""The coin sensor in the running demo: its own thread, the camera, the real counter and the box's buttons."""

from queue import Queue
from random import Random

from companion.sensors import Question
from companion.vision.camera.service import Aim, CameraService
from companion.vision.pictures import jpeg
from companion.vision.watching.finding import NoVerdict
from companion.vision.watching.spill import CountAdvice
from hardware.cameras.demo_coins import tip_out
from hardware.cameras.demo_layout import prop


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
        drawn.tip(coins)
        offer = reveal(live.until(lambda snapshot: reveal(snapshot).get("guess")))
        assert (offer["player"], offer["guess"], offer["sure"]) == (name, [coins], True)
        marked = live.get("/api/guess.jpg").data
        evidence = live.post("/api/guess", {"values": [coins]}).json["evidence"]
        pictures.append(live.get(f"/evidence/{evidence['picture']}").data == marked)
    assert (live.view["turn"], live.view["court"], pictures) == ("Bram", 5, [True, True])


def test_at_a_whole_table_one_press_accepts_all_the_counts_of_a_contest(live):
    live.start("twelve_coins", ["Ada", "Bram", "Cora", "Dov"])
    live.post("/api/demo/tray", {"on": False}).accepted()
    live.do("claim", coins=21, player="Cora")
    for name in ("Ada", "Dov"):
        live.do("contest", player=name)
    live.do("close_claim")
    for name, coins in (("Ada", 12), ("Cora", 20), ("Dov", 7)):
        live.post("/api/demo/coins", {"count": coins, "player": name}).accepted()
    offer = reveal(live.until(lambda snapshot: reveal(snapshot).get("guess")))
    assert (offer["guess"], offer["sure"]) == ([20, 7, 12], True)
    assert live.post("/api/guess", {"values": [20, 7, 12]}).json["court"] == 10


def test_a_phones_photo_is_counted_and_waits_for_a_press(blind):
    blind.start("twelve_coins", ["Ada", "Bram"], coins=10, target=18)
    assert blind.post("/api/photo", photo_of(18)).status == 409
    blind.do("tip", player="Bram")
    assert blind.post("/api/photo", photo_of(0)).status == 409
    assert blind.post("/api/photo", photo_of(18)).json["phase"] == "showing"
    view = blind.post("/api/guess", {"values": [18]}).json
    assert (view["winner"], bool(view["evidence"]["picture"])) == ("Bram", True)


def test_a_camera_that_is_out_is_told_at_once():
    service, told = CameraService(None, print, Aim()), Queue()
    service.start()
    service.sensors["coins"].watch(Question(0, 0, "ada"), told.put)
    assert told.get(timeout=20).trouble == NoVerdict.NO_CAMERA
    service.close()
    assert told.empty()
