"""Training samples for the counter: a small scene, and maps of where its pieces are."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.counter.detector import LARGEST, SMALLEST, STRIDE, USUAL_SIZE
from training.backdrops import any_part, recoloured, window
from training.coins.sources import CoinSources
from training.coins.spills import PURSES, SpillPlan, TruePiece, tip_out
from training.coins.tables import coin_table
from training.render.camera import photograph
from training.render.chance import Array, Chance, floats
from training.scenes import FinderSample

SIDE = 144
CELLS = (np.mgrid[: SIDE // STRIDE, : SIDE // STRIDE][::-1].astype(np.float32) + 0.5) * STRIDE
CORE, FRINGE = 0.36, 0.68  # in radii: cells in the core must fire, and those in the fringe may
TELLING_SIZE = 18  # pixels: on a smaller scale, a key ring or a cup cannot be told from a coin
HIDDEN, CLEAR = 0.3, 0.4  # a piece with less than this uncovered cannot be counted; with more, it can
TOO_CLOSE, FAR_ENOUGH = 0.4, 0.48  # in widths, between centres: under `SAME_PLACE` two are found as one


@dataclass(frozen=True)
class CoinScene(FinderSample):
    """A small picture, and the truth about each piece in it."""

    pieces: tuple[TruePiece, ...] = ()

    def target(self) -> Array:
        """Maps: the weights of piece, no piece, heap and no heap; the box as the net gives it; its weight."""
        maps = np.zeros((9, *CELLS.shape[1:]), np.float32)
        maps[1], nearest = 1, np.full(CELLS.shape[1:], FRINGE, np.float32)
        for piece in sorted(self.pieces, key=lambda piece: piece.uncovered):
            _mark(maps, nearest, piece, in_a_heap(piece, self.pieces))
        return maps

    def transposed(self, target: Array) -> Array:
        return target.swapaxes(1, 2)[[0, 1, 2, 3, 5, 4, 7, 6, 8]]


def in_a_heap(piece: TruePiece, pieces: tuple[TruePiece, ...]) -> bool | None:
    """Whether the piece lies on or under one that cannot be counted apart. None where either answer is fair.

    The top one of two carries the label too, since it is the one that gets found.
    """
    near = [
        (math.hypot((other.x - piece.x) / piece.width, (other.y - piece.y) / piece.height), other.uncovered)
        for other in pieces
        if other is not piece
    ]
    showing = [(apart, uncovered) for apart, uncovered in near if uncovered > 0]
    if piece.stacked > 2 or any(apart < (0.7 if seen < HIDDEN else TOO_CLOSE) for apart, seen in showing):
        return True
    clear = all(apart > (0.9 if seen < HIDDEN else FAR_ENOUGH) for apart, seen in near)
    return False if clear and piece.uncovered > CLEAR and piece.stacked == 1 else None


def _mark(maps: Array, nearest: Array, piece: TruePiece, heaped: bool | None) -> None:
    """A piece whose centre is past the edge is marked at the edge, so that it is still seen."""
    size = max(piece.width, piece.height)
    x, y = (min(max(each, STRIDE / 2), SIDE - STRIDE / 2) for each in piece[:2])
    reach = np.hypot((CELLS[0] - x) / piece.width, (CELLS[1] - y) / piece.height) * 2
    outside = max(abs(x - piece.x) / piece.width, abs(y - piece.y) / piece.height)
    if outside > 0.6:
        return
    if not SMALLEST <= size <= LARGEST or piece.uncovered < HIDDEN or outside > 0.3:
        maps[1][reach < max(FRINGE, 1.5 * reach.min()) if size < 1.5 * LARGEST else reach < 0.2] = 0
        return
    ours = (reach < nearest) | (reach == reach.min())
    core = ours & (reach <= max(CORE, reach.min()))
    nearest[ours], maps[:, ours] = reach[ours], 0
    maps[0][core] = share = 1 / core.sum()
    if heaped is not None:
        maps[2 if heaped else 3][core] = share
    maps[8][ours] = (0.5 / ours.sum() + 0.5 * share * core[ours]) * (1 if piece.exact else 0.2)
    maps[4:6, ours] = np.log(floats(piece[2:4]) / USUAL_SIZE)[:, None]
    maps[6:8, ours] = (floats(piece[:2])[:, None] - CELLS[:, ours]) / USUAL_SIZE


def random_coin_scene(sources: CoinSources, chance: Chance) -> CoinScene:
    return chance.weighted([(_rendered, 70), (real_coins, 15), (_clutter, 11), (_real_dice, 4)])(
        sources, chance
    )


def _rendered(sources: CoinSources, chance: Chance) -> CoinScene:
    size = chance.weighted(
        [
            (chance.scale(9, 22), 1.6),
            (chance.scale(22, 40), 6.5),
            (chance.scale(40, 62), 1.4),
            (chance.scale(62, 200), 0.4),
        ]
    )
    room = min(28, round(0.9 * (SIDE / size) ** 2) + 1)
    spill = SpillPlan(
        purse=chance.weighted([(name, odds) for name, (_, odds) in PURSES.items()]),
        count=round(chance.scale(1, room + 1)) if chance.odds(0.35) else chance.randint(room // 3, room),
        size=size,
        touching=chance.choice([0, 0.4, 0.8, 0.95]),
        overlapping=chance.weighted([(0, 3), (0.5, 3.5), (1.2, 3.5)]) if size > 15 else 0,
        offsets=chance.choice([(0.08, 0.45), (0.1, 0.95), (0.1, 0.95), (0.5, 0.95)]),
        stacks=chance.weighted([(0, 8.8), (0.4, 1.2)]),
        camouflaged=chance.odds(0.1),
        bystanders=chance.choice([0, 0, 1, 2, 4]) if size > TELLING_SIZE else 0,
    )
    if chance.odds(0.04):
        spill = replace(
            spill, purse="chips", count=chance.randint(1, 4), overlapping=0, stacks=0.8, tallest=20
        )
    pixels = coin_table(sources, SIDE, min(size, 50), chance)
    pieces = tip_out(sources, pixels, spill, chance)
    return CoinScene(photograph(pixels, chance, min(1.3, 0.2 + size / 45)), [], pieces=tuple(pieces))


def _clutter(sources: CoinSources, chance: Chance) -> CoinScene:
    pixels = any_part(chance.choice(chance.choice([sources.images.clutter, sources.cloths])), SIDE, chance)
    if chance.odds(0.4):
        size = chance.scale(TELLING_SIZE, 60)
        pixels = coin_table(sources, SIDE, size, chance)
        tip_out(sources, pixels, SpillPlan("coins", 0, size, bystanders=4), chance)
    return CoinScene(photograph(pixels, chance, 0.5), [], real=True)


def _real_dice(sources: CoinSources, chance: Chance) -> CoinScene:
    photo = chance.choice(sources.images.photos)
    x, y, width, height, _ = photo.dice[chance.randrange(len(photo.dice))].tolist()
    zoom = min(2, chance.scale(16, 60) / max(width, height))
    pixels, _ = window(photo.pixels, SIDE, (x, y), floats((zoom, zoom)), chance.uniform(0, 360))
    return CoinScene(photograph(pixels, chance, 0.5), [], real=True)


def real_coins(sources: CoinSources, chance: Chance) -> CoinScene:
    photo = chance.choice([photo for photo in sources.photos if photo.coins])
    coin = chance.choice(photo.coins)
    width, height = 2 * np.hypot(*coin[:, :2].T)
    zoom = min(1.3, max(0.15, chance.scale(13, 54) / max(width, height)))
    scale = floats((1, (width / height) ** chance.random())).clip(0.6, 1.6) * zoom
    centre = np.clip(
        coin[:, 2] + chance.arrays.uniform(-50, 50, 2) / zoom, 0, min(photo.pixels.shape[:2]) - 1
    )
    pixels, matrix = window(photo.pixels, SIDE, tuple(centre), scale, chance.uniform(0, 360))
    inside = cv2.warpAffine(np.ones(photo.pixels.shape[:2], np.uint8), matrix, (SIDE, SIDE))
    pixels[inside == 0] = pixels[::8, ::8].mean((0, 1))  # mirrored coins would have no labels
    pieces = []
    for coin, clean in zip(photo.coins, photo.clean, strict=True):
        seen = matrix[:, :2] @ coin
        box = *(seen[:, 2] + matrix[:, 2] + 0.5).tolist(), *(2 * np.hypot(*seen[:, :2].T)).tolist()
        pieces.append(TruePiece(*box)._replace(exact=clean))
    pixels = recoloured(pixels, chance) if chance.odds(0.2) else pixels
    return CoinScene(photograph(pixels, chance, 0.5), [], real=True, pieces=tuple(pieces))
