"""Unpacks a picture file to an upright RGB image of a modest size, within stated limits.

A large picture is unpacked by a short-lived helper with a hard limit on its memory, so no file can make the
table's own process grow or crash. That helper starts quickly and small because this module imports little.
"""

import importlib
import io
import math
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import pillow_heif
from PIL import AvifImagePlugin, ExifTags, Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from companion.helper import HelperError, run_apart

MAX_BYTES = 64 * 2**20
MAX_MEGAPIXELS = 65
HEAVY_MEGAPIXELS = 13  # a larger picture that fails to unpack has most likely run out of memory
MAX_SIDE = 2560  # a longer picture is shrunk: a die 1/100 of its width still has 16 pixels or more
MIN_SIDE = 16
MAX_MEMORY = 235 * 10**6  # bytes, of the process that unpacks a large picture
SMALL_PIXELS, SMALL_BYTES = 2_200_000, 8 * 2**20  # up to here, a picture needs no process of its own

_KINDS = {"JPEG": "JPEG", "PNG": "PNG", "HEIF": "HEIC", "AVIF": "AVIF", "WEBP": "WebP"}  # by Pillow's names
_KINDS |= {name: name for name in ("BMP", "GIF", "TIFF")}
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations
_BACKDROP = (128, 128, 128, 255)  # behind transparency, so that both white and black dice stand out
_DAMAGED = "The picture is damaged or cut short."
_REMEDY = "save it smaller, or as an ordinary JPEG"
_ODD_TIFF = "The TIFF is damaged, or has colours of more than 16 bits: save it as an ordinary JPEG."
_TOO_HEAVY = f"The picture needs too much memory or time to unpack: {_REMEDY}."

pillow_heif.register_heif_opener(decode_threads=2)
AvifImagePlugin.DEFAULT_MAX_THREADS = 2  # each thread's stack counts against MAX_MEMORY

Unpacked = tuple[Image.Image, tuple[int, int]]  # and the width and height that it has upright in its file


class PictureError(ValueError):
    """The picture cannot be read. The message is one sentence that says why."""


def unpack(data: bytes) -> Unpacked:
    """The picture in a file's bytes, at most `MAX_SIDE` a side. Raises `PictureError`."""
    if not data:
        raise PictureError("The picture file is empty.")
    if len(data) > MAX_BYTES:
        raise PictureError(f"The picture file is larger than {MAX_BYTES // 2**20} MB.")
    if len(data) <= SMALL_BYTES:
        with _plain_errors():
            image = _open(data)
            if image.width * image.height <= SMALL_PIXELS:
                return _upright(image, data)
    try:
        return run_apart(_unpack_within_limit, data)
    except HelperError as error:  # a decoder that is refused memory may end the process
        raise PictureError(_TOO_HEAVY) from error


def _unpack_within_limit(data: bytes) -> Unpacked:
    with _plain_errors():
        image = _open(data)
    if image.format == "WEBP":
        importlib.import_module("cv2")  # now, since it reserves far more memory than it uses
    if sys.platform == "linux":
        _limit_memory()
    with _plain_errors(_likely_failure(image)):
        return _upright(image, data)


def _limit_memory() -> None:
    """Let this process claim only what would bring it up to `MAX_MEMORY`."""
    import resource

    _, resident, _, _, _, claimed, _ = map(int, Path("/proc/self/statm").read_text().split())
    limit = MAX_MEMORY + (claimed - resident) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


