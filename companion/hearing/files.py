"""`companion hear`: sound files in, one plain record each out."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from companion.arbiter.vocabulary import vocabulary_of
from companion.downloads import HEARING, DownloadError
from companion.hearing import Floats, from_pcm
from companion.hearing.grammar import Grammar
from companion.hearing.recogniser import Recogniser, Recognition
from companion.hearing.recordings import RecordingError, load_recording
from companion.hearing.utterances import Utterance, UtteranceCutter


def hear_files(files: Iterable[str], models: Path, game: str) -> Iterator[dict[str, Any]]:
    """Each file stands alone. Raises DownloadError if the model or its libraries are missing."""
    if lack := HEARING.lack(models):
        raise DownloadError(lack)
    recogniser = Recogniser(models)
    grammar = recogniser.grammar(vocabulary_of(game))
    for file in files:
        try:
            yield {"file": file} | _record(recogniser, grammar, from_pcm(load_recording(Path(file))))
        except RecordingError as error:
            yield {"file": file, "error": str(error)}


def hear_sound(
    recogniser: Recogniser, grammar: Grammar, sound: Floats
) -> list[tuple[Utterance, Recognition]]:
    """What was heard in each utterance. Words that were understood are not heard again in a pair."""
    cutter, found, understood_until = UtteranceCutter(), [], 0.0
    for utterance in cutter.feed(sound) + cutter.finish():
        if utterance.start >= understood_until and (heard := recogniser.recognise(utterance.sound, grammar)):
            found.append((utterance, heard))
            understood_until = utterance.end if heard.is_a_move else understood_until
    return found


def in_words(line: dict[str, Any]) -> str:
    heard = [
        f"{' '.join(map(str, each['command'].values()))}"
        f" at {each['at']:.1f} s{'' if each['sure'] else ' (not sure)'}"
        for each in line["heard"]
    ]
    return f"{line['file']}: {', '.join(heard) or 'no command'}"


def _record(recogniser: Recogniser, grammar: Grammar, sound: Floats) -> dict[str, Any]:
    began = time.perf_counter()
    heard = [
        {"at": round(utterance.start, 2), "command": recognition.command, "sure": recognition.sure}
        for utterance, recognition in hear_sound(recogniser, grammar, sound)
        if not recognition.phrase.follows_up
    ]
    return {"heard": heard, "ms": round((time.perf_counter() - began) * 1000, 2)}
