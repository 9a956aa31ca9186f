import cv2
import numpy as np
import pytest

from companion.vision.camera.advice import Advice, advise
from companion.vision.reading import Die, Reading
from hardware.cameras.demo import paste
from training.render.dice import render_die
from training.render.looks import DieLook
from training.render.solid import View


def advice_for(width=50, tilt=20, light=1.0, zone=(480, 640), glare=False, sure=True, doubts=()):
    picture, dice = np.full((*zone, 3), (40, 70, 100), np.uint8), []
    for face, x in ((5, zone[1] // 3), (2, 2 * zone[1] // 3)):
        sprite = render_die(DieLook(), face, View(tilt=tilt, spin=20 * face, detail=width / 2.6))
        paste(picture, sprite.with_shadow(), (x, 240))
        half = round(sprite.width / 2)
        dice.append(Die(face, 1.0, (x - half, 240 - half, x + half, 240 + half), sure))
    if glare:
        cv2.circle(picture, (320, 100), 120, (255, 255, 255), -1)
    return advise(cv2.convertScaleAbs(picture, alpha=light), Reading(tuple(dice), doubts))


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ({}, []),
        ({"tilt": 45}, []),
        ({"tilt": 60}, [Advice.TOO_STEEP]),
        ({"width": 22}, [Advice.CLOSER]),
        ({"zone": (480, 2800)}, [Advice.SMALLER_ZONE]),
        ({"light": 0.2}, [Advice.MORE_LIGHT]),
        ({"glare": True}, [Advice.LESS_GLARE]),
        ({"sure": False}, [Advice.UNCLEAR]),
        ({"doubts": ((0, 0, 40, 40),)}, [Advice.CLUTTER]),
    ],
)
def test_it_says_what_to_change(table, advice):
    assert advice_for(**table) == advice


def test_in_the_dark_it_asks_for_light_first():
    assert advise(np.zeros((100, 100, 3), np.uint8), Reading(())) == [Advice.MORE_LIGHT, Advice.NO_DICE]
