"""The on-screen box and table of `companion demo`. The buttons are the mock pins themselves."""

import zlib
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.core.errors import Malformed, Refused
from companion.games.messages import Message
from companion.vision.pictures import jpeg
from web.guard import allow, body
from web.pages.api import LARGEST_PHOTO, sent_picture
from web.parts import parts

if TYPE_CHECKING:
    from hardware.cameras.demo import DemoCamera

blueprint = Blueprint("demo", __name__, url_prefix="/api/demo")


class Press(Message):
    button: str
    seconds: float = Field(0.05, gt=0, le=12)


class Finger(Message):
    button: str
    down: bool


@blueprint.post("/press")
@allow("player")
def press() -> ResponseReturnValue:
    tap = body(Press)
    return _after(lambda: parts().box.press(tap.button, tap.seconds))


@blueprint.post("/finger")
@allow("player")
def finger() -> ResponseReturnValue:
    change = body(Finger)
    return _after(lambda: parts().box.set_button(change.button, change.down))


@blueprint.get("/box")
@allow("player")
def box() -> ResponseReturnValue:
    return {"screen": asdict(parts().box.screen), "scene": _scene(), **parts().box.outputs()}


@blueprint.post("/shake")
@allow("player")
def shake() -> ResponseReturnValue:
    _stage().shake()
    return {"dice": _stage().peek()}


@blueprint.post("/peek")
@allow("player")
def peek() -> ResponseReturnValue:
    return {"dice": _stage().peek()}


@blueprint.post("/lift")
@allow("player")
def lift() -> ResponseReturnValue:
    _stage().lift()
    return {}


@blueprint.post("/show")
@allow("player", largest=LARGEST_PHOTO)
def show() -> ResponseReturnValue:
    """The body is a photo, which the camera then sees instead of the drawn table."""
    with sent_picture() as picture:
        _stage().show(picture)
    return {}


@blueprint.get("/table.jpg")
@allow("player")
def table() -> Response:
    """The drawn table that the demo's players sit at. A real camera's frames are never sent."""
    return Response(jpeg(_stage().picture(), 75), mimetype="image/jpeg")


def _stage() -> "DemoCamera":
    stage = parts().stage
    if stage is None:
        raise Refused("This demo was given a camera, so it has no drawn table.")
    return stage


def _scene() -> dict[str, Any] | None:
    """`mark` changes whenever the drawn table does."""
    stage = parts().stage
    if stage is None:
        return None
    return {"lifted": stage.lifted, "mark": zlib.crc32(stage.picture()[::16, ::16].tobytes())}


def _after(work_the_pin: Callable[[], None]) -> ResponseReturnValue:
    try:
        work_the_pin()
    except ValueError as error:
        raise Malformed(str(error)) from None
    writer = parts().writer
    return writer.call(lambda: writer.feed.latest.view)
