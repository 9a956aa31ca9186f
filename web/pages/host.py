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
from companion.table.service import TableService
from web.guard import allow, body, sender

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
def page(table: TableService, store: Store) -> str:
    known, score = table.phones, store.readings.score()
    return render_template("host.html", phones=known.phones, locked=known.locked, own=sender(), score=score)


@blueprint.post("/remove")
@allow("host")
def remove(table: TableService) -> ResponseReturnValue:
    number = body(Removal).number
    require(number != sender().number, "That is this phone: the table would have no host.")
    table.remove_phone(number)
    return {}


@blueprint.post("/lock")
@allow("host")
def lock(table: TableService) -> ResponseReturnValue:
    table.lock(body(Lock).locked)
    return {}


@blueprint.post("/clock")
@allow("host")
def clock(table: TableService) -> ResponseReturnValue:
    told = body(PhoneClock)
    table.tell_time(told.now, told.minutes_east)
    return {}


@blueprint.post("/notice")
@allow("host")
def dismiss_notice(table: TableService) -> ResponseReturnValue:
    table.change_setting(NOTICE, None)
    return {}


@blueprint.get("/corrections.zip")
@allow("host")
def corrections(store: Store) -> Response:
    return _zip(store, write_corrections, "corrections.zip")


@blueprint.get("/backup.zip")
@allow("host")
def download(table: TableService, store: Store) -> Response:
    return _zip(store, backup.write_backup, f"tavern-{table.date() or 'backup'}.zip")


@blueprint.post("/restore")
@allow("host", largest=backup.LARGEST_BACKUP)
def restore(table: TableService, store: Store) -> ResponseReturnValue:
    """The body is the zip. It is checked through first, on this thread, while play goes on."""
    sent = _spooled(store, lambda file: shutil.copyfileobj(request.stream, file))
    with sent, backup.read_backup(sent, store.folder) as checked:
        table.restore(checked)
    return {}


def _zip(store: Store, write: Callable[[Store, IO[bytes]], None], name: str) -> Response:
    file = _spooled(store, lambda file: write(store, file))
    return send_file(file, "application/zip", as_attachment=True, download_name=name)


def _spooled(store: Store, fill: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """In the data folder, since a Pi's /tmp may be its memory."""
    try:
        file = tempfile.TemporaryFile(dir=store.folder)  # noqa: SIM115  (the caller closes it)
        fill(file)
    except (OSError, sqlite3.Error) as error:
        raise NotStored(error) from error
    file.seek(0)
    return file
