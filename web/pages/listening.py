"""Listening and the box's voice: the host's settings, the doctor's test, and the demo's microphones."""

from contextlib import closing
from typing import Annotated, Literal

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.config import SpeakerConfig
from companion.cues import Cue, Sound
from companion.games.core.errors import Malformed, Refused
from companion.games.messages import Message
from companion.hearing import RATE
from companion.hearing.microphone import Playback
from companion.hearing.recordings import RecordingError, load_apart
from companion.hearing.service import ListeningService
from companion.table.service import TableService
from hardware.audio import settings
from hardware.audio.speech import choose_voice
from hardware.box import Box
from hardware.faults import PartError
from web.guard import allow, body

blueprint = Blueprint("listening", __name__, url_prefix="/api")

LARGEST_RECORDING = 20_000_000


class SoundChange(Message):
    """Any of the host's settings for listening and speaking."""

    on: bool | None = None
    volume: Annotated[int, Field(ge=0, le=100)] | None = None
    talk: Literal["tunes", "brief", "chatty"] | None = None


class Words(Message):
    """What the demo's synthetic player is to say."""

    words: str = Field(min_length=1, max_length=80)


@blueprint.get("/listening")
@allow("host")
def state(table: TableService, listening: ListeningService) -> ResponseReturnValue:
    test = listening.test
    return settings.stored_settings(table).model_dump() | {
        "on": listening.is_on,
        "listening": listening.is_listening,
        "summary": listening.summary(),
        "level": round(listening.level),
        "test": {
            "running": test.is_running,
            "utterances": test.utterances,
            "heard": test.heard and {"command": test.heard.command, "sure": test.heard.sure},
        },
    }


@blueprint.post("/listening")
@allow("host")
def change(table: TableService, listening: ListeningService, box: Box) -> ResponseReturnValue:
    wanted = body(SoundChange)
    if wanted.on is not None:
        listening.switch(wanted.on)
    if sound := wanted.model_dump(exclude={"on"}, exclude_none=True):
        table.change_setting(settings.KEY, settings.stored_settings(table).model_dump() | sound)
        box.play(Cue(Sound.DONE, "How is this?"))
    return state(table, listening)


@blueprint.post("/listening/test")
@allow("host")
def begin_test(table: TableService, listening: ListeningService) -> ResponseReturnValue:
    if not listening.is_listening:
        raise Refused(listening.summary())
    listening.begin_test()
    return state(table, listening)


@blueprint.post("/demo/recording")
@allow("host", largest=LARGEST_RECORDING)
def play_recording(listening: ListeningService, box: Box) -> ResponseReturnValue:
    """The body is a sound file, which the box then hears in real time."""
    _require_demo(listening, box)
    return {"seconds": _play(listening, request.get_data())}


@blueprint.post("/demo/say")
@allow("host")
def say(listening: ListeningService, box: Box) -> Response:
    """The natural voice, or else espeak-ng, says the words to the box. The browser plays the answer."""
    words = body(Words).words
    _require_demo(listening, box)
    try:
        with closing(choose_voice(SpeakerConfig(), listening.models)) as voice:
            sound = voice.say(words)
    except PartError as error:
        raise Refused(str(error)) from None
    _play(listening, sound)
    return Response(sound, mimetype="audio/wav")


def _require_demo(listening: ListeningService, box: Box) -> None:
    if not box.mock:
        abort(404)
    if lack := listening.lack():
        raise Refused(lack)


def _play(listening: ListeningService, file: bytes) -> float:
    try:
        pcm = load_apart(file)
    except RecordingError as error:
        raise Malformed(str(error)) from None
    listening.play(Playback(pcm, "a recording"))
    return round(len(pcm) / 2 / RATE, 1)
