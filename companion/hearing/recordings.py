"""Reads sound files of any common kind as 16-bit mono sound at the model's rate."""

import io
import os
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from companion.hearing import RATE
from companion.hearing.helper import Answering, Helper, HelperError, answer_questions

MAX_MINUTES = 10
# Not playlists, which would have the decoder open other files or addresses.
_FORMATS = "wav,w64,aiff,au,caf,flac,mp3,aac,ogg,mov,matroska,amr,asf"
_SOUND, _REFUSAL = b"+", b"-"  # the first byte of the helper's answer


class RecordingError(ValueError):
    """A sound file cannot be used. The message is one sentence that names the file and the cause."""


def load_recording(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return decode_recording(file, str(path))
    except OSError as error:
        raise RecordingError(f"{path} cannot be read: {error.strerror}.") from error


def decode_recording(file: BinaryIO, name: str) -> bytes:
    import av

    resampler, pcm = av.AudioResampler("s16", "mono", RATE), io.BytesIO()
    try:
        with av.open(file, "r", options={"format_whitelist": _FORMATS}, metadata_errors="replace") as opened:
            if not opened.streams.audio:
                raise RecordingError(f"{name} has no sound in it.")
            for frame in chain(opened.decode(audio=0), [None]):
                pcm.writelines(resampled.to_ndarray().tobytes() for resampled in resampler.resample(frame))
                if pcm.tell() > 2 * MAX_MINUTES * 60 * RATE:
                    raise RecordingError(f"{name} is longer than the limit of {MAX_MINUTES} minutes.")
    except RecordingError:
        raise
    except (av.FFmpegError, ValueError, OSError) as error:
        raise RecordingError(f"{name} is not a sound file that can be read, such as WAV or MP3.") from error
    return pcm.getvalue()


def load_apart(source: Path | bytes) -> bytes:
    """Decodes a file, or a file's contents, in a helper process, so that no decoder stays in the table's."""
    path, contents = (bytes(source), b"") if isinstance(source, Path) else (b"", source)
    helper = Helper(__name__, path)
    try:
        answer = helper.ask(contents)
    except HelperError as error:
        raise RecordingError(f"{os.fsdecode(path) or 'That file'} could not be decoded.") from error
    finally:
        helper.stop()
    if answer[:1] == _REFUSAL:
        raise RecordingError(os.fsdecode(answer[1:]))
    return answer[1:]


def _decoder(path: bytes) -> Answering:
    def answer(contents: bytes) -> bytes:
        try:
            if path:
                return _SOUND + load_recording(Path(os.fsdecode(path)))
            return _SOUND + decode_recording(io.BytesIO(contents), "That")
        except RecordingError as error:
            return _REFUSAL + os.fsencode(str(error))

    return answer


if __name__ == "__main__":
    answer_questions(_decoder)
