"""The main job, whole: nothing is keyed, the cup goes up under a trembling camera, and the dice are taken."""

import time
from dataclasses import replace
from random import Random

from playwright.sync_api import expect

from benchmarks.vision.reveals_photos import film_of, write_video
from companion.vision.reader.shared import load_reader
from hardware.cameras.demo import DemoCamera
from hardware.cameras.files import VideoFile
from tests.live import live_table
from training.render.chance import Chance

LIFTED_AT, ENDS_AT = 1.0, 4.5


class PacedVideo(VideoFile):
    """Plays a frame to each capture, up to the second at which it `stops`, so a busy machine misses none."""

    def __init__(self, path):
        self.at, self.stops = 0.0, LIFTED_AT / 2
        super().__init__(path, lambda: self.at)

    def capture(self):
        self.at = min(self.at + 1 / 12, self.stops)
        return replace(super().capture(), at=time.monotonic())


def test_the_right_player_is_out_on_a_phone_though_the_call_comes_after_the_dice_are_gone(tmp_path, phone):
    drawn = DemoCamera(Random(3))
    drawn.shake((4, 2))
    drawn.lift()
    film = film_of(drawn.picture(), load_reader(), Chance(0), LIFTED_AT, worst=True)
    write_video(film, ENDS_AT, tmp_path / "reveal.mp4")
    video = PacedVideo(tmp_path / "reveal.mp4")
    with live_table(tmp_path / "data", lambda: video) as live:
        live.start(players=["Ada", "Bram", "Cora"])
        page = phone(live, "player")
        live.press("dishonesty")
        video.stops = ENDS_AT
        live.until(lambda now: (now.status["lifted"] or {}).get("held"))
        while video.at < ENDS_AT:
            assert live.parts.camera.picture_now() is not None
        assert not live.parts.camera.read_now().dice  # the pair is gone

        live.press("5", "3", "2")  # fifty-three, by the second seat
        expect(page.locator("#verdict")).to_contain_text("Bram called 53 and had 42")
        assert [player["name"] for player in live.view["players"] if not player["in"]] == ["Bram"]
        expect(page.locator("#evidence")).not_to_have_js_property("naturalWidth", 0)
