"""Full-size drilling templates, for building into a bought wooden box instead of printing one."""

import math

from hardware.enclosure import svg
from hardware.enclosure.measures import Measures, Point

_PEN = f'fill="none" stroke="{svg.INK}" stroke-width="0.3"'


def templates(measures: Measures) -> dict[str, str]:
    """Each sheet by its file name."""
    return {"template-lid.svg": _lid(measures), "template-fittings.svg": _fittings(measures)}


def _lid(measures: Measures) -> str:
    def on_page(point: Point) -> Point:
        return 95 + point[0], 118 - point[1]

    (display_at, window), (width, depth, _) = measures.display, measures.panel
    shapes = [_outline(on_page((0, 0)), (width, depth)), _outline(on_page(display_at), window)]
    shapes.append(svg.text(*on_page(display_at), f"cut out {window[0]:g} × {window[1]:g}", 3))
    for hole in measures.panel_holes:
        x, y = on_page(hole.at)
        shapes += [
            _hole((x, y), hole.diameter),
            svg.text(x, y - hole.diameter / 2 - 3, f"{hole.label}  ⌀{hole.diameter:g}", 3.5, weight="bold"),
        ]
    shapes.append(svg.text(95, 214, "The players' side", 4))
    return _sheet("The lid, from above", shapes)


def _fittings(measures: Measures) -> str:
    across, along = measures.board_holes
    board = [(50 + x * across / 2, 66 + y * along / 2) for x in (-1, 1) for y in (-1, 1)]
    grille = [(143 + 9 * column, 66 + 9 * row) for column in range(-3, 4) for row in range(-2, 3)]
    camera = [(45 + x, 160 + y) for x, y in measures.camera_holes]
    shapes = [
        *_caption(50, 28, "The floor: the Pi", "⌀2.5, for M2.5 spacers"),
        *(_hole(at, 2.5) for at in board),
        *_caption(143, 28, "The walls: the speaker, and air", "⌀4; drill it twice, in opposite walls"),
        *(_hole(at, 4) for at in grille),
        *_caption(50, 122, "The camera's plate", "⌀2; the lens looks through ⌀16"),
        _outline((50, 160), (60, 44)),
        _hole((45, 160), 16),
        *(_hole(at, 2) for at in camera),
        svg.text(68, 161, "to the mast →", 3),
        *_caption(143, 122, "The camera's tilt", "Bend its bracket to this line"),
        *_tilt_gauge(measures),
    ]
    return _sheet("The floor, the walls and the camera", shapes)


def _tilt_gauge(measures: Measures) -> list[str]:
    tilt, near = math.radians(measures.tilt), measures.zone_middle[0] + measures.zone[0] / 2
    end = f"{172 - 60 * math.cos(tilt):g} {160 - 60 * math.sin(tilt):g}"
    facts = [
        f"The lens is {measures.lens[2]:.0f} mm above the base,",
        f"{-measures.lens[0]:g} mm from the middle of the mast.",
        f"The tray, {measures.zone[0]:g} mm square, begins {-near:g} mm from it.",
    ]
    return [
        f'<path d="M172 190V160L{end}" {_PEN}/>',
        svg.text(174, 178, "mast", 3, "start"),
        svg.text(160, 168, f"{90 + measures.tilt:.0f}°", 4),
        *(svg.text(143, 198 + 5 * row, fact, 3.2) for row, fact in enumerate(facts)),
    ]


def _sheet(title: str, shapes: list[str]) -> str:
    ruler = [
        f'<path d="M45 229v6m0 -3h100m0 -3v6" {_PEN}/>',
        svg.text(95, 241, "Print at 100%: this line must measure 100 mm. All sizes are in millimetres.", 3.5),
    ]
    return svg.page(title, [svg.text(95, 14, title, 7, weight="bold"), *shapes, *ruler])


def _caption(x: float, y: float, title: str, detail: str) -> list[str]:
    return [svg.text(x, y, title, 4, weight="bold"), svg.text(x, y + 5.5, detail, 3.5)]


def _hole(at: Point, diameter: float) -> str:
    x, y = at
    cross = f'<path d="M{x - 2.5:g} {y:g}h5M{x:g} {y - 2.5:g}v5" {_PEN}/>'
    return f'<circle cx="{x:g}" cy="{y:g}" r="{diameter / 2:g}" {_PEN}/>{cross}'


def _outline(middle: Point, size: Point) -> str:
    left, top = middle[0] - size[0] / 2, middle[1] - size[1] / 2
    return f'<rect x="{left:g}" y="{top:g}" width="{size[0]:g}" height="{size[1]:g}" {_PEN}/>'
