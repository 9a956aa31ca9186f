"""Lays a screen out on the display's 128 x 64 dots."""

from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from companion.cues import Screen
from hardware.display.names import labels, relabelled

WIDTH, HEIGHT = 128, 64
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
_SMALL_SIZES = (11, 10, 9)
_BIG_SIZES = (24, 20, 16, 13, 11)
_NAME_LETTERS = (40, 12, 8, 6, 4)  # tried in turn until a line fits
_MAX_CHARACTERS = 120

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@dataclass(frozen=True)
class _Line:
    text: str
    middle: int  # the row that it is centred on
    face: str
    sizes: tuple[int, ...]  # largest first

    @property
    def fits(self) -> bool:
        return _fits(self.text, self.face, self.sizes[-1])


def draw_screen(screen: Screen) -> Image.Image:
    """Four centred lines, of which a long detail takes two.

    A line that is too long gets smaller type, then shorter names, and at last loses its middle.
    """
    picture = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    for line in _layout(screen):
        size = next((size for size in line.sizes if _fits(line.text, line.face, size)), line.sizes[-1])
        text = line.text if line.fits else _without_middle(line)
        pen.text((WIDTH // 2, line.middle), text, font=_font(line.face, size), fill=1, anchor="mm")
    return picture


def cut_lines(screen: Screen) -> list[str]:
    """The lines that would lose their middle. The games' tests check that their screens have none."""
    return [line.text for line in _layout(screen) if not line.fits]


def _layout(screen: Screen) -> list[_Line]:
    def line(text: str, middle: int, face: str, sizes: tuple[int, ...]) -> _Line:
        choices = [_Line(wording, middle, face, sizes) for wording in _wordings(text, screen.names)]
        return next((choice for choice in choices if choice.fits), choices[-1])

    frame = [line(screen.title, 6, _PLAIN, _SMALL_SIZES), line(screen.prompt, 57, _PLAIN, _SMALL_SIZES)]
    smallest = _SMALL_SIZES[-1:]
    wrappings = [_wrap(wording) for wording in _wordings(screen.detail, screen.names)]
    first, rest = next((two for two in wrappings if _fits(two[1], _PLAIN, *smallest)), wrappings[-1])
    if rest:
        details = [_Line(first, 35, _PLAIN, smallest), _Line(rest, 46, _PLAIN, smallest)]
        return [*frame, line(screen.big, 21, _BOLD, _BIG_SIZES[2:]), *details]
    big = line(screen.big, 26 if first else 32, _BOLD, _BIG_SIZES)
    return [*frame, big, _Line(first, 45, _PLAIN, _SMALL_SIZES)]


def _wordings(text: str, names: tuple[str, ...]) -> list[str]:
    """The text on one line, with the names in it ever shorter."""
    wordings = (relabelled(text, labels(names, letters)) for letters in _NAME_LETTERS)
    return list(dict.fromkeys(" ".join(wording.split())[:_MAX_CHARACTERS] for wording in wordings))


def _wrap(text: str) -> tuple[str, str]:
    """The words that fit on one line of the smallest type, and the rest."""
    words = text.split()
    count = len(words)
    while count > 1 and not _fits(" ".join(words[:count]), _PLAIN, _SMALL_SIZES[-1]):
        count -= 1
    return " ".join(words[:count]), " ".join(words[count:])


def _without_middle(line: _Line) -> str:
    head, tail = line.text[: len(line.text) // 2], line.text[len(line.text) // 2 :]
    while not _fits(f"{head}…{tail}", line.face, line.sizes[-1]):
        head, tail = head[:-1], tail[1:]
    return f"{head}…{tail}"


def _fits(text: str, face: str, size: int) -> bool:
    return _font(face, size).getlength(text, mode="1") <= WIDTH


@cache
def _font(face: str, size: int) -> Font:
    """DejaVu, which the installer brings, covers Latin, Greek and Cyrillic; Pillow's own face, only Latin."""
    try:
        return ImageFont.truetype(f"{face}.ttf", size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return ImageFont.load_default(size)
