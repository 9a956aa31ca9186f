"""A round in Chromium over https, not on localhost, with a film and a recording as camera and microphone."""

from random import Random
from urllib.parse import urlsplit

import cv2
from playwright.sync_api import expect

from hardware import cameras
from hardware.cameras.demo import DemoCamera
from hardware.cameras.sent import NOT_SENDING
from tests.conftest import HOST_NAME
from tests.hearing.sounds import wav
from tests.live import live_table
from tests.test_whole_table import PICTURES
from tests.web.looks import assert_for_everyone

HAS_WAKE_LOCK = """
    navigator.wakeLock.request = async () => (window.awake = { released: false, release() {} });
"""


def write_film(path, picture):
    """A film of one frame. Chromium reads it anew for each frame, so it is changed in place."""
    height, width = picture.shape[:2]
    header = f"YUV4MPEG2 W{width} H{height} F8:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
    path.touch()
    with path.open("r+b") as film:
        film.write(header + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())


def say(spare, recording, words):
    """Chromium reads the recording when the microphone is opened, and repeats it."""
    recording.write_bytes(wav(1, words, 2))
    spare.get_by_role("button", name="Be the microphone", pressed=False).click()
    expect(spare.locator("#level")).to_be_visible()


def hush(spare, host):
    spare.get_by_role("button", name="Be the microphone", pressed=True).click()
    expect(host.locator("[data-key=microphone]")).to_contain_text("None is lent")


def test_a_spare_phone_hears_and_sees_a_round_and_comes_back_by_itself(tmp_path, phone, launch_chromium):
    film, recording, stage = tmp_path / "table.y4m", tmp_path / "call.wav", DemoCamera(Random(0))
    stage.shake((4, 2))
    write_film(film, stage.picture())
    flags = f"--use-file-for-fake-video-capture={film}", f"--use-file-for-fake-audio-capture={recording}"
    with (
        live_table(tmp_path / "data", camera=cameras.choose("phone"), demo=False) as table,
        launch_chromium(*flags) as browser,
    ):
        host = phone(table, "host", "/lend")
        expect(host.get_by_role("link", name="Use this device's camera")).to_be_visible()
        offer = urlsplit(host.locator("#offer").get_attribute("href"))
        spare = browser.new_page(ignore_https_errors=True, viewport={"width": 390, "height": 664})
        spare.add_init_script(HAS_WAKE_LOCK)
        spare.goto(f"{offer.scheme}://{HOST_NAME}:{offer.port}{offer.path}")
        spare.get_by_role("button", name="Be the camera").click()
        table.until(lambda now: "camera" not in now.status["faults"])
        expect(spare.locator("video")).to_have_css("opacity", "1")
        assert spare.evaluate("[location.protocol, Boolean(awake)]") == ["https:", True]
        with spare.expect_request(lambda sent: "/api/frame" in sent.url and is_empty(sent)):
            pass  # a table at rest costs no picture
        assert_for_everyone(host)

        table.start()
        expect(spare.locator("video")).to_have_css("opacity", "0")
        spare.context.set_offline(True)
        expect(host.locator("#lenders")).to_contain_text(NOT_SENDING)
        spare.context.set_offline(False)
        table.until(lambda now: "camera" not in now.status["faults"])
        spare.reload()
        expect(spare.get_by_role("button", name="Be the camera", pressed=True)).to_be_visible()

        say(spare, recording, "fifty-four")
        table.until(lambda now: now.view["to_beat"] == "54", 60)
        hush(spare, host)
        say(spare, recording, "Dishonesty")
        table.until(lambda now: now.status["lifted"] or now.status["reveal"], 60)
        hush(spare, host)
        stage.lift()
        write_film(film, stage.picture())
        verdict = table.until(lambda now: now.view["verdict"]).view["verdict"]
        assert (verdict["caller"], verdict["honest"], sorted(verdict["dice"])) == ("Ada", False, [2, 4])

        host.get_by_role("button", name="Stop the camera").click()
        expect(spare.locator("#trouble")).to_have_text("The host has not chosen this browser as the camera.")
        assert spare.evaluate("document.querySelector('video').srcObject.active") is False


def test_a_laptops_camera_finds_the_places_in_a_roll_call(tmp_path, launch_chromium):
    def show(name):
        write_film(film, cv2.imread(str(PICTURES / f"{name}.jpg")))

    film = tmp_path / "table.y4m"
    show("cups-down")
    with (
        live_table(tmp_path / "data", camera=cameras.choose("phone"), demo=False) as table,
        launch_chromium(f"--use-file-for-fake-video-capture={film}") as browser,
    ):
        laptop = browser.new_page(base_url=f"http://localhost:{table.port}")
        cookie, _, value = table.phone("host").headers["Cookie"].partition("=")
        laptop.context.add_cookies([{"name": cookie, "value": value, "domain": "localhost", "path": "/"}])
        laptop.goto("/lend")
        laptop.get_by_role("button", name="Be the camera").click()
        table.until(lambda now: "camera" not in now.status["faults"])
        table.parts.camera.picture_now()
        table.start(players=["Bram", "Cora"])
        table.post("/api/roll_call").accepted()
        for name, then in (("seat-2-lifted", "Cora"), ("seats-2-and-3-lifted", None)):
            show(name)
            table.until(lambda now, then=then: now.status["roll_call"] == then, 60)
        bram, cora = (table.parts.camera.aim.places[each["person"]] for each in table.view["players"])
        assert bram[0] < 0.5 < cora[0]


def is_empty(request):
    return request.all_headers().get("content-length") == "0"
