"""The loaded-dice test: one at a time for the whole table, between rounds, and kept in memory only."""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from companion.games.core.errors import require
from companion.table.service import TableService
from companion.vision.camera.service import CameraService
from companion.vision.fairness.trial import LoadedDiceTrial
from companion.vision.watching.finding import NoVerdict
from hardware.cameras.demo import DemoCamera
from web.guard import allow
from web.pages.camera import require_no_play

blueprint = Blueprint("loaded", __name__, url_prefix="/loaded")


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
    require(camera.status().camera is not None, NoVerdict.NO_CAMERA)
    trial = current_app.extensions["trial"] = LoadedDiceTrial(table)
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
        drawn_table=demo_camera is not None,
    )
