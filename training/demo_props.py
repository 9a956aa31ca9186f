"""Paints the demo's table, cup and dice: `python -m training.demo_props`."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras import demo_layout as stage
from training.render.chance import Array, Chance, Colour, floats
from training.render.dice import render_die
from training.render.finish import Finish
from training.render.looks import DieLook
from training.render.solid import View

TILT = 27
LAMP = floats([-0.5, 0.35, 0.79])  # x to the right, y away, z up
BRASS, PEWTER, LEATHER = (0.25, 0.62, 0.85), (0.56, 0.58, 0.6), (0.11, 0.23, 0.43)
INK, CHALK = (0.07, 0.08, 0.1), (0.85, 0.93, 0.96)
LOOKS = (
    DieLook(body=(0.74, 0.87, 0.95), pips=(INK,) * 6, pattern="grained", vein=(0.66, 0.8, 0.9)),
    DieLook(body=(0.14, 0.14, 0.72), pips=(CHALK,) * 6, rounding=0.25),
    DieLook(body=(0.55, 0.27, 0.14), pips=(CHALK,) * 6, pattern="marbled", vein=(0.66, 0.4, 0.22)),
)


@dataclass(frozen=True)
class Band:
    """One stretch of a turned shape's outline, ending at this radius and height."""

    radius: float
    height: float
    colour: Colour
    gloss: float = 0.1
    stitches: int = 0


CUP = (
    Band(142, 0, LEATHER),
    Band(146, 9, (0.06, 0.12, 0.24), 0.3),
    Band(140, 20, (0.06, 0.12, 0.24), 0.3),
    Band(138, 30, LEATHER),
    Band(137, 35, LEATHER, stitches=44),
    Band(126, 105, LEATHER, 0.16),
    Band(127, 110, BRASS, 0.6),
    Band(124, 124, BRASS, 0.6),
    Band(108, 205, LEATHER, 0.16),
    Band(107, 210, LEATHER, stitches=36),
    Band(105, 226, LEATHER),
    Band(97, 233, (0.08, 0.16, 0.3), 0.3),
    Band(88, 226, (0.08, 0.16, 0.3), 0.3),
    Band(79, 226, LEATHER),
    Band(76, 226, LEATHER, stitches=30),
    Band(0, 229, LEATHER),
)
TANKARD = (
    Band(92, 0, PEWTER),
    Band(86, 18, PEWTER, 0.7),
    Band(80, 165, (0.42, 0.44, 0.47), 0.6),
    Band(84, 180, PEWTER, 0.7),
    Band(76, 184, PEWTER, 0.9),
    Band(74, 156, (0.3, 0.31, 0.33)),
    Band(64, 158, (0.62, 0.8, 0.9)),
    Band(0, 158, (0.06, 0.28, 0.55), 0.3),
)
COIN = (
    Band(25, 0, BRASS),
    Band(25, 6, BRASS, 0.5),
    Band(21, 7, BRASS, 0.8),
    Band(19, 4, BRASS),
    Band(0, 7, BRASS, 0.6),
)


def turned(bands: tuple[Band, ...], chance: Chance, side: int) -> Array:
    """A shape as from a lathe, as BGRA, standing in the middle of a square with its shadow."""
    points, colours = (np.hstack(part) for part in zip(*map(_surface, bands, bands[1:]), strict=True))
    sine, cosine = math.sin(math.radians(TILT)), math.cos(math.radians(TILT))

    def pixels(x: Array, y: Array, z: Array | float) -> tuple[Array, Array]:
        down, across = side - 2 * (y * cosine + z * sine), side + 2 * x
        return down.astype(int).clip(0, 2 * side - 1), across.astype(int).clip(0, 2 * side - 1)

    body, shadow = np.zeros((2 * side, 2 * side, 4), np.float32), np.zeros((2 * side, 2 * side), np.float32)
    far_first = np.argsort(points[2] * cosine - points[1] * sine)
    body[pixels(*points[:, far_first])] = np.vstack([colours, np.ones(len(far_first))]).T[far_first]
    body[..., :3] *= 1 + 0.22 * cv2.GaussianBlur(chance.noise(2 * side, 2 * side), (0, 0), 1.6)[..., None]
    cast = points[:2] - 0.6 * LAMP[:2, None] / LAMP[2] * points[2]
    shadow[pixels(cast[0], cast[1], 0)] = 0.6
    shadow = floats(cv2.GaussianBlur(cv2.dilate(shadow, np.ones((7, 7))), (0, 0), side / 30))
    body[..., 3] += shadow * (1 - body[..., 3])
    small = floats(cv2.resize(body, (side, side), interpolation=cv2.INTER_AREA))
    small[..., :3] /= np.maximum(small[..., 3:], 1e-3)
    return np.asarray((small.clip(0, 1) * 255).round(), np.uint8)


def _surface(start: Band, end: Band) -> tuple[Array, Array]:
    """Points close together over one band, and their lit colours."""
    out, up = end.radius - start.radius, end.height - start.height
    length = math.hypot(out, up)
    grid = np.meshgrid(
        np.linspace(0, 1, int(4 * length) + 2), np.linspace(0, 2 * np.pi, int(24 * start.radius))
    )
    along, angle = grid[0].ravel(), grid[1].ravel()
    radius = start.radius + out * along
    points = np.stack([radius * np.cos(angle), radius * np.sin(angle), start.height + up * along])
    normals = np.stack([up * np.cos(angle), up * np.sin(angle), np.full_like(angle, -out)]) / length
    paint = np.where(
        np.sin(angle * end.stitches) > 0.1, floats(CHALK)[:, None] * 0.75, floats(end.colour)[:, None]
    )
    glint = floats([-0.42, -0.62, 0.66]) @ normals
    return points, paint * (0.52 + 0.62 * (LAMP @ normals).clip(-0.25)) + end.gloss * glint.clip(0) ** 7 * (
        paint + 0.5
    )


