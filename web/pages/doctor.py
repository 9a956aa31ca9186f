"""The doctor, for the host's page and for `companion doctor`; and switching the box off."""

from dataclasses import asdict

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.games.core.errors import Refused
from companion.games.messages import Message
from web.guard import allow, body
from web.parts import parts

blueprint = Blueprint("doctor", __name__)


class Trial(Message):
    output: str


@blueprint.get("/doctor")
@allow("host")
def page() -> str:
    examination, buttons = parts().examination, list(parts().config.buttons)
    return render_template(
        "doctor.html", checks=examination.checks(), trials=examination.trials(), buttons=buttons
    )


@blueprint.get("/api/doctor")
@allow("host")
def report() -> ResponseReturnValue:
    examination = parts().examination
    return {"checks": [asdict(check) for check in examination.checks()], "trials": examination.trials()}


@blueprint.post("/api/doctor/try")
@allow("host")
def try_output() -> ResponseReturnValue:
    output = body(Trial).output
    try:
        parts().examination.try_output(output)
    except ValueError as error:
        raise Refused(str(error)) from None
    return {}


@blueprint.post("/api/doctor/buttons")
@allow("host")
def count_presses() -> ResponseReturnValue:
    return dict(parts().examination.presses())


@blueprint.post("/host/shut-down")
@allow("host")
def shut_down() -> ResponseReturnValue:
    parts().shut_down()
    return {}
