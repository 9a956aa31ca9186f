"""Filmed reveals, and the camera's own faults, with the real reader: it may ask, but never be wrong."""

import cmath
import itertools
import math
from random import Random

import cv2
import numpy as np
import pytest

from benchmarks.vision.reveals import play_script
from benchmarks.vision.reveals_photos import play_photo
from benchmarks.vision.reveals_plots import LIFTS, NO_VERDICT, PLOTS, Script
from companion.vision.reader import Reader
from companion.vision.watching import dice
from companion.vision.watching.finding import find_pair
from hardware.cameras.demo import DemoCamera
from hardware.cameras.demo_layout import paste
from tests.vision.oracle import oracle_for
from tests.vision.toy import Night
from training.render.dice import render_die
from training.render.looks import DieLook
from training.render.solid import View

SCORES = list(itertools.combinations_with_replacement(range(6, 0, -1), 2))


@pytest.fixture(scope="module")
def read():
    return Reader().read


@pytest.mark.parametrize(("seed", "plot"), list(enumerate(PLOTS | NO_VERDICT)))
def test_given_true_readings_the_service_settles_all_that_can_be(seed, plot, monkeypatch):
    monkeypatch.setattr(dice, "_SURVEYED", math.inf)  # the oracle cannot place a shrunken picture
    script = Script(seed, plot, LIFTS[seed % 3])
    outcome = play_script(script, oracle_for(script.film))
    assert outcome.result == ("right" if plot in PLOTS else "asks")
    assert outcome.silence < 3


def test_with_the_real_reader_most_reveals_are_settled_and_none_wrongly(read):
    plots = [plot for plot in PLOTS if "numeral" not in plot][-5:]
    results = [play_script(Script(seed, plot), read).result for seed, plot in enumerate(plots, 20)]
    assert "wrong" not in results
    assert results.count("right") >= 4


def test_a_trembling_video_of_a_photo_is_judged_with_nothing_keyed(read):
    camera = DemoCamera(Random(1))
    camera.shake((6, 2))
    camera.lift()
    assert play_photo(camera.picture(), [2, 6], "the demo's table", 0, read).result == "right"


def thrown(score, apart=80, tilt=0, spin=0):
    """Dice 48 pixels wide."""
    picture = np.full((270, 360, 3), (50, 85, 40), np.uint8)
    for face, place in zip(score, (180 + 135j - apart / 2, 180 + 135j + apart / 2), strict=True):
        sprite = render_die(DieLook(), face, View(tilt=tilt, spin=spin, detail=24)).with_shadow()
        paste(picture, sprite, (round(place.real), round(place.imag)))
    return picture


def verdicts(read, pictures):
    findings = {score: find_pair(read(picture)) for score, picture in pictures.items()}
    return {score: finding.faces for score, finding in findings.items() if finding.trouble is None}


@pytest.mark.parametrize("apart", [48, cmath.rect(64, cmath.pi / 4)], ids=["by an edge", "by a corner"])
def test_touching_dice_are_two_dice(read, apart):
    pictures = {score: thrown(score, apart) for score in SCORES}
    assert all(len(read(picture).dice) == 2 for picture in pictures.values())
    given = verdicts(read, pictures)
    assert all(score == faces for score, faces in given.items())
    assert len(given) >= 19


def test_from_45_degrees_only_top_faces_count(read):
    given = verdicts(read, {score: thrown(score, 100, 45, 17 * n) for n, score in enumerate(SCORES)})
    assert all(score == faces for score, faces in given.items())
    assert len(given) >= 19


def smeared(picture, pixels):
    return cv2.blur(picture, (pixels, 1))


def glaring(picture, strength):
    spot = cv2.GaussianBlur(
        cv2.circle(np.zeros_like(picture), (140, 135), 45, (strength,) * 3, -1), (0, 0), 14
    )
    return cv2.add(picture, spot)


@pytest.mark.parametrize(("spoil", "amounts"), [(smeared, (7, 13, 25)), (glaring, (90, 160, 255))])
def test_a_smeared_or_glaring_pair_is_right_or_asks(read, spoil, amounts):
    for amount in amounts:
        given = verdicts(read, {score: spoil(thrown(score, spin=25), amount) for score in SCORES[::4]})
        assert all(score == faces for score, faces in given.items())


def test_spinning_dice_are_judged_only_once_they_stop(read):
    night = Night(np.full((270, 360, 3), (50, 85, 40), np.uint8), read).call().press()
    assert night.show(lambda number: thrown((6, 1), spin=25 * number), 2).verdict is None
    assert night.show(thrown((5, 3), spin=10), 2).verdict == (5, 3)
