import cv2
import numpy as np
import pytest

from companion.vision.camera.advice import Advice, advise, advise_on_seats
from companion.vision.camera.protocol import Aim
from companion.vision.reading import Die, Reading
from hardware.cameras.demo_layout import paste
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
        ({"zone": (480, 2800)}, [Advice.TOO_WIDE]),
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


def test_it_speaks_of_seats():
    places = {"a": (0.2, 0.5), "b": (0.23, 0.5), "c": (0.9, 0.5), "d": (0.5, 0.99), "gone home": (0.2, 0.5)}
    names = dict(zip("abcde", ["Ada", "Bram", "Cora", "Dov", "Eve"], strict=True))
    whole = np.full((360, 640, 3), 90, np.uint8)
    assert advise_on_seats(Aim(zone=(0, 0, 0.8, 1), places=places), whole, names) == [
        "Cora's place is out of the zone: widen it, or move the name in.",
        "Dov's place is out of the picture: move the cup in, or raise the camera.",
        "Eve has no place yet: hold a roll call.",
        "Ada's and Bram's places are too close.",
    ]
    assert advise_on_seats(Aim(), whole, names) == []
