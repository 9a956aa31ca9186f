"""Lays a screen out on the display's 128 x 64 dots."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from companion.cues import Screen

WIDTH, HEIGHT = 128, 64
_SMALL_SIZES = (11, 10, 9)
_BIG_SIZES = (24, 20, 16, 13, 11)
_MAX_CHARACTERS = 120

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def draw_screen(screen: Screen) -> Image.Image:
    """Four centred lines. A long one shrinks, and at the smallest size loses its middle."""
    picture = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    for text, middle, face, sizes in (
        (screen.title, 6, "DejaVuSans", _SMALL_SIZES),
        (screen.big, 26 if screen.detail else 32, "DejaVuSans-Bold", _BIG_SIZES),
        (screen.detail, 45, "DejaVuSans", _SMALL_SIZES),
        (screen.prompt, 57, "DejaVuSans", _SMALL_SIZES),
    ):
        line, font = _fit(" ".join(text.split())[:_MAX_CHARACTERS], [_font(face, size) for size in sizes])
        pen.text((WIDTH // 2, middle), line, font=font, fill=1, anchor="mm")
    return picture


def _fit(line: str, fonts: list[Font]) -> tuple[str, Font]:
    for font in fonts:
        if font.getlength(line, mode="1") <= WIDTH:
            return line, font
    head, tail = line[: len(line) // 2], line[len(line) // 2 :]
    while font.getlength(f"{head}…{tail}", mode="1") > WIDTH:
        head, tail = head[:-1], tail[1:]
    return f"{head}…{tail}", font


@cache
def _font(face: str, size: int) -> Font:
    """DejaVu, which the installer brings, covers Latin, Greek and Cyrillic; Pillow's own face, only Latin."""
    try:
        return ImageFont.truetype(f"{face}.ttf", size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return ImageFont.load_default(size)
