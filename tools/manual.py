"""Remakes the builder's pictures and tables from the default configuration: python -m tools.manual"""

import math
import re
from pathlib import Path

from companion.config import Config
from hardware.enclosure.optics import CAMERAS, DIE_PIXELS
from tools import pictures

DOCS = Path(__file__).parents[1] / "docs"

ZONES_CM = (18, 30, 50)
MARGIN = 1.15  # at the lowest height, the picture is this much larger than the zone
DIE_CM = 1.6


def heights(camera: str, zone_cm: int) -> tuple[int, int]:
    """The lowest that shows the whole zone, and the highest at which a die is still big enough."""
    across, down, width = CAMERAS[camera]
    lowest = MARGIN * zone_cm / 2 / math.tan(math.radians(down / 2))
    highest = width * DIE_CM / DIE_PIXELS / 2 / math.tan(math.radians(across / 2))
    return 5 * math.ceil(lowest / 5), 5 * math.floor(highest / 5)


def height_table() -> str:
    rows = [[str(cm), *(_span(*heights(camera, cm)) for camera in CAMERAS)] for cm in ZONES_CM]
    return _table(["Zone", *CAMERAS], rows)


def generated(config: Config) -> dict[Path, str]:
    """What each generated file should hold."""
    manual = (DOCS / "building.md").read_text(encoding="utf-8")
    manual = re.sub(
        "(<!-- heights -->\n).*?(<!-- end -->)", rf"\1{height_table()}\2", manual, flags=re.DOTALL
    )
    return {
        DOCS / "building.md": manual,
        DOCS / "box" / "wiring.svg": pictures.wiring(config),
        DOCS / "box" / "labels.svg": pictures.labels(config),
        DOCS / "box" / "mat.svg": pictures.mat(),
    }


def _span(lowest: int, highest: int) -> str:
    return f"{lowest}–{highest}" if lowest < highest else str(lowest)


def _table(headings: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])


if __name__ == "__main__":
    for path, content in generated(Config()).items():
        path.write_text(content, encoding="utf-8")
