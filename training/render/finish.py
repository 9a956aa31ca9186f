"""How a surface takes the light, and the patterns that run through a material."""

from dataclasses import dataclass

import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.solid import Surface, View, column, length, unit


@dataclass(frozen=True)
class Finish:
    """How a surface shines, and how it is lit."""

    gloss: float = 0.4
    sharpness: float = 40
    metal: bool = False
    ambient: float = 0.5  # the share of light that comes from the room and not the lamp
    glare: float = 0  # a window or lamp mirrored in the top
    exposure: float = 1
    hot_spot: float = 0  # a lamp mirrored in a part of the top


def random_finish(chance: Chance, metal: bool = False) -> Finish:
    return Finish(
        gloss=chance.scale(0.03, 1.6),
        sharpness=chance.scale(8, 200),
        metal=metal,
        ambient=chance.uniform(0.12, 0.9),
        glare=chance.scale(0.02, 0.35) if chance.odds(0.25) else 0,
        exposure=chance.scale(0.6, 1.5),
    )


def random_view(chance: Chance, tilt: float | None = None) -> View:
    if tilt is None:
        tilt = chance.uniform(*chance.weighted([((0, 15), 3), ((15, 38), 4), ((38, 50), 2), ((50, 61), 1)]))
    return View(
        tilt=tilt,
        spin=chance.gauss(0, 6) + 90 * chance.randrange(4) if chance.odds(0.2) else chance.uniform(0, 360),
        distance=chance.scale(9, 60),
        lamp_bearing=chance.uniform(0, 360),
        lamp_height=chance.uniform(22, 88),
    )


def swirl(points: Array, chance: Chance, fineness: float) -> Array:
    """Smooth marbling from -1 to 1: waves, bent by other waves."""
    bent = points * fineness
    for _ in range(2):
        bent = bent + 0.7 * np.sin(chance.noise(3, 3) @ bent + 3 * chance.noise(3, 1))
    return floats(np.sin(chance.noise(3, 3) @ bent + 3 * chance.noise(3, 1)).mean(0) * 1.5).clip(-1, 1)


def blend(under: Array, over: Array, share: Array | float) -> Array:
    return floats(under + (over - under) * share)


def shade(
    surface: Surface, paint: Array, normals: Array, view: View, finish: Finish, chance: Chance
) -> Array:
    """Linear light leaving a surface painted in `paint`, whose `normals` include any dimples."""
    facing = -(normals * surface.rays).sum(0)
    mirrored = surface.rays + 2 * facing * normals
    lamp = np.maximum(view.lamp @ normals + 0.1, 0) / (0.35 + 0.75 * view.lamp[2])
    room = 0.68 + 0.32 * normals[2] + 0.12 * (chance.noise(3) @ normals) * (1 - np.abs(normals[2]))
    bounce = column(chance.colour(saturation=(0, 0.6), value=(0, 0.25))) * (1 - normals[2]).clip(0, 1)
    light = finish.ambient * room + (1 - finish.ambient) * lamp + bounce
    reflections = 0.5 + 0.5 * swirl(mirrored + 0.12 * surface.points, chance, 1.5)
    if finish.metal:
        light = light * (0.15 + 1.3 * reflections)
    sheen = finish.gloss * reflections * (0.02 + 0.3 * (1 - facing.clip(0, 1)) ** 4)
    glare = (
        finish.glare * (0.6 + 0.4 * chance.noise(3) @ surface.points).clip(0, 2) * normals[2].clip(0, 1) ** 8
    )
    shine = _highlights(mirrored, view, finish, chance) + sheen + glare
    if finish.hot_spot:
        reach = length(surface.points[:2] - 0.6 * chance.noise(2, 1)) / chance.uniform(0.35, 1.3)
        shine += finish.hot_spot / (1 + reach ** chance.uniform(2, 8)) * normals[2].clip(0, 1) ** 12
    return floats((paint * paint * light + shine) * finish.exposure)


def _highlights(mirrored: Array, view: View, finish: Finish, chance: Chance) -> Array:
    lamps = np.hstack([column(view.lamp), unit(chance.noise(3, 1) + column((0, 0, 1)))])
    spots = np.exp(np.maximum(finish.sharpness * (lamps.T @ mirrored - 1), -20))
    strengths = finish.gloss * floats((1, chance.random() ** 2))
    flat_top = mirrored[:, mirrored.shape[1] // 3] @ lamps  # a lamp mirrored whole would hide the face
    return floats(np.where(flat_top > 0.93, np.minimum(strengths, 0.2), strengths) @ spots)