@contextmanager
def _plain_errors(failure: str = _DAMAGED) -> Iterator[None]:
    """Each decoder fails in its own way, and warns of odd metadata and of sizes that are refused anyway."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except PictureError:
        raise
    except UnidentifiedImageError as error:
        *most, last = _KINDS.values()
        raise PictureError(f"This is not a {', '.join(most)} or {last} picture.") from error
    except Image.DecompressionBombError as error:
        raise PictureError(f"The picture has more than {MAX_MEGAPIXELS} megapixels.") from error
    except MemoryError as error:
        raise PictureError(_TOO_HEAVY) from error
    except Exception as error:
        raise PictureError(failure) from error


def _open(data: bytes) -> Image.Image:
    """Read the header alone, and refuse what is past the limits."""
    try:
        image = Image.open(io.BytesIO(data), formats=list(_KINDS))
    except UnidentifiedImageError as error:
        if data.startswith(tuple(TiffImagePlugin.PREFIXES)):
            raise PictureError(_ODD_TIFF) from error
        raise
    width, height = image.size
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise PictureError(f"The picture has more than {MAX_MEGAPIXELS} megapixels.")
    if min(width, height) < MIN_SIDE * _shrinkage(image.size):
        raise PictureError(f"The picture is too small or thin to show dice, at {width} × {height} pixels.")
    return image


def _likely_failure(image: Image.Image) -> str:
    """Most decoders report a lack of memory as damage. An ordinary JPEG needs little at any size."""
    ordinary_jpeg = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    if ordinary_jpeg or image.width * image.height <= HEAVY_MEGAPIXELS * 10**6:
        return _DAMAGED
    return f"The picture needs too much memory to unpack, or is damaged: {_REMEDY}."


def _upright(image: Image.Image, data: bytes) -> Unpacked:
    width, height = image.size
    if image.format == "HEIF":
        small = _shrink_heic(data)
    elif image.format == "WEBP" and width * height > SMALL_PIXELS:
        small = _shrink_webp(data)
    else:
        factor = _shrinkage(image.size)
        image.draft("RGB", (width // factor, height // factor))  # JPEGs unpack small
        white = _white_level(image)
        small = _shrink(image.size, lambda top, rows: image.crop((0, top, image.width, top + rows)), white)
    turn = small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return small, (height, width) if turn in _ON_ITS_SIDE else (width, height)


def _shrinkage(size: tuple[int, int]) -> int:
    return math.ceil(max(size) / MAX_SIDE)


def _shrink(
    size: tuple[int, int], strip: Callable[[int, int], Image.Image], white: float = 255
) -> Image.Image:
    """Convert in strips, each given by its top and its height, so that a picture is in memory only once."""
    (width, height), factor = size, _shrinkage(size)
    small = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, 128 * factor):
        rows = _eight_bit_colour(strip(top, min(128 * factor, height - top)), white)
        small.paste(rows.reduce(factor), (0, top // factor))
    return small


def _shrink_heic(data: bytes) -> Image.Image:
    """Straight from the decoder's own buffer, which Pillow would copy."""
    heic = pillow_heif.open_heif(io.BytesIO(data))
    pixels, stride, mode = memoryview(heic.data), heic.stride, heic.mode

    def strip(top: int, rows: int) -> Image.Image:
        return Image.frombytes(mode, (heic.size[0], rows), pixels[top * stride :], "raw", mode, stride)

    return _shrink(heic.size, strip)


def _shrink_webp(data: bytes) -> Image.Image:
    """Pillow would hold four copies of a WebP; OpenCV holds one."""
    import cv2
    import numpy as np

    whole = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if whole is None:
        raise OSError("OpenCV cannot unpack this WebP.")
    size = whole.shape[1], whole.shape[0]
    return _shrink(
        size, lambda top, rows: Image.fromarray(cv2.cvtColor(whole[top : top + rows], cv2.COLOR_BGRA2RGBA))
    )


def _white_level(image: Image.Image) -> float:
    """The value of white. Floats and 32-bit grey have no agreed scale, so there it is the brightest pixel."""
    if image.mode in ("F", "I"):
        brightest = cast(float, image.getextrema()[1])
        return max(brightest, 1.0)
    return 65535 if image.mode.startswith("I") else 255


def _eight_bit_colour(image: Image.Image, white: float) -> Image.Image:
    if image.mode[0] in "FI":  # deep grey, which Pillow would clip rather than scale
        image = image.convert("F").point(lambda level: level * (255 / white) + 0.5)
    if "A" in image.mode or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image.convert("RGB")
