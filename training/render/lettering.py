"""Numerals and words to print on rendered things."""

import functools
import string

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.render.chance import Array, Chance, floats

BUILT_IN = ""  # Pillow's own font; the others are in Debian's fonts-dejavu-core
FONTS = (BUILT_IN, "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf")
HEIGHT = 28  # pixels


def random_text(chance: Chance, length: int) -> str:
    return "".join(chance.choices(chance.choice([string.digits, string.ascii_uppercase]), k=length))


@functools.lru_cache(2000)
def lettering(text: str, font: str, underlined: bool = False, weight: int = 0) -> Array:
    """The ink of a text, from 0 to 1, cut tight but for a blank rim."""
    typeface = ImageFont.truetype(font, HEIGHT) if font else ImageFont.load_default(HEIGHT)
    page = Image.new("L", (HEIGHT * (len(text) + 2), 2 * HEIGHT))
    pen = ImageDraw.Draw(page)
    pen.text((HEIGHT // 2, HEIGHT // 4), text, 255, typeface, stroke_width=weight)
    left, _, right, bottom = page.getbbox() or (0, 0, 1, 1)
    if underlined:
        pen.rectangle((left, bottom + 2, right, bottom + 4), 255)
    return np.pad(floats(page.crop(page.getbbox())) / 255, 1)


def ink_at(ink: Array, across: Array, down: Array, height: float, width: float) -> Array:
    """The ink at some points, when it is printed around the origin at this height and width."""
    rows = ((down / height + 0.5) * ink.shape[0]).astype(int).clip(0, ink.shape[0] - 1)
    columns = ((across / width + 0.5) * ink.shape[1]).astype(int).clip(0, ink.shape[1] - 1)
    return floats(ink[rows, columns])
