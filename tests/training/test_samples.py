import math
from dataclasses import replace

import numpy as np
import pytest

from companion.vision.reader import MODELS
from companion.vision.reader.patches import FACE_PATCH, STRIDE
from training.backdrops import window
from training.crops import Crop, random_crop
from training.mine import mine_lookalikes
from training.render.chance import Chance, floats
from training.replay import Replay
from training.scenes import SIDE, FinderSample, random_scene
from training.source_images import gather

PATCH, SIZE = FACE_PATCH.side, FACE_PATCH.side / FACE_PATCH.context


def dot_at(x, y, side):
    pixels = np.zeros((side, side, 3), np.uint8)
    pixels[y - 3 : y + 3, x - 3 : x + 3] = 255
    return pixels


def centre_of(plane):
    return (np.argwhere(plane > (plane.min() + plane.max()) / 2).mean(0) + 0.5)[::-1]


def test_nothing_is_both_trained_on_and_held_out(sources):
    trained, held_out = gather(sources, sources)
    assert (len(trained.photos), len(held_out.photos)) == (10, 10)
    assert held_out.surfaces
    assert not {each.tobytes() for each in trained.surfaces} & {each.tobytes() for each in held_out.surfaces}


def test_a_missing_package_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="tuxpaint-stamps-default is not unpacked"):
        gather(tmp_path, tmp_path)


def test_crops_hold_every_face_and_things_that_are_not_dice(images):
    chance = Chance()
    crops = [random_crop(images, chance) for _ in range(300)]
    assert {(crop.pixels.shape, crop.pixels.dtype.name) for crop in crops} == {((PATCH, PATCH, 3), "uint8")}
    assert {crop.face for crop in crops} >= set(range(7))
    assert 0.25 < np.mean([crop.face == 0 for crop in crops]) < 0.55


def test_each_peak_of_a_scene_points_at_one_of_its_dice(images):
    chance, peaks = Chance(), 0
    for scene in (random_scene(images, chance) for _ in range(40)):
        maps = scene.target()
        for row, column in np.argwhere(maps[0] == 1):
            right, below, size = maps[3:, row, column]
            found = ((column + 0.5 + right) * STRIDE, (row + 0.5 + below) * STRIDE, 24 * math.exp(size))
            assert any(die[:3] == pytest.approx(found, abs=0.01) for die in scene.dice)
            peaks += 1
    assert peaks > 40


@pytest.mark.parametrize("zoom", [0.3, 1.2])
def test_a_window_says_where_a_point_of_the_photo_went(zoom):
    pixels, matrix = window(dot_at(210, 190, 400), 64, (200, 200), floats((zoom, zoom * 1.2)), 30)
    assert centre_of(pixels[..., 0]) == pytest.approx(matrix @ (209.5, 189.5, 1) + 0.5, abs=0.8)


def test_a_replayed_crop_keeps_its_target_however_it_is_turned():
    replay = Replay(1, Chance())
    slot = replay.add(Crop(dot_at(30, 21, PATCH), 1, (30, 21, SIZE)))
    pictures, targets = replay.batch([slot] * 80)
    assert len({tuple(target) for target in targets}) == 8
    for picture, target in zip(pictures, targets, strict=True):
        assert centre_of(picture[0]) == pytest.approx(PATCH / 2 + target[2:4] * SIZE)


def test_a_replayed_scene_keeps_its_target_however_it_is_turned():
    replay = Replay(1, Chance())
    slot = replay.add(FinderSample(dot_at(30, 75, SIDE), [(30, 75, 20, True)]))
    for picture, maps in zip(*replay.batch([slot] * 40), strict=True):
        row, column = np.argwhere(maps[0] == 1)[0]
        assert centre_of(picture[0]) == pytest.approx((maps[3:5, row, column] + (column, row) + 0.5) * STRIDE)


def test_a_die_seen_at_a_slant_is_mirrored_but_never_turned():
    replay = Replay(1, Chance())
    slot = replay.add(Crop(dot_at(30, 21, PATCH), 1, (30, 21, SIZE), upright=True))
    assert {tuple(centre_of(each[0])) for each in replay.batch([slot] * 40)[0]} == {(30, 21), (18, 21)}


def test_hard_samples_come_back_more_often():
    replay = Replay(2, Chance())
    easy, hard = (replay.add(Crop(dot_at(9, 9, PATCH))) for _ in range(2))
    replay.grade([easy, hard], [0.05, 1])
    assert 800 < replay.pick(1000).count(hard) < 1000


def test_lookalikes_that_fool_the_small_nets_become_samples_of_no_die(images):
    sources, chance = replace(images, lookalike_alarms=[]), Chance()
    mine_lookalikes(sources, MODELS, 12, chance)
    assert sources.lookalike_alarms
    crops = [random_crop(sources, chance) for _ in range(60)]
    assert 0.35 < np.mean([crop.face == 0 for crop in crops]) < 0.7
