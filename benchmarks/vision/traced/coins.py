"""Coins tipped from a cup, in POV-Ray's language. A coin is 2 units wide.

The fall is a simple model, not fitted to real cups: coins land in a bunch, and those that land on others
slide part of the way off. A sweeping hand slides them further, and leaves some with a rim on a neighbour.
"""

import cmath
import itertools
import math
from random import Random

from benchmarks.vision.traced.studio import Scene, colour

KINDS = ("loose", "dark on dark", "overlapping", "stacked", "tipped", "swept")
THICKNESS = 0.15


def spill(kind: str, random: Random) -> Scene:
    """One of the `KINDS`. A tipped or swept cup holds 20 to 60 coins."""
    places = _places(kind, random)
    middle = sum(places) / len(places)
    metals = [_metal(kind == "dark on dark", random) for _ in range(random.choice([1, 1, 3]))]
    things = [
        f"object {{ {_coin(random.choice(metals), random)} {pose} }}"
        for pose in _poses([place - middle for place in places])
    ]
    reach = max(6, *(abs(place - middle) + 1.5 for place in places))
    tilt = random.uniform(20, 55) if kind == "stacked" else random.uniform(0, 30)
    return Scene(things, {"count": len(places)}, reach, tilt, dark=kind == "dark on dark")


def _places(kind: str, random: Random) -> list[complex]:
    if kind == "tipped":
        return _fallen(random.randint(20, 60), random, slides=3, held=0.6)
    if kind == "swept":
        return _fallen(random.randint(20, 60), random, slides=60, held=0.3)
    loose = _fallen(random.randint(5, 20), random, slides=200, held=0)
    beside = max(loose, key=lambda place: place.real) + 2.6
    if kind == "overlapping":  # by a half to nine tenths
        step = cmath.rect(random.uniform(0.2, 1), random.uniform(-1.5, 1.5))
        return loose + [beside + step * number for number in range(random.randint(2, 5))]
    stack = random.randint(3, 12) if kind == "stacked" else 0
    return loose + [beside + cmath.rect(0.07, random.uniform(0, 7)) for _ in range(stack)]


def _fallen(count: int, random: Random, slides: int, held: float) -> list[complex]:
    """Centres. Friction holds a pair that overlaps by up to `held` of a width."""
    spread = 0.62 * math.sqrt(count)
    places = [complex(random.gauss(0, 1.2 * spread), random.gauss(0, 0.8 * spread)) for _ in range(count)]
    pairs = {pair: 2 * (1 - held * random.random() ** 3) for pair in itertools.combinations(range(count), 2)}
    for _, ((one, other), least) in itertools.product(range(slides), pairs.items()):
        if abs(gap := places[other] - places[one]) < least:
            push = gap * (least / abs(gap) - 1) / 2
            places[one], places[other] = places[one] - push, places[other] + push
    return places


def _poses(places: list[complex]) -> list[str]:
    """Each coin lies flat on the highest one beneath it, or leans from that one's rim to the table."""
    laid: list[tuple[complex, float]] = []
    poses = []
    for place in places:
        beneath = [(other, height + THICKNESS) for other, height in laid if abs(place - other) < 1.97]
        other, top = max(beneath, key=lambda each: each[1], default=(place, 0.0))
        apart, bearing = cmath.polar(place - other)
        lean, height = (math.atan(top / apart), top / apart) if apart > 1 else (0, top)
        laid.append((place, height))
        turns = f"rotate z*{-math.degrees(lean)} rotate y*{-math.degrees(bearing)}"
        poses.append(f"{turns} translate <{place.real},{height},{place.imag}>")
    return poses


def _metal(dark: bool, random: Random) -> str:
    paint = colour(random, (0.04, 0.14), (0, 0.65), (0.2, 0.35) if dark else (0.6, 0.9))
    shine = f"metallic specular 0.5 roughness 0.05 reflection {{ {random.uniform(0.1, 0.4)} metallic }}"
    wear = "normal { dents 0.4 scale 0.2 }"
    return f"pigment {{ {paint} }} finish {{ ambient 0.08 diffuse 0.45 {shine} }} {wear}"


def _coin(metal: str, random: Random) -> str:
    """A disc with a raised rim, a ring of beads and a head of a few lumps."""
    field = THICKNESS - 0.03
    beads = [f"sphere {{ <0.78,{field},0>, 0.035 rotate y*{20 * number} }}" for number in range(18)]
    lumps = [
        f"sphere {{ 0, 1 scale <{random.uniform(0.1, 0.4)},0.03,{random.uniform(0.1, 0.4)}> "
        f"translate <{random.uniform(0, 0.3)},{field},0> rotate y*{random.uniform(0, 360)} }}"
        for _ in range(4)
    ]
    disc = f"difference {{ cylinder {{ 0, y*{THICKNESS}, 1 }} cylinder {{ y*{field}, y, 0.9 }} }}"
    return f"union {{ {disc} {' '.join(beads + lumps)} {metal} }}"
