"""Things on a real table that have squares with marks on them: keyboards, plugs, batteries and print."""

import itertools
from collections.abc import Callable

from training.render.chance import Chance, Colour
from training.render.lookalikes import Design, render_design
from training.render.looks import BLACK, WHITE
from training.render.solid import Solid
from training.render.sprite import Sprite


def _plastic(chance: Chance) -> tuple[Colour, Colour]:
    """A body, and the ink that would be printed on it."""
    grey = chance.colour(saturation=(0, 0.15))
    body = chance.weighted([(WHITE, 3), (BLACK, 2), (grey, 3), (chance.colour(), 1)])
    return body, BLACK if body[1] > 0.5 else chance.colour(saturation=(0, 0.3), value=(0.55, 1))


def _keyboard(chance: Chance) -> Design:
    """A few rows of a keyboard, a calculator or a remote control."""
    (key, ink), pitch = _plastic(chance), chance.uniform(1.2, 1.8)
    stagger, half = chance.choice([0, 0.25, 0.5]), pitch * chance.uniform(0.36, 0.47)
    places = [
        ((x + stagger * y) * pitch, y * pitch) for x, y in itertools.product((-2, -1, 0, 1, 2), (-1, 0, 1))
    ]
    frame = chance.choice([BLACK, (key[0] * 0.5, key[1] * 0.5, key[2] * 0.5), _plastic(chance)[0]])
    design = Design(Solid((1.9 * pitch, 1.55 * pitch, 0.2), 0.1), frame, decoys=tuple(places[6:9]))
    height, corner = pitch * chance.uniform(0.18, 0.4), chance.choice([0, 0.17 * pitch])
    for x, y in places:
        design.panel(x, y, half, half, key)
        design.write(x - corner, y - corner, height, ink, chance)
        if chance.odds(0.35):
            design.write(x + chance.choice([-corner, corner]), y + 0.2 * pitch, 0.7 * height, ink, chance)
    return design


def _plug(chance: Chance) -> Design:
    """Sockets, plugs and chargers. Their holes are slots, or lie in a round recess."""
    (body, _), gap = _plastic(chance), chance.uniform(0.25, 0.42)
    design = Design(
        Solid((1, chance.uniform(1, 1.6), chance.uniform(0.2, 0.9)), chance.uniform(0.08, 0.2)), body
    )
    hole = chance.choice([BLACK, BLACK, chance.colour((0.1, 0.14), (0, 0.6), (0.5, 0.9))])
    if chance.odds(0.4):
        design.dot(0, 0, 0.8, (body[0] * 0.7, body[1] * 0.7, body[2] * 0.7), chance.choice([-1, 2, 3]))
        for x in (-gap, gap):
            design.dot(x, 0, 0.1, hole)
            design.panel(0, 0.75 * x / gap, 0.08, 0.1, hole)
    else:
        across, along = chance.sample([0.05, chance.uniform(0.13, 0.22)], 2)
        for x in (-gap, gap):
            design.panel(x, -0.2, across, along, hole)
        design.panel(0, 0.45, *chance.choice([(0.07, 0.15), (0.4, 0.13), (0.1, 0.1)]), hole)
    return design


def _battery(chance: Chance) -> Design:
    """Batteries, lighters and pens."""
    radius, reach = chance.uniform(0.45, 0.9), chance.uniform(1.3, 2.6)
    body, ink = _plastic(chance)
    solid = Solid((reach, radius, radius), radius * chance.uniform(0.4, 0.95))
    design = Design(solid, body, chance.odds(0.3), decoys=((0, 0), (reach - radius, 0), (radius - reach, 0)))
    design.panel(reach, 0, reach * chance.uniform(0.3, 0.9), radius, chance.colour(saturation=(0.4, 1)))
    design.write(-0.3, 0, radius * chance.uniform(0.4, 0.9), ink, chance, chance.randint(3, 8))
    design.write(reach - 0.5, 0, 0.4, chance.choice([BLACK, WHITE]), chance)
    return design


def _label(chance: Chance) -> Design:
    """Beer mats, packets and score sheets."""
    body, ink = _plastic(chance) if chance.odds(0.6) else (chance.colour(), chance.colour())
    height, reach = chance.scale(0.2, 1.6), chance.uniform(1, 2.4)
    design = Design(Solid((reach * chance.uniform(1, 1.4), reach, 0.05), 0.04), body)
    for row in range(-3, 4):
        design.write(chance.gauss(0, 0.3), row * height * 1.5, height, ink, chance, chance.randint(1, 9))
    return design


def _brick(chance: Chance) -> Design:
    """Toy bricks: their studs lie as pips do, but have the colour of the body."""
    body, rows = chance.colour(saturation=(0.4, 1), value=(0.4, 1)), chance.choice([2, 3, 4])
    design = Design(Solid((1, rows / 2, 0.55), 0.04), body)
    for x, row in itertools.product((-0.5, 0.5), range(rows)):
        design.dot(x, row - (rows - 1) / 2, 0.3, (body[0] * 0.7, body[1] * 0.7, body[2] * 0.7), 2)
    return design


KINDS: dict[str, tuple[Callable[[Chance], Design], float]] = {
    "keyboard": (_keyboard, 3),
    "plug": (_plug, 3),
    "battery": (_battery, 2),
    "label": (_label, 3),
    "brick": (_brick, 1),
}


def random_household_thing(chance: Chance, kind: str | None = None, tilt: float | None = None) -> Sprite:
    """One of the `KINDS`, or any."""
    design = (KINDS[kind][0] if kind else chance.weighted(list(KINDS.values())))(chance)
    return render_design(design, chance, tilt)


def usb_plug(chance: Chance) -> Sprite:
    """A plug or a stick, whose metal end has two square holes that lie like the pips of a two."""
    (body, _), steel = _plastic(chance), chance.colour((0.1, 0.6), (0, 0.15), (0.45, 0.95))
    reach, gap = chance.uniform(1.8, 2.6), chance.uniform(0.38, 0.5)
    design = Design(Solid((1, reach, 0.35), 0.06), body, chance.odds(0.5), decoys=((0, reach - 1),))
    design.panel(0, reach - 1, 1, 1, steel)
    hole = chance.choice([BLACK, BLACK, body])
    for x in (-gap, gap):
        design.panel(x, reach - chance.gauss(1, 0.01), 0.19, 0.16, hole)
    return render_design(design, chance, None)
