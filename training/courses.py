"""How each of the dice reader's three nets is trained."""

from functools import partial

from companion.vision.reader.patches import SECOND_OPINION_PATCH
from training.crops import random_crop
from training.fit import Course
from training.nets import FaceNet, FinderNet, SecondOpinionNet, face_losses, finder_losses
from training.scenes import random_scene
from training.source_images import SourceImages

FINDER = Course("finder", FinderNet, random_scene, finder_losses, batch=24, fresh=8, kept=6000, exam=200)
FACES = Course(
    "faces",
    FaceNet,
    random_crop,
    face_losses,
    batch=96,
    fresh=36,
    kept=40_000,
    exam=1500,
    refresh=SourceImages.render,
)
SECOND_OPINION = Course(
    "second_opinion",
    SecondOpinionNet,
    partial(random_crop, framing=SECOND_OPINION_PATCH),
    face_losses,
    batch=64,
    fresh=36,
    kept=20_000,
    exam=600,
    refresh=SourceImages.render,
)
COURSES = (FINDER, FACES, SECOND_OPINION)
