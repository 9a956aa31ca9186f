"""Picture files in, marked pictures out: whatever a phone makes, within stated limits."""

import io
import math
import threading
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from companion.vision.reading import Box, Die, Picture

MAX_BYTES = 64 * 2**20
MAX_MEGAPIXELS = 65
MAX_SIDE = 2560  # a longer picture is shrunk: a die 1/100 of its width still has 16 pixels or more
MIN_SIDE = 16

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_ORIENTATION = 0x0112
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_BACKDROP = (128, 128, 128, 255)  # behind transparency, so that both white and black dice stand out
_SURE, _UNSURE, _INK = (90, 200, 255), (235, 235, 235), (20, 20, 30)
_one_at_a_time = threading.Lock()  # so that memory is bounded by one picture, however many phones send one


class PictureError(ValueError):
    """The picture cannot be read. The message is one sentence that says why."""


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
    _check_file(data)
    with _one_at_a_time, warnings.catch_warnings():
        warnings.simplefilter(
            "ignore"
        )  # Pillow's remarks on odd metadata, and on sizes that we refuse anyway
        try:
            return _unpack(data)
        except PictureError:
            raise
        except UnidentifiedImageError as error:
            raise PictureError("This is not a JPEG, PNG, WebP, BMP, GIF or TIFF picture.") from error
        except Image.DecompressionBombError as error:
            raise PictureError(f"The picture has more than {MAX_MEGAPIXELS} megapixels.") from error
        except MemoryError as error:
            raise PictureError("There is not enough memory for a picture of this size.") from error
        except Exception as error:  # each of Pillow's decoders fails in its own way
            raise PictureError("The picture is damaged or cut short.") from error


def _check_file(data: bytes) -> None:
    if not data:
        raise PictureError("The picture file is empty.")
    if len(data) > MAX_BYTES:
        raise PictureError(f"The picture file is larger than {MAX_BYTES // 2**20} MB.")
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise PictureError("HEIC pictures cannot be read: save the photo as a JPEG.")


def _unpack(data: bytes) -> Photo:
    image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    width, height = image.size
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise PictureError(f"The picture has more than {MAX_MEGAPIXELS} megapixels.")
    if min(width, height) < MIN_SIDE * _shrinkage(image):
        raise PictureError(f"The picture is too small or thin to show dice, at {width} × {height} pixels.")
    image.draft("RGB", (width // _shrinkage(image), height // _shrinkage(image)))  # JPEGs unpack small
    small = _shrink_webp(data, image) if image.format == "WEBP" else _shrink(image)
    turn = image.getexif().get(_ORIENTATION)
    if turn in _UPRIGHT:
        small = small.transpose(_UPRIGHT[turn])
    size = (height, width) if turn in (5, 6, 7, 8) else (width, height)
    return Photo(cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), size)


def _shrinkage(image: Image.Image) -> int:
    return math.ceil(max(image.size) / MAX_SIDE)


def _shrink(image: Image.Image) -> Image.Image:
    """Convert in strips, so that a large picture is in memory only once."""
    factor = _shrinkage(image)
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, 128 * factor):
        strip = image.crop((0, top, image.width, min(top + 128 * factor, image.height)))
        small.paste(_eight_bit_colour(strip).reduce(factor), (0, top // factor))
    return small


def _shrink_webp(data: bytes, image: Image.Image) -> Image.Image:
    """Pillow would hold four copies of a WebP; OpenCV holds one."""
    factor = _shrinkage(image)
    whole = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if whole is None:
        raise PictureError("The picture is damaged or cut short.")
    small = cv2.resize(whole, (image.width // factor, image.height // factor), interpolation=cv2.INTER_AREA)
    return _eight_bit_colour(Image.fromarray(cv2.cvtColor(small, cv2.COLOR_BGRA2RGBA)))


def _eight_bit_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if "A" in image.mode or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image.convert("RGB")


def annotate(picture: Picture, dice: Iterable[Die]) -> Picture:
    """A copy with each die boxed and its face written beside it, with a question mark if it is not sure."""
    marked = picture.copy()
    for die in dice:
        _mark(marked, die)
    return marked


def _mark(picture: Picture, die: Die) -> None:
    x0, y0, x1, y1 = die.box
    colour, text = (_SURE, str(die.face)) if die.sure else (_UNSURE, f"{die.face}?")
    scale = max(0.45, (x1 - x0) / 110, picture.shape[1] / 800)
    line = max(1, round(scale * 2))
    cv2.rectangle(picture, (x0, y0), (x1, y1), colour, line, cv2.LINE_AA)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
    width, height = width + 4 * line, height + 4 * line
    top = y0 - height if y0 >= height else min(y1, picture.shape[0] - height)
    cv2.rectangle(picture, (x0, top), (x0 + width, top + height), colour, cv2.FILLED)
    corner = (x0 + 2 * line, top + height - 2 * line)
    cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, _INK, line, cv2.LINE_AA)


def jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
