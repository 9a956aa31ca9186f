"""Lays a screen out on the display's 128 x 64 dots."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from companion.cues import Screen

WIDTH, HEIGHT = 128, 64
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
_SMALL_SIZES = (11, 10, 9)
_BIG_SIZES = (24, 20, 16, 13, 11)
_MAX_CHARACTERS = 120

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def draw_screen(screen: Screen) -> Image.Image:
    """Four centred lines. A long detail takes two; any other shrinks, and at last loses its middle."""
    picture = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    for text, middle, face, sizes in _layout(screen):
        line, font = _fit(" ".join(text.split())[:_MAX_CHARACTERS], [_font(face, size) for size in sizes])
        pen.text((WIDTH // 2, middle), line, font=font, fill=1, anchor="mm")
    return picture


def _layout(screen: Screen) -> list[tuple[str, int, str, tuple[int, ...]]]:
    """Each line with the row of its middle, its face and the sizes to try."""
    frame = [(screen.title, 6, _PLAIN, _SMALL_SIZES), (screen.prompt, 57, _PLAIN, _SMALL_SIZES)]
    first, rest = _wrap(screen.detail)
    if rest:
        details = [(first, 35, _PLAIN, _SMALL_SIZES[-1:]), (rest, 46, _PLAIN, _SMALL_SIZES[-1:])]
        return [*frame, (screen.big, 21, _BOLD, _BIG_SIZES[2:]), *details]
    return [*frame, (screen.big, 26 if first else 32, _BOLD, _BIG_SIZES), (first, 45, _PLAIN, _SMALL_SIZES)]


def _wrap(text: str) -> tuple[str, str]:
    """The words that fit on one line of the smallest type, and the rest."""
    words, font = text[:_MAX_CHARACTERS].split(), _font(_PLAIN, _SMALL_SIZES[-1])
    count = len(words)
    while count > 1 and font.getlength(" ".join(words[:count]), mode="1") > WIDTH:
        count -= 1
    return " ".join(words[:count]), " ".join(words[count:])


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
