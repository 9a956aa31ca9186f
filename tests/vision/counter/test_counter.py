"""The packaged model, run by OpenCV, on freshly rendered pieces."""

import shutil

import numpy as np
import pytest

from companion.vision import boxes
from companion.vision.counter import MODELS, Counter, CountTrouble
from companion.vision.reader.model import ModelError
from tests.vision.counter.scenery import DRAW, baize, packed, piece
from training.render.chance import Chance
from training.render.dice import random_set
from training.render.layout import Placed
from training.render.pieces_lookalikes import COIN, random_bystander


@pytest.fixture(scope="module")
def counter():
    return Counter()


def outcome(count):
    return count.number, count.trouble


@pytest.mark.parametrize("kind", DRAW)
def test_touching_pieces_of_every_kind_are_counted(counter, kind):
    assert outcome(counter.count(baize(packed(13, kind=kind)))) == (13, None)


@pytest.mark.xfail(strict=True, reason="a lone coin with a white rim and a dark middle is taken for a cup")
def test_a_lone_coin_of_two_metals_is_counted(counter):
    assert counter.count(baize([piece(100, 300, 40), piece(250, 90, 60), piece(500, 200, 50)])).number == 3


def test_each_piece_has_its_box_from_left_to_right(counter):
    laid = [piece(x, y, size, "stone") for x, y, size in ((100, 300, 40), (250, 90, 60), (500, 200, 50))]
    found = [each.box for each in counter.count(baize(laid)).pieces]
    assert [boxes.centre(box) for box in found] == pytest.approx([100 + 300j, 250 + 90j, 500 + 200j], abs=4)
    assert [boxes.side(box) for box in found] == pytest.approx([40, 60, 50], rel=0.12)


@pytest.mark.parametrize(("number", "size", "across"), [(100, 30, 10), (100, 90, 14), (3, 420, 3)])
def test_small_and_large_coins_are_counted_in_a_full_size_frame(counter, number, size, across):
    picture = baize(packed(number, size, across, corner=(400, 300)), shape=(1080, 1920))
    assert outcome(counter.count(picture)) == (number, None)


def test_a_coin_that_rolled_away_is_counted(counter):
    picture = baize([*packed(10, 36), piece(1800, 1000, 36)], shape=(1080, 1920))
    assert outcome(counter.count(picture)) == (11, None)


def test_coins_are_counted_at_a_slant_and_in_dim_light(counter):
    assert outcome(counter.count(baize(packed(12, 60, tilt=50)) // 4)) == (12, None)


@pytest.mark.parametrize("coins", [0, 6])
@pytest.mark.parametrize("kind", ["key", "pen", "hand", "cup", "die"])
def test_other_things_are_not_pieces(counter, kind, coins):
    chance = Chance(kind)
    sprite = random_set(chance, 1)[0] if kind == "die" else random_bystander(chance, kind)
    thing = Placed(sprite, 400, 320, 56 / sprite.width if kind == "die" else 48 / COIN)
    assert counter.count(baize([*packed(coins), thing])).number == coins


@pytest.mark.parametrize("fan", [2, 5])
@pytest.mark.parametrize("offset", [12, 18, 24, 30])
def test_coins_that_overlap_are_counted_or_marked_as_a_heap(counter, offset, fan):
    layers = [[piece(300 + offset * number, 320, 60)] for number in range(fan)]
    count = counter.count(baize(packed(4, 60), *layers))
    marked = [each.box for each in count.pieces + count.doubts if each.trouble is CountTrouble.HEAP]
    assert marked or outcome(count) == (4 + fan, None)
    assert all(boxes.centre(box).imag > 280 for box in marked)


def test_coins_with_a_rim_on_a_neighbour_are_counted(counter):
    assert outcome(counter.count(baize(*([piece(150 + 46 * n, 240, 60)] for n in range(6))))) == (6, None)


FROM_THE_SIDE = pytest.mark.xfail(strict=True, reason="from 60° on, a tall stack is not seen as pieces")


@pytest.mark.parametrize("tilt", [45, pytest.param(70, marks=FROM_THE_SIDE)])
def test_tall_stacks_of_chips_are_not_sure(counter, tilt):
    assert not counter.count(baize([piece(x, 260, 70, "chip", tilt, 15) for x in (200, 400)])).sure


def test_a_heap_is_not_sure(counter):
    heap = [[piece(300 + 30 * np.cos(turn), 240 + 22 * np.sin(2 * turn))] for turn in range(9)]
    assert counter.count(baize(*heap)).trouble is CountTrouble.HEAP


@pytest.mark.parametrize("tilt", [50, 30])
def test_most_stacks_of_six_are_not_sure(counter, tilt):
    stacks = (piece(x, 300, tilt=tilt, stacked=6) for x in range(100, 600, 50))
    unsure = [not counter.count(baize([*packed(4, tilt=tilt), stack])).sure for stack in stacks]
    assert sum(unsure) > 5


@pytest.mark.parametrize("place", [(6, 300), (634, 300), (400, 6), (400, 474)])
def test_a_piece_cut_by_the_edge_is_not_sure_but_is_in_the_best_guess(counter, place):
    count = counter.count(baize([*packed(4), piece(*place)]))
    assert outcome(count) == (5, CountTrouble.EDGE)
    assert all(
        0 <= x0 < x1 <= 640 and 0 <= y0 < y1 <= 480 for x0, y0, x1, y1 in (p.box for p in count.pieces)
    )


@pytest.mark.parametrize("shape", [(480, 640), (16, 16), (16, 2560), (1, 1)])
def test_a_bare_table_is_surely_none(counter, shape):
    assert outcome(counter.count(np.full((*shape, 3), 120, np.uint8))) == (0, None)


def test_a_black_picture_is_not_a_sure_none(counter):
    assert outcome(counter.count(np.full((480, 640, 3), 3, np.uint8))) == (0, CountTrouble.DARK)


@pytest.mark.parametrize(
    "picture", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)]
)
def test_what_is_not_a_colour_picture_is_refused(counter, picture):
    with pytest.raises(ValueError, match="three 8-bit colours"):
        counter.count(picture)


@pytest.mark.parametrize("name", ["pieces.onnx", "outline.onnx", "thresholds.json"])
def test_a_damaged_model_is_named(tmp_path, name):
    shutil.copytree(MODELS, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text("{")
    with pytest.raises(ModelError, match=name):
        Counter(tmp_path)


def test_the_model_is_under_three_megabytes():
    assert sum(path.stat().st_size for path in MODELS.iterdir()) < 3_000_000
