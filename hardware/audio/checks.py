"""What the doctor finds of the microphone, and of how fast this machine hears."""

from collections.abc import Callable
from contextlib import closing
from itertools import islice

from companion.config import Config
from companion.downloads import HEARING, models_folder
from companion.hearing import decibels
from companion.hearing.microphone import Microphone, MicrophoneError
from companion.hearing.recogniser import RecogniserProcess
from companion.hearing.recordings import RecordingError
from companion.hearing.service import MODEL_FAILED, NO_MICROPHONE, ListeningService
from companion.hearing.utterances import PAUSE_SECONDS
from companion.helper import HelperError
from hardware.audio.microphones import choose_microphone

SLOWEST_ANSWER = 1.0  # seconds: after a longer silence, people say the call again
DEAD_DB = -85.0  # no live microphone is this quiet
PIECES_TRIED = 16  # half a second

Finding = tuple[str, bool | None, str, str]  # the name, whether it is well, what was found, how to mend it


def sound_checks(listening: ListeningService) -> list[Finding]:
    """For a running table. Listening is optional, so a part of it that was never there is not judged."""
    microphone, lack = listening.microphone, listening.lack()
    if lack or microphone is None:
        return [("Listening", None, lack or NO_MICROPHONE, "")]
    return [_microphone(microphone, listening.trouble, listening.level), _speed(listening.time_a_call)]


def sound_checks_alone(config: Config) -> list[Finding]:
    """With no table running, the microphone and the model are opened for a moment."""
    models = models_folder(config.models)
    try:
        microphone, lack = choose_microphone(config.microphone), HEARING.lack(models)
    except RecordingError as error:
        return [("Microphone", False, str(error), 'Set microphone = "auto" in the configuration.')]
    if lack or microphone is None:
        return [("Listening", None, lack or NO_MICROPHONE, "")]
    with closing(RecogniserProcess(models)) as recogniser:
        return [_try(microphone), _speed(recogniser.time_a_call)]


def _try(microphone: Microphone) -> Finding:
    try:
        with closing(microphone.pieces()) as pieces:
            return _microphone(microphone, "", max(map(decibels, islice(pieces, PIECES_TRIED))))
    except MicrophoneError as error:
        return _microphone(microphone, str(error), DEAD_DB)


def _microphone(microphone: Microphone, trouble: str, level: float) -> Finding:
    if trouble:
        return "Microphone", False if microphone.is_expected else None, trouble, ""
    if level < DEAD_DB:
        mend = "Unmute it, and raise its capture level in alsamixer."
        return "Microphone", None, f"Only silence comes from {microphone.name} just now.", mend
    return "Microphone", True, f"Sound comes from {microphone.name}.", ""


def _speed(time_a_call: Callable[[], float]) -> Finding:
    try:
        seconds = PAUSE_SECONDS + time_a_call()
    except HelperError:
        return "Listening", False, MODEL_FAILED, ""
    finding = f"A call is answered about {seconds:.1f} s after it ends."
    if seconds > SLOWEST_ANSWER:
        mend = "Use a Pi 4 or 5 with a good power supply, or switch listening off on the host's page."
        return "Listening", False, f"This machine is too slow to listen. {finding}", mend
    return "Listening", True, finding, ""
