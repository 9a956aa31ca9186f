import cv2
import numpy as np
import pytest

from training.render.chance import Chance
from training.render.dice import render_die
from training.render.finish import Finish
from training.render.layout import Placed, Table
from training.render.looks import DieLook
from training.render.solid import View
from training.render.trials import TRIALS, trial

FLAT, MATT = DieLook(dimple=0, rounding=0.05), Finish(gloss=0, ambient=1)


def pip_heights(sprite):
    dark = (sprite.pixels[..., 1] < 90) & (sprite.pixels[..., 3] == 255)
    return cv2.connectedComponentsWithStats(dark.astype(np.uint8))[3][1:, 1] / len(dark)


@pytest.mark.parametrize("face", range(1, 7))
def test_the_top_shows_as_many_pips_as_the_label_says(face):
    sprite = render_die(FLAT, face, View(spin=30), MATT)
    assert len(pip_heights(sprite)) == sprite.face == face


@pytest.mark.parametrize("face", range(1, 7))
def test_a_side_is_never_the_top_or_the_bottom(face):
    sprites = [render_die(FLAT, face, View(tilt=45), MATT, seed) for seed in range(20)]
    sides = {int((pip_heights(sprite) > 0.5).sum()) for sprite in sprites}
    assert sides == set(range(1, 7)) - {face, 7 - face}


def test_the_shadow_falls_away_from_the_lamp():
    alpha = render_die(FLAT, 1, View(lamp_bearing=0, lamp_height=35)).with_shadow()[..., 3]
    middle = len(alpha) // 2
    assert alpha[middle, middle - 45] > 80
    assert alpha[middle, middle + 45] == 0


def test_a_table_knows_how_much_of_a_die_is_covered():
    sprite = render_die(FLAT, 5, View())
    under, over = Placed(sprite, 50, 50, 1), Placed(sprite, 85, 50, 1)
    table = Table(np.zeros((100, 150, 3), np.float32), Chance())
    table.lay([under])
    table.lay([over])
    assert (table.top_in_view(under), table.top_in_view(over)) == (pytest.approx(2 / 3), 1)


@pytest.mark.parametrize("kind", TRIALS)
def test_a_trial_depends_on_its_seed_alone(kind):
    first, again, other = (trial(kind, Chance(seed), (180, 320)) for seed in (1, 1, 2))
    assert np.array_equal(first.picture, again.picture)
    assert not np.array_equal(first.picture, other.picture)
    assert bool(first.faces) == (kind != "no dice")
