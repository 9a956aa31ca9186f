"""The on-screen box and table of `companion demo`. The buttons are the mock pins themselves."""

import time
from collections.abc import Callable
from dataclasses import asdict
from random import Random
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.core.errors import Malformed, Refused
from companion.games.messages import Message
from companion.table.service import TableService
from companion.vision.camera.service import CameraService
from companion.vision.pictures import jpeg
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from hardware.cameras.demo_coins import MOST_COINS, tip_out
from web.guard import allow, body, sender
from web.pages.api import LARGEST_PHOTO, sent_picture
from web.parts import PhotoReaders

blueprint = Blueprint("demo", __name__, url_prefix="/api/demo")
_LIFTED_FIRST = 4.0  # seconds for which open dice may still be waiting for their press of Dishonesty


class ButtonTap(Message):
    """A mock pin goes down, and comes up again after so many seconds."""

    button: str
    seconds: float = Field(0.05, gt=0, le=12)


class Finger(Message):
    """A mock pin goes down or comes up."""

    button: str
    down: bool


class LiftRequest(Message):
    """A page that lifts the cup unasked names the scene's `moves`, and gives way to any made since."""

    unless_moved_since: int | None = None


class CoverRequest(Message):
    """A page that puts the cup back unasked does so only over dice that are too old to be judged."""

    only_if_old: bool = False


class Wobbling(Message):
    """Whether the camera trembles."""

    on: bool


class TippedCoins(Message):
    """How many coins to spill on the table. `unless_moved_since` is as for `LiftRequest`."""

    count: int = Field(ge=0, le=MOST_COINS)
    unless_moved_since: int | None = None


@blueprint.post("/press")
@allow("scorekeeper")
def press(table: TableService, box: Box) -> ResponseReturnValue:
    tap = body(ButtonTap)
    return _after(table, lambda: box.press(tap.button, tap.seconds))


@blueprint.post("/finger")
@allow("scorekeeper")
def finger(table: TableService, box: Box) -> ResponseReturnValue:
    change = body(Finger)
    return _after(table, lambda: box.set_button(change.button, change.down))


@blueprint.get("/box")
@allow("player")
def outputs(
    box: Box, table: TableService, camera: CameraService, demo_camera: DemoCamera | None
) -> ResponseReturnValue:
    scene = demo_camera and _scene(table, camera, demo_camera)
    return {"screen": asdict(box.screen), "scene": scene, **box.outputs()}


@blueprint.post("/shake")
@allow("scorekeeper")
def shake(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    (drawn := _drawn(demo_camera)).shake()
    return {"dice": drawn.peek(), "scene": _scene(table, camera, drawn)}


@blueprint.post("/peek")
@allow("scorekeeper")
def peek(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """There are no `dice` while a photo is under the cup."""
    drawn = _drawn(demo_camera)
    return {"dice": drawn.peek(), "scene": _scene(table, camera, drawn)}


@blueprint.post("/lift")
@allow("scorekeeper")
def lift(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    (drawn := _drawn(demo_camera)).lift(body(LiftRequest).unless_moved_since if request.get_data() else None)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/cover")
@allow("scorekeeper")
def cover(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    scene = _scene(table, camera, drawn := _drawn(demo_camera))
    lain_long = drawn.dice_showing and time.monotonic() > drawn.changed_at + _LIFTED_FIRST
    forgotten = lain_long and scene["in_play"] and not scene["awaited"]
    if scene["judged"] or forgotten or not body(CoverRequest).only_if_old:
        drawn.cover(scene["moves"])
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/hold")
@allow("scorekeeper")
def hold(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """No page goes on to lift the cup unasked: somebody is choosing a photo."""
    (drawn := _drawn(demo_camera)).hold()
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/scoop")
@allow("scorekeeper")
def scoop(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    drawn = _drawn(demo_camera)
    drawn.lay_out(drawn.bare_table)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/coins")
@allow("scorekeeper")
def coins(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    drawn, tipped = _drawn(demo_camera), body(TippedCoins)
    drawn.lay_out(tip_out(drawn.bare_table, tipped.count, Random()), tipped.unless_moved_since)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/wobble")
@allow("scorekeeper")
def wobble(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    (drawn := _drawn(demo_camera)).wobble(body(Wobbling).on)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/show")
@allow("scorekeeper", largest=LARGEST_PHOTO)
def show(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """The body is a photo, which the camera then sees instead of the drawn table."""
    drawn = _drawn(demo_camera)
    with sent_picture() as picture:
        drawn.show(picture)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/hide")
@allow("scorekeeper", largest=LARGEST_PHOTO)
def hide(
    table: TableService, camera: CameraService, demo_camera: DemoCamera | None, photo_readers: PhotoReaders
) -> ResponseReturnValue:
    """The body is a photo to put under the cup. If the box waits for a cup, the photo is its answer."""
    drawn = _drawn(demo_camera)
    with sent_picture() as picture:
        look = table.snapshot.look
        if look and look.kind in photo_readers:
            observation = photo_readers[look.kind](picture)
            drawn.show(picture)
            table.offer_photo(look.number, observation, sender())
        elif table.snapshot.in_play:
            drawn.hide(picture)
        else:
            drawn.show(picture)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.get("/table.jpg")
@allow("player")
def drawn_table(demo_camera: DemoCamera | None) -> Response:
    """The drawn table that the demo's players sit at. A real camera's frames are never sent."""
    return Response(jpeg(_drawn(demo_camera).picture(), 75), mimetype="image/jpeg")


def _drawn(demo_camera: DemoCamera | None) -> DemoCamera:
    if demo_camera is None:
        raise Refused("This demo was given a camera, so it has no drawn table.")
    return demo_camera


def _scene(table: TableService, camera: CameraService, drawn: DemoCamera) -> dict[str, Any]:
    """The box has `awaited` dice while it asks for them, and those that lie open may have been `judged`.

    `counting` is set while it asks for a cup's coins, and differs from one cup to the next.
    """
    look = table.snapshot.look
    return {
        "moves": drawn.moves,
        "lifted": drawn.lifted,
        "dice_showing": drawn.dice_showing,
        "in_play": table.snapshot.in_play,
        "wobbling": drawn.wobbling,
        "awaited": look is not None and look.kind == "dice",
        "counting": look.number if look and look.kind == "coins" else None,
        "judged": drawn.lifted and camera.settled_at > drawn.changed_at,
    }


def _after(table: TableService, work_the_pin: Callable[[], None]) -> ResponseReturnValue:
    try:
        work_the_pin()
    except ValueError as error:
        raise Malformed(str(error)) from None
    table.catch_up()
    return table.snapshot.view
