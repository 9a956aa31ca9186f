import json

import cv2
import numpy as np
import pytest

from training.render.chance import Chance
from training.render.trials import trial
from training.source_images import PACKAGES, gather


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    """Small stand-ins for the unpacked packages and the labelled photos."""
    root, chance = tmp_path_factory.mktemp("sources"), Chance()
    for package in PACKAGES:
        (root / package).mkdir()
    for number in range(40):
        picture = trial("no dice", chance, (130, 160)).picture
        thing = np.dstack([picture, cv2.circle(np.zeros((130, 160), np.uint8), (80, 65), 50, 255, -1)])
        surface = (128 + 9 * chance.noise(130, 130, 3)).astype(np.uint8)
        for package, pixels in zip(PACKAGES, (thing, surface, picture), strict=False):
            cv2.imwrite(str(root / package / f"{number}.png"), pixels)
    white_square = cv2.rectangle(np.zeros((200, 200, 3), np.uint8), (60, 80), (100, 120), (255,) * 3, -1)
    cv2.imwrite(str(root / "photo.png"), white_square)
    label = {"file": "photo.png", "source": "nemecek", "boxes": [[60, 80, 100, 120, 1]]}
    (root / "labels.jsonl").write_text(f"{json.dumps(label)}\n" * 20)
    return root


@pytest.fixture(scope="session")
def images(sources):
    images, _ = gather(sources, sources)
    images.render(Chance(), 10)
    return images
