"""`companion hear`: sound files in, one plain record each out."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from companion.downloads import HEARING, DownloadError
from companion.hearing import Floats, from_pcm
from companion.hearing.grammar import Phrases
from companion.hearing.recogniser import Recogniser, Recognition
from companion.hearing.recordings import RecordingError, load_recording
from companion.hearing.utterances import Utterance, UtteranceCutter


def hear_files(files: Iterable[str], models: Path, phrases: Phrases) -> Iterator[dict[str, Any]]:
    """Each file stands alone. Raises DownloadError if the model or its libraries are missing."""
    if lack := HEARING.lack(models):
        raise DownloadError(lack)
    recogniser = Recogniser(models, phrases)
    for file in files:
        try:
            yield {"file": file} | _record(recogniser, from_pcm(load_recording(Path(file))))
        except RecordingError as error:
            yield {"file": file, "error": str(error)}


def hear_sound(recogniser: Recogniser, sound: Floats) -> list[tuple[Utterance, Recognition]]:
    cutter = UtteranceCutter()
    utterances = cutter.feed(sound) + cutter.finish()
    return [(each, heard) for each in utterances if (heard := recogniser.recognise(each.sound))]


def in_words(line: dict[str, Any]) -> str:
    heard = [
        f"{' '.join(each['command'].values())} at {each['at']:.1f} s{'' if each['sure'] else ' (not sure)'}"
        for each in line["heard"]
    ]
    return f"{line['file']}: {', '.join(heard) or 'no command'}"


def _record(recogniser: Recogniser, sound: Floats) -> dict[str, Any]:
    began = time.perf_counter()
    heard = [
        {"at": round(utterance.start, 2), "command": recognition.command, "sure": recognition.sure}
        for utterance, recognition in hear_sound(recogniser, sound)
    ]
    return {"heard": heard, "ms": round((time.perf_counter() - began) * 1000, 2)}
