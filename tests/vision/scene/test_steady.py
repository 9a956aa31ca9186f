"""A camera that trembles is not motion, and what moves on the table still is."""

from random import Random

import cv2
import numpy as np
import pytest

from companion.vision.scene.steady import UNMOVED
from companion.vision.watching.finding import NoVerdict
from hardware.cameras.demo_wobble import Wobble
from tests.vision.toy import OTHER_PAIR, PAIR, Night, table

GRAIN = cv2.resize(np.random.default_rng(0).integers(0, 50, (45, 64), np.uint8), (512, 360))[..., None]


def grained(*dice):
    picture = table(*dice)
    return np.where(picture[..., :1] == 40, picture + GRAIN, picture)


class Trembling(Night):
    def __init__(self, first, seed=0):
        self.wobble = Wobble(Random(seed))
        super().__init__(first)

    def show(self, picture, seconds):
        return super().show(lambda _: self.wobble.filmed(picture, self.now), seconds)


@pytest.mark.parametrize(("top", "seed"), [(table, 0), (grained, 1)])
def test_the_strongest_tremble_is_not_motion_on_a_plain_table_or_a_grained_one(top, seed):
    night = Trembling(top(*OTHER_PAIR), seed).show(top(*OTHER_PAIR), 2)
    assert night.watcher.dice.glance.changes.latest < 0.5
    assert night.call().press().show(top(*OTHER_PAIR, *PAIR), 2).verdict == (5, 3)


@pytest.mark.parametrize("after", [(5, 100, 100), (2, 90, 100)], ids=["nudged", "turned over"])
def test_a_die_that_really_changes_is_still_noticed(after):
    night = Trembling(grained(*PAIR))
    before = night.now
    assert night.show(grained(after, PAIR[1]), 0.2).watcher.dice.glance.changes.latest > before


def test_old_dice_stay_old_through_thumps_and_a_knock_to_the_arm():
    lying = grained(PAIR[0], OTHER_PAIR[0])
    night = Trembling(lying).call().press()
    night.wobble.thumps, night.wobble.bump = [0.7, 2.4], (1.5, 30 - 20j, 3)
    assert night.show(lying, 4).trouble is NoVerdict.OLD_DICE
    assert night.watcher.dice.glance.frame.origin is not UNMOVED
    assert len([track for track in night.watcher.dice.tracks.tracks if track.face]) == 2
