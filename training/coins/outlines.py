"""Training samples for the outline net: the unrolled rims of the pieces that a detector finds in scenes."""

import statistics
from dataclasses import dataclass, field

from companion.vision.counter.detector import USUAL_SIZE, PieceDetector
from companion.vision.counter.outline import Rims
from training.coins.scenes import CoinScene, in_a_heap, real_coins
from training.coins.sources import CoinSources
from training.coins.spills import PURSES, SpillPlan, tip_out
from training.coins.tables import coin_table
from training.render.camera import photograph
from training.render.chance import Array, Chance, floats

REAL = 0.2  # of the scenes


@dataclass(frozen=True)
class Outline:
    """One unrolled rim over the usual one, and whether its piece is in a heap."""

    pixels: Array
    heaped: bool
    real: bool
    upright: bool = True  # its rows are radii, so it is mirrored but never turned

    def target(self) -> Array:
        """The label, and three zeros where other targets have the box that mirroring changes."""
        return floats([self.heaped, 0, 0, 0])

    def transposed(self, target: Array) -> Array:
        return target


@dataclass
class Outlines:
    """A supply of samples. A scene gives several, which wait their turn."""

    sources: CoinSources
    detector: PieceDetector
    waiting: list[Outline] = field(default_factory=list)

    def sample(self, chance: Chance) -> Outline:
        while not self.waiting:
            scene = (real_coins if chance.odds(REAL) else _spill)(self.sources, chance)
            self.waiting = self._found_in(scene, chance) if scene.pieces else []
        return self.waiting.pop()

    def _found_in(self, scene: CoinScene, chance: Chance) -> list[Outline]:
        size, side = statistics.median(max(piece[2:4]) for piece in scene.pieces), len(scene.pixels)
        seen = self.detector.look(scene.pixels, (0, 0, side, side), min(1.3, USUAL_SIZE / size))
        seen, outlines = [found for found in seen if found.evidence > -1], []
        rims = Rims(scene.pixels, chance.sample(seen, min(len(seen), chance.choice([0, 3, 6, 99, 99, 99]))))
        for found in seen:
            meant = min(scene.pieces, key=lambda piece: found.apart(found._replace(x=piece.x, y=piece.y)))
            heaped = in_a_heap(meant, scene.pieces)
            matched = found.apart(found._replace(x=meant.x, y=meant.y)) < 0.25
            if matched and heaped is not None:
                outlines.append(Outline(rims.beside_the_usual(found), heaped, scene.real))
        return outlines


def _spill(sources: CoinSources, chance: Chance) -> CoinScene:
    size = chance.scale(24, 60)
    spill = SpillPlan(
        purse=chance.weighted([(name, odds) for name, (_, odds) in PURSES.items()]),
        count=chance.randint(10, 20),
        size=size,
        touching=chance.choice([0, 0.3, 0.9]),
        overlapping=chance.choice([0.5, 0.8, 1.0]),
        offsets=chance.choice([(0.07, 0.25), (0.07, 0.4), (0.07, 0.4), (0.1, 0.95), (0.55, 0.95)]),
        camouflaged=chance.odds(0.08),
        margin=0.45,
    )
    if chance.odds(0.18):
        spill = SpillPlan(
            spill.purse, 8, size, 0.4, stacks=0.5, tallest=chance.choice([7, 7, 20]), margin=0.5
        )
    pixels = coin_table(sources, round(5 * size), min(size, 50), chance)
    pieces = tip_out(sources, pixels, spill, chance)
    return CoinScene(photograph(pixels, chance, size / 55), [], pieces=tuple(pieces))
