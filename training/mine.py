"""Where the small nets see dice in pictures that have none: the best examples of "not a die"."""

import itertools
from pathlib import Path

import numpy as np

from companion.vision.reader.faces import FaceClassifier
from companion.vision.reader.finder import Finder, Overview
from companion.vision.reader.model import MODELS, load_tuning
from training.backdrops import backdrop, odd_thing
from training.render.chance import Array, Chance
from training.render.layout import Table
from training.source_images import SourceImages

FROM_EACH = 10  # so that a few busy photos cannot crowd out the rest
FOOLED = -3  # evidence for a die
TABLE_SIDE = 360


def mine(sources: SourceImages, models: Path) -> None:
    """Add to the sources' false alarms. Those that fool the face net too are added several times."""
    finder, faces = _small_nets(models)
    for index, picture in enumerate(sources.clutter):
        view = Overview(picture)
        found = [*finder.find_closer(view), *(lead for _, leads in finder.find(view) for lead in leads)]
        leads = sorted(found, key=lambda lead: -lead.strength)[:FROM_EACH]
        if max(picture.shape) > 600:
            leads += finder.find_small(view)[:FROM_EACH]
        for lead in leads:
            fooled = faces.classify(picture, lead).evidence > FOOLED
            sources.alarms += [(index, *lead.spot)] * (4 if fooled else 1)


def mine_lookalikes(sources: SourceImages, models: Path, tables: int, chance: Chance) -> None:
    """Add the places on so many tables of rendered look-alikes that fool both small nets, the worst twice."""
    finder, faces = _small_nets(models)
    for _ in range(tables):
        picture = _table_of_lookalikes(sources, chance)
        for lead in (lead for _, leads in finder.find(Overview(picture)) for lead in leads[:FROM_EACH]):
            seen = faces.classify(picture, lead)
            if seen.evidence > FOOLED:
                sources.lookalike_alarms += [(picture, *seen.spot)] * (2 if seen.evidence > 0 else 1)


def _table_of_lookalikes(sources: SourceImages, chance: Chance) -> Array:
    table, size = Table(backdrop(sources, TABLE_SIDE, chance, busy=0), chance), chance.scale(30, 52)
    places = itertools.product((TABLE_SIDE / 6, TABLE_SIDE / 2, TABLE_SIDE * 5 / 6), repeat=2)
    table.lay([odd_thing(sources, size, chance, drawn=1).moved(x, y) for x, y in places])
    return table.pixels.clip(0, 255).astype(np.uint8)


def _small_nets(models: Path) -> tuple[Finder, FaceClassifier]:
    tuning = load_tuning(MODELS)
    return Finder(models / "finder.onnx", tuning.faintest_lead), FaceClassifier(models / "faces.onnx", tuning)
