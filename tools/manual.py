"""Remakes the builder's pictures and tables from the default configuration: python -m tools.manual"""

import math
import re
from pathlib import Path

from companion.config import Config
from hardware.enclosure.optics import CAMERAS, DIE_PIXELS
from tools import pictures

DOCS = Path(__file__).parents[1] / "docs"

ZONES_CM = {"The printed mat, 18 cm": 18, "A tray, 30 cm": 30, "A small table, 50 cm": 50}
MARGIN = 1.15
DIE_CM = 1.6


def heights(camera: str, zone_cm: int) -> tuple[int, int]:
    """The lowest that shows the whole zone, and the highest at which a die is still big enough."""
    across, down, width = CAMERAS[camera]
    lowest = MARGIN * zone_cm / 2 / math.tan(math.radians(down / 2))
    highest = width * DIE_CM / DIE_PIXELS / 2 / math.tan(math.radians(across / 2))
    return 5 * math.ceil(lowest / 5), 5 * math.floor(highest / 5)


def height_table() -> str:
    rows = [[zone, *(_span(*heights(camera, cm)) for camera in CAMERAS)] for zone, cm in ZONES_CM.items()]
    return _table(["Reveal zone", *CAMERAS], rows)


def pin_table(config: Config) -> str:
    rows = [[wire.part, str(wire.position), wire.signal, wire.route] for wire in pictures.wires(config)]
    return _table(["Part", "Header position", "Signal", "From the pin"], rows)


def generated(config: Config) -> dict[Path, str]:
    """What each generated file should hold."""
    manual = (DOCS / "building.md").read_text(encoding="utf-8")
    for name, table in {"pins": pin_table(config), "heights": height_table()}.items():
        manual = re.sub(f"(<!-- {name} -->\n).*?(<!-- end -->)", rf"\1{table}\2", manual, flags=re.DOTALL)
    return {
        DOCS / "building.md": manual,
        DOCS / "box" / "wiring.svg": pictures.wiring(config),
        DOCS / "box" / "labels.svg": pictures.labels(config),
        DOCS / "box" / "mat.svg": pictures.mat(),
    }


def _span(lowest: int, highest: int) -> str:
    return f"{lowest} to {highest} cm" if lowest < highest else f"{lowest} cm"


def _table(headings: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])


if __name__ == "__main__":
    for path, content in generated(Config()).items():
        path.write_text(content, encoding="utf-8")
