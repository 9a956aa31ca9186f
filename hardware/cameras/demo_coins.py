"""Coins for the demo's table. `python -m training.coins.props` paints them again."""

import cmath
from random import Random

from companion.vision.reading import Picture
from hardware.cameras.demo_layout import MAT, Laid, Layout, prop, zoomed

WIDTHS = (34, 38, 42)  # of the coins in each row of the sheet, in pixels
CELL = 64  # the side of a coin's place in the sheet
SLANT = 0.9  # how much the demo's camera shortens the table from front to back
MOST_COINS = 150  # more would not fit in the picture


def spill(number: int, chance: Random, around: complex, zoom: float = 1) -> list[Laid]:
    """So many coins around a spot. Many touch, and none overlap."""
    if not 0 <= number <= MOST_COINS:
        raise ValueError(f"The demo can tip out 0 to {MOST_COINS} coins, not {number}.")
    sheet, laid = prop("coins"), []
    coins: list[tuple[complex, int]] = []
    for _ in range(number):
        width = chance.choice(WIDTHS)
        coins.append((_resting_place(width, coins, chance, tries=1 + number // 8), width))
    for place, width in sorted(coins, key=lambda coin: coin[0].imag):
        top, left = WIDTHS.index(width) * CELL, chance.randrange(0, sheet.shape[1], CELL)
        sprite = zoomed(sheet[top : top + CELL, left : left + CELL], zoom)
        laid.append((sprite, around + zoom * complex(place.real, place.imag * SLANT)))
    return laid


def tip_out(table: Picture, number: int, chance: Random, centre: tuple[int, int] = MAT) -> Picture:
    """A copy of the table with so many coins spilt around `centre`."""
    return Layout(table, {}).drawn(spill(number, chance, complex(*centre)))


def _resting_place(width: int, coins: list[tuple[complex, int]], chance: Random, tries: int) -> complex:
    """Of a few free places beside other coins, the nearest to the middle. More tries make a tighter spill."""
    free = [] if coins else [0j]
    while coins and len(free) < tries:
        beside, its_width = chance.choice(coins)
        gap = chance.choice([0.5, 0.5, chance.uniform(2, 20)])
        place = beside + cmath.rect((width + its_width) / 2 + gap, chance.uniform(0, cmath.tau))
        if all(abs(place - other) >= (width + other_width) / 2 for other, other_width in coins):
            free.append(place)
    return min(free, key=abs)
