"""The loaded-dice test: one at a time for the whole table, between rounds, and kept in memory only."""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from companion.cues import Cue, Sound
from companion.games.core.errors import require
from companion.table.service import TableService
from companion.vision.camera.service import CameraService
from companion.vision.fairness.loaded import Suspicion, Tally
from companion.vision.tracking.sighting import Trouble
from hardware.cameras.demo import DemoCamera
from web.guard import allow
from web.pages.camera import require_no_play

blueprint = Blueprint("loaded", __name__, url_prefix="/loaded")
ANNOUNCED = {
    Suspicion.LOADED: Cue(Sound.LIE, "These dice are loaded."),
    Suspicion.NO_SIGN: Cue(Sound.TRUTH, "No sign of loading."),
}


class Trial:
    """Only the eye's thread adds to it."""

    def __init__(self, table: TableService, camera: CameraService) -> None:
        self.tally, self.throws, self.unread = Tally(), 0, 0
        self.last: tuple[int, ...] = ()
        self._table, self._camera, self._announced = table, camera, set[Suspicion]()

    def count(self, faces: tuple[int, ...]) -> None:
        if self._table.snapshot.in_play:  # these are somebody's own dice now
            self._camera.count_throws(None)
        elif faces:
            self.tally, self.throws, self.last = self.tally.add(faces), self.throws + 1, faces
            self._table.announce(self._cue(self.tally.verdict))
        else:
            self.unread += 1
            self._table.announce(Cue(Sound.CANT_SEE))

    def _cue(self, verdict: Suspicion) -> Cue:
        news = verdict in ANNOUNCED and verdict not in self._announced
        self._announced.add(verdict)
        return ANNOUNCED[verdict] if news else Cue(Sound.KEY)


@blueprint.get("")
@allow("player")
def page(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> str:
    return _render(table, camera, demo_camera, "loaded.html")


@blueprint.get("/tally")
@allow("player")
def tally(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> str:
    return _render(table, camera, demo_camera, "loaded_tally.html")


@blueprint.post("/start")
@allow("player")
def start(table: TableService, camera: CameraService) -> ResponseReturnValue:
    require_no_play(table)
    require(camera.status().camera is not None, Trouble.NO_CAMERA)
    trial = current_app.extensions["trial"] = Trial(table, camera)
    camera.count_throws(trial.count)
    return {}


@blueprint.post("/stop")
@allow("player")
def stop(camera: CameraService) -> ResponseReturnValue:
    camera.count_throws(None)
    return {}


def _render(table: TableService, camera: CameraService, demo_camera: DemoCamera | None, template: str) -> str:
    if table.snapshot.in_play:
        camera.count_throws(None)
    return render_template(
        template,
        trial=current_app.extensions.get("trial"),
        counting=camera.counting,
        fault=camera.status().fault,
        staged=demo_camera is not None,
    )
