"""Where the finder sees dice in photos that have none: the best examples of "not a die"."""

from pathlib import Path

from companion.vision.reader.faces import FaceClassifier
from companion.vision.reader.finder import Finder
from companion.vision.reader.model import load_tuning
from training.source_images import SourceImages

FROM_EACH = 10  # so that a few busy photos cannot crowd out the rest


def mine(sources: SourceImages, models: Path) -> None:
    """Add to the sources' false alarms. Those that fool the face net too are added several times."""
    tuning = load_tuning(models)
    finder = Finder(models / "finder.onnx", tuning.faintest_lead)
    faces = FaceClassifier(models / "faces.onnx", tuning)
    for index, picture in enumerate(sources.clutter):
        found = (lead for _, leads in finder.find(picture) for lead in leads)
        leads = sorted(found, key=lambda lead: -lead.strength)[:FROM_EACH]
        if max(picture.shape) > 600:
            leads += finder.find_small(picture)[:FROM_EACH]
        for lead in leads:
            fooled = faces.classify(picture, lead).evidence > -3
            sources.alarms += [(index, *lead.spot)] * (4 if fooled else 1)
