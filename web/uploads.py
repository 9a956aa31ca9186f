"""Takes in a request's body before its route runs, so that no route holds a lock while a phone sends."""

import io
import shutil
import tempfile
from contextlib import suppress
from typing import IO, Any, cast

from flask import Flask, Response, g, make_response, request
from werkzeug.wsgi import get_input_stream

from companion.store.database import NotStored
from companion.store.store import Store

SWALLOWED = 6_000_000  # a body up to this size is read even if refused, so that its sender hears why
KEPT_IN_MEMORY = 4_000_000  # a route that takes no more, such as a camera's frames, never touches a disk
KEPT_IN_TMP = 100_000_000  # a route that takes more has its bodies on the card: a Pi's /tmp may be its memory


def take_uploads(app: Flask) -> None:
    """Call it after the guard is added, which sets each request's limit and refuses strangers."""
    app.before_request(cast(Any, _take_body))  # the app supplies its store
    app.after_request(_hang_up_on_the_rest)
    app.teardown_request(_drop_body)


def _take_body(store: Store) -> None:
    environ, largest = request.environ, request.max_content_length or 0
    if request.endpoint is None:
        return
    if "Transfer-Encoding" in request.headers:
        environ["wsgi.input_terminated"] = True  # it comes in chunks, and its length is not known
    elif not request.content_length:
        environ["wsgi.input"] = io.BytesIO()
        return
    try:
        g.upload = _place_for(largest, store)
        shutil.copyfileobj(get_input_stream(environ, max_content_length=largest), g.upload)
        g.upload.seek(0)
    except OSError as error:
        raise NotStored(error) from error
    environ["wsgi.input"] = g.upload


def _place_for(largest: int, store: Store) -> IO[bytes]:
    if largest <= KEPT_IN_MEMORY:
        return io.BytesIO()
    return tempfile.TemporaryFile(dir=store.folder if largest > KEPT_IN_TMP else None)


def _hang_up_on_the_rest(response: Response) -> Response:
    if "upload" in g or (request.content_length or 0) <= SWALLOWED:
        return response
    if request.max_content_length is None:  # the guard never came to this sender's limit
        response = make_response({"error": "That is too large for this address."}, 413)
    response.headers["Connection"] = "close"
    return response


def _drop_body(_: BaseException | None) -> None:
    upload: IO[bytes] | None = g.pop("upload", None)
    if upload:
        with suppress(OSError):  # a full disk refuses what was still buffered
            upload.close()
