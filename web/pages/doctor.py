"""The doctor, for the host's page and for `companion doctor`; and switching the box off."""

from collections.abc import Callable
from dataclasses import asdict

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.config import Config
from companion.games.core.errors import Refused
from companion.games.messages import Message
from hardware.diagnostics.runner import Diagnostics
from web.guard import allow, body

blueprint = Blueprint("doctor", __name__)


class OutputRequest(Message):
    """Names the output that the host wants to try."""

    output: str


@blueprint.get("/doctor")
@allow("host")
def page(diagnostics: Diagnostics, config: Config) -> str:
    return render_template(
        "doctor.html", checks=diagnostics.checks(), trials=diagnostics.trials(), buttons=list(config.buttons)
    )


@blueprint.get("/api/doctor")
@allow("host")
def report(diagnostics: Diagnostics) -> ResponseReturnValue:
    return {"checks": [asdict(check) for check in diagnostics.checks()], "trials": diagnostics.trials()}


@blueprint.post("/api/doctor/try")
@allow("host")
def try_output(diagnostics: Diagnostics) -> ResponseReturnValue:
    output = body(OutputRequest).output
    try:
        diagnostics.try_output(output)
    except ValueError as error:
        raise Refused(str(error)) from None
    return {}


@blueprint.post("/api/doctor/buttons")
@allow("host")
def count_presses(diagnostics: Diagnostics) -> ResponseReturnValue:
    return dict(diagnostics.presses())


@blueprint.post("/host/shut-down")
@allow("host")
def switch_off(shut_down: Callable[[], None]) -> ResponseReturnValue:
    shut_down()
    return {}
