"""The kinds of dice that people carry."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from training.render.chance import Chance, Colour

BLACK: Colour = (0.07, 0.07, 0.07)
WHITE: Colour = (0.93, 0.94, 0.94)


@dataclass(frozen=True)
class DieLook:
    """One make of die. Lengths are in half widths of the die."""

    body: Colour = WHITE
    pips: tuple[Colour, ...] = (BLACK,) * 6  # by face
    rounding: float = 0.2
    ball: float = 99  # about 1.4 makes round faces
    pip_radius: float = 0.18
    one_radius: float = 0.18
    spacing: float = 0.5
    six_spacing: tuple[float, float] = (0.5, 0.5)
    straight_two: bool = False
    dimple: float = 0.5
    ringed: bool = False  # pips are a ring around a dot, as on bone dice
    wear: float = 0
    pattern: str = "plain"  # or marbled, speckled, grained or inlaid
    vein: Colour = WHITE
    clearness: float = 0
    metal: bool = False
    serial: bool = False  # a number or a name is printed between the pips, as on casino dice
    logo: int = 0  # the face that has an emblem in place of its pips


def _painted(body: Colour, pip: Colour) -> DieLook:
    return DieLook(body=body, pips=(pip,) * 6)


def _dark(chance: Chance) -> Colour:
    return chance.colour(saturation=(0, 0.5), value=(0.02, 0.25))


def _pale(chance: Chance) -> Colour:
    return chance.colour((0.05, 0.2), (0, 0.15), (0.75, 1))


def _red(chance: Chance) -> Colour:
    return chance.colour((-0.03, 0.03), (0.65, 1), (0.5, 0.95))


def _gold(chance: Chance) -> Colour:
    return chance.colour((0.09, 0.17), (0.4, 0.9), (0.65, 1))


def _white(chance: Chance) -> DieLook:
    body = chance.colour((0.08, 0.2), (0, 0.4), (0.8, 1)) if chance.odds(0.4) else _pale(chance)
    if chance.odds(0.7):
        return _painted(body, _dark(chance))
    if chance.odds(0.3):
        return DieLook(body, tuple(chance.colour(saturation=(0.6, 1), value=(0.3, 0.8)) for _ in range(6)))
    red, rest = (
        _red(chance),
        chance.choice([_dark(chance), chance.colour((0.55, 0.7), (0.6, 1), (0.3, 0.75))]),
    )
    return DieLook(body, (red, rest, rest, chance.choice([red, rest]), rest, rest))


def _coloured(chance: Chance) -> DieLook:
    body = chance.weighted(
        [(chance.colour((0, 1), (0.3, 1), (0.3, 1)), 5), (_red(chance), 2), (_gold(chance), 3)]
    )
    brightness = 0.11 * body[0] + 0.59 * body[1] + 0.3 * body[2]
    if brightness > 0.55:
        return _painted(
            body,
            chance.weighted([(_dark(chance), 7), (_red(chance), 1.5), (WHITE, 1 if body[0] < 0.4 else 0)]),
        )
    return _painted(
        body, chance.weighted([(_pale(chance), 6), (_gold(chance), 2), (BLACK, 3 if brightness > 0.3 else 0)])
    )


def _black(chance: Chance) -> DieLook:
    bright = chance.colour(saturation=(0.3, 0.9), value=(0.6, 1))
    return _painted(_dark(chance), chance.weighted([(_pale(chance), 6), (_red(chance), 2), (bright, 2)]))


def _marbled(chance: Chance) -> DieLook:
    look = chance.choice([_coloured, _coloured, _black])(chance)
    other, share = chance.choice([_dark(chance), chance.colour(), _pale(chance)]), chance.uniform(0.25, 0.75)
    blue, green, red = (own + (mixed - own) * share for own, mixed in zip(look.body, other, strict=True))
    pattern = chance.weighted([("marbled", 7), ("speckled", 2), ("inlaid", 1)])
    return replace(look, pattern=pattern, vein=(blue, green, red))


def _translucent(chance: Chance) -> DieLook:
    body = chance.choice([_red(chance), chance.colour((0, 1), (0.3, 1), (0.35, 0.85))])
    return replace(_painted(body, _pale(chance)), clearness=chance.uniform(0.25, 1))


def _wooden(chance: Chance) -> DieLook:
    body = chance.colour((0.04, 0.12), (0.25, 0.7), (0.3, 0.95))
    pip = _dark(chance) if body[2] > 0.5 else chance.choice([_pale, _gold])(chance)
    return replace(
        _painted(body, pip), pattern="grained", vein=(body[0] * 0.6, body[1] * 0.66, body[2] * 0.75)
    )


def _bone(chance: Chance) -> DieLook:
    look = _painted(
        chance.colour((0.08, 0.14), (0.1, 0.4), (0.7, 1)), chance.colour((0, 0.1), (0, 0.7), (0.1, 0.4))
    )
    vein = chance.colour((0.07, 0.12), (0.3, 0.5), (0.55, 0.8))
    return replace(look, pattern=chance.choice(["grained", "marbled"]), vein=vein, ringed=chance.odds(0.5))


def _metal(chance: Chance) -> DieLook:
    body = chance.colour((0.03, 0.15), chance.choice([(0, 0.1), (0.3, 0.7)]), (0.4, 0.95))
    return replace(_painted(body, _dark(chance) if body[2] > 0.55 else _pale(chance)), metal=True)


KINDS: dict[str, tuple[Callable[[Chance], DieLook], float]] = {
    "white": (_white, 32),
    "coloured": (_coloured, 24),
    "black": (_black, 12),
    "marbled": (_marbled, 13),
    "translucent": (_translucent, 8),
    "wooden": (_wooden, 4),
    "bone": (_bone, 3),
    "metal": (_metal, 4),
}


def dim_look(chance: Chance) -> DieLook:
    """A dark die, marbled or translucent, whose pips are gold or hardly brighter than its body."""
    look = random_look(chance, chance.choice(["marbled", "translucent", "black"]))
    body = chance.colour((0, 1), (0.2, 1), (0.08, 0.42))
    dull = chance.colour((0.07, 0.17), (0, 0.8), (0.45, 0.75))
    vein = chance.choice([_dark(chance), chance.colour((0, 1), (0.3, 1), (0.25, 0.65))])
    return replace(look, body=body, vein=vein, pips=(chance.choice([_gold(chance), dull]),) * 6)


def casino_look(chance: Chance) -> DieLook:
    """A clear die with sharp corners, large flush pips and a printed number."""
    spacing, radius = chance.uniform(0.52, 0.66), chance.uniform(0.19, 0.27)
    return replace(
        _translucent(chance),
        rounding=chance.uniform(0.02, 0.06),
        spacing=spacing,
        six_spacing=(spacing, max(spacing, 2.15 * radius)),
        pip_radius=radius,
        one_radius=radius,
        dimple=0,
        ringed=chance.odds(0.12),
        serial=chance.odds(0.8),
    )


def large_one_look(chance: Chance) -> DieLook:
    """A die whose one is a wide bowl. Most are East Asian: white, with a red one and four."""
    look = random_look(chance, chance.weighted([("white", 8), ("bone", 1), ("coloured", 1), ("black", 0.5)]))
    if look.body[1] > 0.55:
        one = _red(chance) if chance.odds(0.85) else chance.colour(saturation=(0.5, 1), value=(0.1, 0.8))
        rest = chance.choice([_dark(chance), chance.colour((0.55, 0.7), (0.6, 1), (0.2, 0.7))])
        look = replace(look, pips=(one, rest, rest, chance.choice([one, rest]), rest, rest))
    radius = chance.uniform(0.34, 0.58 if look.ball < 1.45 else 0.7)
    return replace(look, one_radius=radius, ringed=False, dimple=chance.uniform(0, 1.1), wear=0)


def random_look(chance: Chance, kind: str | None = None) -> DieLook:
    """A die of one of the `KINDS`, or of any, with its own corners and pips."""
    look = (KINDS[kind][0] if kind else chance.weighted(list(KINDS.values())))(chance)
    ball = chance.uniform(1.33, 1.6) if chance.odds(0.45) else 99
    spacing = chance.uniform(0.34, 0.5 if ball < 1.45 else 0.6)
    six = (spacing * chance.uniform(0.68, 1.02), spacing * chance.uniform(1, 1.2))
    radius = min(chance.uniform(0.125, 0.28), six[1] * 0.5)
    red_one = look.pips[0] != look.pips[1]
    return replace(
        look,
        ball=ball,
        rounding=chance.uniform(0.03, 0.15 if ball < 2 else 0.45),
        spacing=spacing,
        six_spacing=six,
        pip_radius=radius,
        one_radius=chance.uniform(radius * 1.2, 0.46) if chance.odds(0.7 if red_one else 0.15) else radius,
        straight_two=chance.odds(0.3 if red_one else 0.03),
        dimple=chance.uniform(0.3, 1.1) if chance.odds(0.8) else 0,
        wear=chance.uniform(0.1, 0.55) if chance.odds(0.15) else 0,
    )
