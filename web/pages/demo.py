"""The on-screen box and table of `companion demo`. The buttons are the mock pins themselves."""

import zlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.core.errors import Malformed, Refused
from companion.games.messages import Message
from companion.table.service import TableService
from companion.vision.pictures import jpeg
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from web.guard import allow, body
from web.pages.api import LARGEST_PHOTO, sent_picture

blueprint = Blueprint("demo", __name__, url_prefix="/api/demo")


class Press(Message):
    button: str
    seconds: float = Field(0.05, gt=0, le=12)


class Finger(Message):
    button: str
    down: bool


@blueprint.post("/press")
@allow("player")
def press(table: TableService, box: Box) -> ResponseReturnValue:
    tap = body(Press)
    return _after(table, lambda: box.press(tap.button, tap.seconds))


@blueprint.post("/finger")
@allow("player")
def finger(table: TableService, box: Box) -> ResponseReturnValue:
    change = body(Finger)
    return _after(table, lambda: box.set_button(change.button, change.down))


@blueprint.get("/box")
@allow("player")
def outputs(box: Box, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    return {"screen": asdict(box.screen), "scene": _scene(demo_camera), **box.outputs()}


@blueprint.post("/shake")
@allow("player")
def shake(demo_camera: DemoCamera | None) -> ResponseReturnValue:
    _drawn(demo_camera).shake()
    return {"dice": _drawn(demo_camera).peek()}


@blueprint.post("/peek")
@allow("player")
def peek(demo_camera: DemoCamera | None) -> ResponseReturnValue:
    return {"dice": _drawn(demo_camera).peek()}


@blueprint.post("/lift")
@allow("player")
def lift(demo_camera: DemoCamera | None) -> ResponseReturnValue:
    _drawn(demo_camera).lift()
    return {}


@blueprint.post("/show")
@allow("player", largest=LARGEST_PHOTO)
def show(demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """The body is a photo, which the camera then sees instead of the drawn table."""
    with sent_picture() as picture:
        _drawn(demo_camera).show(picture)
    return {}


@blueprint.get("/table.jpg")
@allow("player")
def drawn_table(demo_camera: DemoCamera | None) -> Response:
    """The drawn table that the demo's players sit at. A real camera's frames are never sent."""
    return Response(jpeg(_drawn(demo_camera).picture(), 75), mimetype="image/jpeg")


def _drawn(demo_camera: DemoCamera | None) -> DemoCamera:
    if demo_camera is None:
        raise Refused("This demo was given a camera, so it has no drawn table.")
    return demo_camera


def _scene(demo_camera: DemoCamera | None) -> dict[str, Any] | None:
    """`mark` changes whenever the drawn table does."""
    if demo_camera is None:
        return None
    return {"lifted": demo_camera.lifted, "mark": zlib.crc32(demo_camera.picture()[::16, ::16].tobytes())}


def _after(table: TableService, work_the_pin: Callable[[], None]) -> ResponseReturnValue:
    try:
        work_the_pin()
    except ValueError as error:
        raise Malformed(str(error)) from None
    table.catch_up()
    return table.snapshot.view
