"""The host's zip files: the backup, restoring one, and the corrected pictures."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from flask import Blueprint, Response, request, send_file
from flask.typing import ResponseReturnValue

from companion.characters.game_master import is_game_master
from companion.chronicle.export import write_corrections
from companion.games.core.errors import Refused
from companion.store import backup
from companion.store.database import NotStored
from companion.store.schema import Damaged
from companion.store.store import Store
from companion.table.service import TableService
from web.guard import allow, sender

blueprint = Blueprint("backups", __name__)


@blueprint.get("/corrections.zip")
@allow("host")
def corrections(store: Store) -> Response:
    return _zip(store, write_corrections, "corrections.zip")


@blueprint.get("/backup.zip")
@allow("host")
def download(table: TableService, store: Store) -> Response:
    snapshot = table.snapshot
    holds_throws = snapshot.in_play and any(player["character"] for player in snapshot.view["players"])
    if holds_throws and not is_game_master(sender(), snapshot.state):
        raise Refused("A backup would hold the characters' dice: make it once this round is over.")
    try:
        return _zip(store, backup.write_backup, f"tavern-{table.date() or 'backup'}.zip")
    except Damaged as damage:
        advice = "Restart the box to open the last good copy, and back that up."
        raise Refused(f"No backup was made, because the store is damaged ({damage}). {advice}") from None


@blueprint.post("/restore")
@allow("host", largest=backup.LARGEST_BACKUP)
def restore(table: TableService, store: Store) -> ResponseReturnValue:
    """The body is the zip, which `web.server` keeps in the data folder. Play goes on while it is checked."""
    with backup.read_backup(request.environ["wsgi.input"], store.folder) as checked:
        return {"done": table.restore(checked)}


def _zip(store: Store, write: Callable[[Store, IO[bytes]], None], name: str) -> Response:
    """It is made in the data folder, since a Pi's /tmp may be its memory."""
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.TemporaryFile(dir=store.folder))
            write(store, file)
            file.seek(0)
            on_failure.pop_all()
    except OSError as error:
        raise NotStored(error) from error
    return send_file(file, "application/zip", as_attachment=True, download_name=name)
