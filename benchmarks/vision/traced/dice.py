"""Thrown dice in POV-Ray's language. A die is 2 units wide."""

import cmath
import itertools
from random import Random

from benchmarks.vision.traced.studio import Scene, colour

KINDS = ("white", "coloured", "wooden", "metal", "large red one", "logo", "glare", "dark on dark")
_CORNERS = [-1 - 1j, 1 + 1j, -1 + 1j, 1 - 1j]
PIPS = {
    1: [0j],
    2: _CORNERS[:2],
    3: [0j, *_CORNERS[:2]],
    4: _CORNERS,
    5: [0j, *_CORNERS],
    6: [-1, 1, *_CORNERS],
}
TURNS = ("0", "x*180", "x*90", "x*-90", "z*90", "z*-90")  # that bring the top to each side, in opposite pairs


def throw(kind: str, random: Random) -> Scene:
    """Two to four dice of one make. Where the kind is about the one, the first shows it."""
    faces = [random.randint(1, 6) for _ in range(random.randint(2, 4))]
    faces[0] = 1 if kind in ("large red one", "logo") else faces[0]
    reach, make = random.uniform(6, 13), random.getrandbits(32)
    places: list[complex] = []
    while len(places) < len(faces):
        place = cmath.rect(random.uniform(0, reach - 2), random.uniform(0, 7))
        places += [place] if all(abs(place - other) > 2.8 for other in places) else []
    things = [
        f"object {{ {_die(kind, face, Random(make))} rotate y*{random.uniform(0, 360)} "
        f"translate <{place.real},1,{place.imag}> }}"
        for face, place in zip(faces, places, strict=True)
    ]
    tilt = random.uniform(0, 35)
    return Scene(things, {"faces": sorted(faces)}, reach, tilt, kind == "dark on dark", kind == "glare")


def _die(kind: str, top: int, random: Random) -> str:
    body, ink = _materials(kind, random)
    rounding, spacing, radius = (
        random.uniform(0.08, 0.3),
        random.uniform(0.44, 0.54),
        random.uniform(0.16, 0.21),
    )
    bowl, red = random.uniform(0.36, 0.6), colour(random, (-0.02, 0.02), (0.8, 0.95), (0.6, 0.9))
    front, side = (face for face in (1, 2, 3) if face not in (top, 7 - top))
    faces = itertools.chain(*((face, 7 - face) for face in (top, front, side)))
    holes = []
    for face, turn in zip(faces, TURNS, strict=True):
        eastern = kind == "large red one" and face in (1, 4)
        paint = (
            f"pigment {{ {red if eastern else ink} }} finish {{ ambient 0.08 specular 0.2 }} rotate {turn}"
        )
        ball = 1.25 * (bowl if eastern and face == 1 else radius)
        if kind == "logo" and face == 1:
            holes += [f"box {{ <-.1,.95,0>, <.1,1.1,.68> rotate y*{72 * n} {paint} }}" for n in range(5)]
        else:
            middles = (f"<{spacing * pip.real},{1 + 0.6 * ball},{spacing * pip.imag}>" for pip in PIPS[face])
            holes += [f"sphere {{ {middle}, {ball} {paint} }}" for middle in middles]
    solid = f"superellipsoid {{ <{rounding},{rounding}> {body} }}"
    return f"difference {{ {solid} {' '.join(holes)} bounded_by {{ box {{ -1.01, 1.01 }} }} }}"


def _materials(kind: str, random: Random) -> tuple[str, str]:
    """The body's texture, and the colour of the pips."""
    white, black = (
        colour(random, (0.1, 0.15), (0, 0.2), (0.88, 0.99)),
        colour(random, (0, 1), (0, 0.4), (0.05, 0.16)),
    )
    paint, ink = {
        "coloured": (colour(random, saturation=(0.6, 0.99), value=(0.4, 0.75)), white),
        "wooden": (
            "wood turbulence 0.1 scale 0.3 color_map { [0 srgb <.85,.68,.42>] [1 srgb <.66,.46,.25>] }",
            black,
        ),
        "metal": (colour(random, (0.08, 0.14), (0, 0.5), (0.7, 0.9)), black),
        "glare": (black, white),
        "dark on dark": (black, random.choice([white, colour(random, (0, 0.14), (0.5, 0.9), (0.6, 0.9))])),
    }.get(kind, (white, black))
    shine = "metallic diffuse 0.35 reflection { 0.5 metallic }" if kind == "metal" else "reflection 0.03"
    gloss = f"specular {random.uniform(0.2, 0.6)} roughness {random.uniform(0.004, 0.03)}"
    return f"pigment {{ {paint} }} finish {{ ambient 0.08 {gloss} {shine} }}", ink
