"""The host's page: phones, the date, the reader's score, and backups."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from typing import IO

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.chronicle.export import write_corrections
from companion.games.core.errors import require
from companion.games.messages import Message
from companion.store import backup
from companion.store.database import NotStored
from companion.store.recovery import NOTICE
from companion.store.store import Store
from web.guard import allow, body, sender
from web.parts import parts

blueprint = Blueprint("host", __name__, url_prefix="/host")


class Removal(Message):
    number: int = Field(ge=1, lt=2**62)


class Lock(Message):
    locked: bool


class PhoneClock(Message):
    now: float = Field(gt=1.7e9, lt=1e10)
    minutes_east: int = Field(ge=-14 * 60, le=14 * 60)


@blueprint.get("")
@allow("host")
def page() -> str:
    door, score = parts().door, parts().store.readings.score()
    return render_template("host.html", phones=door.phones, locked=door.locked, own=sender(), score=score)


@blueprint.post("/remove")
@allow("host")
def remove() -> ResponseReturnValue:
    number = body(Removal).number
    require(number != sender().number, "That is this phone: the table would have no host.")
    parts().door.remove(number)
    return {}


@blueprint.post("/lock")
@allow("host")
def lock() -> ResponseReturnValue:
    parts().door.lock(body(Lock).locked)
    return {}


@blueprint.post("/clock")
@allow("host")
def clock() -> ResponseReturnValue:
    told, writer = body(PhoneClock), parts().writer
    writer.table.calendar.tell(told.now, told.minutes_east)
    writer.call(lambda: writer.table.history.nights.learn_date())
    return {}


@blueprint.post("/notice")
@allow("host")
def dismiss_notice() -> ResponseReturnValue:
    parts().store.db.save_setting(NOTICE, None)
    parts().writer.refresh()
    return {}


@blueprint.get("/corrections.zip")
@allow("host")
def corrections() -> Response:
    return _zip(write_corrections, "corrections.zip")


@blueprint.get("/backup.zip")
@allow("host")
def download() -> Response:
    return _zip(backup.write_backup, f"tavern-{parts().writer.table.calendar.date() or 'backup'}.zip")


@blueprint.post("/restore")
@allow("host", largest=backup.LARGEST_BACKUP)
def restore() -> ResponseReturnValue:
    """The body is the zip. It is checked through first, on this thread, while play goes on."""
    store, writer = parts().store, parts().writer

    def take(checked: backup.Backup) -> None:
        state = writer.table.state
        require(not (state and state.in_play), "A round is in play: finish it or end the game first.")
        backup.restore(store, checked)
        writer.table.reload()

    sent = _spooled(lambda file: shutil.copyfileobj(request.stream, file))
    with sent, backup.read_backup(sent, store.folder) as checked:
        writer.call(lambda: take(checked))
    return {}


def _zip(write: Callable[[Store, IO[bytes]], None], name: str) -> Response:
    file = _spooled(lambda file: write(parts().store, file))
    return send_file(file, "application/zip", as_attachment=True, download_name=name)


def _spooled(fill: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """In the data folder, since a Pi's /tmp may be its memory."""
    try:
        file = tempfile.TemporaryFile(dir=parts().store.folder)  # noqa: SIM115  (the caller closes it)
        fill(file)
    except (OSError, sqlite3.Error) as error:
        raise NotStored(error) from error
    file.seek(0)
    return file
