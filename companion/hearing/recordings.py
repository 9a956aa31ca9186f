"""Reads sound files of any common kind as 16-bit mono sound at the model's rate."""

import io
import os
from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from companion.hearing import RATE, Floats, as_pcm
from companion.helper import HelperError, run_apart

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

MAX_MINUTES = 10
# Not playlists, which would have the decoder open other files or addresses.
_FORMATS = "wav,w64,aiff,au,caf,flac,mp3,aac,ogg,mov,matroska,amr,asf"
_FRAMES_MIXED_TOGETHER = 256  # several seconds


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

    pcm = io.BytesIO()
    try:
        with av.open(file, "r", options={"format_whitelist": _FORMATS}, metadata_errors="replace") as opened:
            if not opened.streams.audio:
                raise RecordingError(f"{name} has no sound in it.")
            for channels in _stretches(_frames(opened)):
                pcm.write(as_pcm(_mixed(channels)))
                if pcm.tell() > 2 * MAX_MINUTES * 60 * RATE:
                    raise RecordingError(f"{name} is longer than the limit of {MAX_MINUTES} minutes.")
    except RecordingError:
        raise
    except (av.FFmpegError, ValueError, OSError) as error:
        raise RecordingError(f"{name} is not a sound file that can be read, such as WAV or MP3.") from error
    return pcm.getvalue()


def load_apart(source: Path | bytes) -> bytes:
    """Decodes a file, or a file's contents, in a helper process, so that no decoder stays in the table's."""
    try:
        if isinstance(source, Path):
            return run_apart(_load_named, bytes(source))
        return run_apart(_decode_contents, source)
    except HelperError as error:
        name = source if isinstance(source, Path) else "That file"
        raise RecordingError(f"{name} could not be decoded.") from error


def _load_named(path: bytes) -> bytes:
    return load_recording(Path(os.fsdecode(path)))


def _decode_contents(contents: bytes) -> bytes:
    return decode_recording(io.BytesIO(contents), "That")


def _frames(opened: "InputContainer") -> Iterator["AudioFrame"]:
    """Decodes each packet that can be. Where two MP3s were joined, the second one's tags cannot."""
    import av

    failure, decoded = None, False
    for packet in opened.demux(opened.streams.audio[0]):
        try:
            for frame in packet.decode():
                decoded = True
                yield frame
        except av.InvalidDataError as error:
            failure = error
    if failure and not decoded:
        raise failure


def _stretches(frames: Iterator["AudioFrame"]) -> Iterator[Floats]:
    """Sound at the model's rate, with a column for each channel. A file may change its form on the way."""
    import av

    for _, alike in groupby(frames, lambda frame: (frame.sample_rate, frame.layout.name, frame.format.name)):
        resampler = av.AudioResampler("flt", rate=RATE)
        resampled = chain.from_iterable(map(resampler.resample, chain(alike, [None])))
        while some := list(islice(resampled, _FRAMES_MIXED_TOGETHER)):
            yield np.vstack([frame.to_ndarray().reshape(frame.samples, -1) for frame in some])


def _mixed(channels: Floats) -> Floats:
    """One channel from several. An inverted one is turned back, and an empty one makes nothing fainter."""
    likeness = channels.T @ channels
    levels = np.sqrt(likeness.diagonal())
    signs = np.where(likeness[levels.argmax()] < 0, -1, 1)
    return np.asarray(channels @ signs * (levels.max() / (levels.sum() or 1)), np.float32)
