"""Picture files in, marked pictures out. `unpacking` has the kinds of file and their limits."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.reading import Box, Die, Picture
from companion.vision.unpacking import MAX_BYTES, unpack
from companion.vision.unpacking import PictureError as PictureError

_SURE, _UNSURE, _INK = (90, 200, 255), (235, 235, 235), (20, 20, 30)
_one_at_a_time = threading.Lock()  # so that memory is bounded by one picture, however many phones send one


class Mark(NamedTuple):
    """A box to draw on a picture, and the text beside it, which may be empty."""

    box: Box
    text: str
    sure: bool


@dataclass(frozen=True)
class Photo:
    """An upright picture, perhaps shrunk, and the (width, height) that it had upright in its file."""

    picture: Picture
    size: tuple[int, int]

    def full_size(self, box: Box) -> Box:
        """A box in `picture`, in the pixels of the file."""
        across, down = self.size[0] / self.picture.shape[1], self.size[1] / self.picture.shape[0]
        return round(box[0] * across), round(box[1] * down), round(box[2] * across), round(box[3] * down)


def decode(data: bytes) -> Picture:
    """The upright picture in a file's bytes. Like every way in here, it raises `PictureError`."""
    return decode_photo(data).picture


def load(path: str | Path) -> Picture:
    return load_photo(path).picture


def load_photo(path: str | Path) -> Photo:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PictureError(f"The picture cannot be opened: {str(error.strerror).lower()}.") from error
    return decode_photo(data)


def decode_photo(data: bytes) -> Photo:
    with _one_at_a_time:
        image, size = unpack(data)
        return Photo(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR), size)


def annotate(picture: Picture, dice: Iterable[Die]) -> Picture:
    """A copy with each die boxed and its face written beside it."""
    return draw_marks(picture, map(die_mark, dice))


def die_mark(die: Die) -> Mark:
    """Its face, with a question mark if it is not sure."""
    return Mark(die.box, str(die.face) if die.sure else f"{die.face}?", die.sure)


def draw_marks(picture: Picture, marks: Iterable[Mark]) -> Picture:
    """A copy with the marks drawn on it."""
    marked = picture.copy()
    for mark in marks:
        _draw(marked, mark)
    return marked


def _draw(picture: Picture, mark: Mark) -> None:
    (x0, y0, x1, y1), text, sure = mark
    colour = _SURE if sure else _UNSURE
    scale = max(0.45, (x1 - x0) / 110, picture.shape[1] / 800)
    line = max(1, round(scale * 2))
    cv2.rectangle(picture, (x0, y0), (x1, y1), colour, line, cv2.LINE_AA)
    if not text:
        return
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
    width, height = width + 4 * line, height + 4 * line
    top = y0 - height if y0 >= height else min(y1, picture.shape[0] - height)
    cv2.rectangle(picture, (x0, top), (x0 + width, top + height), colour, cv2.FILLED)
    corner = (x0 + 2 * line, top + height - 2 * line)
    cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, _INK, line, cv2.LINE_AA)


def jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