def _planks(chance: Chance, width: int, height: int, thick: int = 124) -> Array:
    boards = []
    for _ in range(math.ceil(height / thick)):
        drift, fibres = (
            cv2.resize(chance.noise(*n), (width, thick), interpolation=cv2.INTER_CUBIC)
            for n in ((4, 5), (thick, 22))
        )
        rings = np.sin(np.arange(thick)[:, None] * 0.42 + 5 * drift) ** 4
        board = (chance.uniform(0.85, 1.1) + 0.05 * drift + 0.05 * fibres - 0.13 * rings)[..., None] * floats(
            (38, 72, 116)
        )
        board[:3], board[3:5] = board[:3] * 0.3, board[3:5] * 1.2
        boards.append(board)
    return floats(np.vstack(boards)[:height])


def _lay_mat(table: Array, chance: Chance) -> None:
    centre, axes = (stage.MAT[0], stage.MAT[1]), (262, 232)
    shadow, felt = np.zeros(table.shape[:2], np.uint8), np.zeros(table.shape[:2], np.uint8)
    cv2.ellipse(shadow, (centre[0] + 3, centre[1] + 5), axes, 0, 0, 360, (150,), -1)
    cv2.ellipse(felt, centre, axes, 0, 0, 360, (255,), -1, cv2.LINE_AA)
    cloth = np.full(table.shape, (52, 82, 34), np.uint8)
    for inset, line in ((14, 3), (24, 1)):
        cv2.ellipse(
            cloth, centre, (axes[0] - inset, axes[1] - inset), 0, 0, 360, (70, 150, 190), line, cv2.LINE_AA
        )
    table *= 1 - cv2.GaussianBlur(shadow, (0, 0), 5)[..., None] / 255
    nap = 1 + 0.08 * cv2.GaussianBlur(chance.noise(*felt.shape), (0, 0), 0.8)[..., None]
    table += (cloth * nap - table) * (felt[..., None] / 255)


def paint_table(chance: Chance) -> Array:
    width, height = stage.SIZE
    boards = _planks(chance, width, height)
    _lay_mat(boards, chance)
    table = boards.clip(0, 255).astype(np.uint8)
    stage.paste(table, turned(TANKARD, chance, 400), (868, 170))
    coin = turned(COIN, chance, 80)
    for x, y, stacked in (
        (112, 440, 5),
        (160, 486, 3),
        (92, 506, 1),
        (196, 548, 1),
        (838, 478, 2),
        (880, 520, 1),
    ):
        for level in range(stacked):
            stage.paste(table, coin, (x + chance.randint(-2, 2), y - 4 * level))
    down, across = np.mgrid[:height, :width]
    glow = np.exp(-(((across - 400) / 560) ** 2) - ((down - 240) / 430) ** 2)[..., None]
    return np.asarray((table * (0.3 + glow * floats((0.85, 0.95, 1.05)))).clip(0, 255), np.uint8)


def paint_whole_table(chance: Chance) -> Array:
    """With a tankard in two corners, and the pot in the middle."""
    width, height = stage.TABLE_SIZE
    table = _planks(chance, width, height, thick=116).clip(0, 255).astype(np.uint8)
    tankard, coin = (
        stage.zoomed(turned(TANKARD, chance, 400), 0.55),
        stage.zoomed(turned(COIN, chance, 80), 0.6),
    )
    for corner in ((62, height - 48), (width - 62, 84)):
        stage.paste(table, tankard, corner)
    for _ in range(16):
        stage.paste(
            table, coin, (width // 2 + chance.randint(-45, 45), height // 2 + chance.randint(-25, 25))
        )
    down, across = np.mgrid[:height, :width]
    glow = np.exp(-(((across - 680) / 1100) ** 2) - ((down - 380) / 800) ** 2)[..., None]
    return np.asarray((table * (0.35 + glow * floats((0.85, 0.95, 1.05)))).clip(0, 255), np.uint8)


def _die(look: DieLook, face: int, spin: float) -> Array:
    view = View(tilt=TILT, spin=spin, detail=62, lamp_bearing=145, lamp_height=56)
    sprite = render_die(look, face, view, Finish(gloss=0.25, ambient=0.55), seed=face).with_shadow(0.5)
    room = 2 * stage.CELL
    padded = np.pad(sprite, ((room, room), (room, room), (0, 0)))
    start = (len(padded) - room) // 2
    return cv2.resize(
        padded[start : start + room, start : start + room], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    )


def paint_dice() -> Array:
    """A column for each face, and for each look a row for each of its turns."""
    spins = [8 + 180 * turn / stage.TURNS for turn in range(stage.TURNS)]
    return np.vstack(
        [np.hstack([_die(look, face, spin) for face in range(1, 7)]) for look in LOOKS for spin in spins]
    )


def main() -> None:
    chance = Chance(7)
    props = {"table": paint_table(chance), "cup": turned(CUP, chance, 520), "dice": paint_dice()}
    props["whole_table"] = paint_whole_table(Chance(7))
    for name, picture in props.items():
        cv2.imwrite(
            str(Path(stage.__file__).with_name("props") / f"{name}.webp"),
            picture,
            [cv2.IMWRITE_WEBP_QUALITY, 88],
        )


if __name__ == "__main__":
    main()
