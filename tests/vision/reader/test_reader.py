"""The packaged model, run by OpenCV, on freshly rendered dice."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from companion.vision.reader import Reader, Thresholds
from companion.vision.reader.candidates import Candidate
from companion.vision.reader.patches import BEYOND, FACE_PATCH, Spot, cut
from companion.vision.reader.twins import twins
from training.render.chance import Chance
from training.render.dice import render_die
from training.render.household import usb_plug
from training.render.layout import Placed, Table
from training.render.lookalikes import random_lookalike
from training.render.looks import BLACK, WHITE, DieLook
from training.render.solid import View

RED = DieLook(body=(0.1, 0.1, 0.7), pips=(WHITE,) * 6, ball=1.45)


@pytest.fixture(scope="module")
def reader():
    return Reader()


def die(face, x, y, size=60, tilt=15, look=RED, spin=25):
    view = View(tilt=tilt, spin=spin, detail=min(80, max(26, size / 2.6)))
    return Placed(render_die(look, face, view), x, y, size / 2.6 / view.detail)


def baize(*things, shape=(480, 640), colour=(70, 120, 50)):
    chance = Chance(1)
    table = Table(np.float32(colour) + 3 * chance.noise(*shape, 1), chance)
    table.lay(list(things))
    return table.pixels.clip(0, 255).astype(np.uint8)


def six_of(kind):
    chance = Chance(kind)
    return baize(
        *(Placed(random_lookalike(chance, kind), x, y, 1) for x in (120, 320, 520) for y in (120, 360))
    )


def candidate(evidence, clarity=0.99, face=4, numeral=-9):
    chances = [clarity if each == face else (1 - clarity) / 5 for each in range(1, 7)]
    return Candidate(Spot(20, 20, 20), evidence, tuple(np.log(chances).tolist()), numeral)


def faces(reading):
    return [each.face for each in reading.dice]


@pytest.mark.parametrize("look", [DieLook(), RED], ids=["white", "red"])
@pytest.mark.parametrize("tilt", [0, 25, 45])
def test_every_face_is_read_from_left_to_right(reader, look, tilt):
    order = [3, 6, 1, 5, 2, 4]
    dice = [die(face, 70 + 100 * n, 150 + 30 * n, 60, tilt, look, 17 * n) for n, face in enumerate(order)]
    reading = reader.read(baize(*dice))
    assert faces(reading) == order
    assert reading.sure


@pytest.mark.parametrize(
    ("size", "shape"),
    [(22, (48, 48)), (22, (1080, 1920)), (120, (150, 150)), (300, (720, 1280)), (500, (640, 600))],
)
def test_a_die_of_any_size_is_found_once_and_boxed(reader, size, shape):
    placed = die(5, shape[1] / 2, shape[0] / 2, size)
    (found,) = reader.read(baize(placed, shape=shape)).dice
    x, y, side = placed.square
    assert found.face == 5
    assert found.box == pytest.approx((x - side / 2, y - side / 2, x + side / 2, y + side / 2), abs=side / 6)


def test_a_fifty_megapixel_picture_is_read(reader):
    picture = cv2.resize(baize(die(2, 200, 200), die(6, 400, 300)), (8192, 6144))
    assert faces(reader.read(picture)) == [2, 6]


def test_dice_that_touch_are_two_dice(reader):
    reading = reader.read(baize(die(4, 300, 240, 65, 0, DieLook(), 0), die(3, 351, 240, 65, 0, DieLook(), 0)))
    assert faces(reading) == [4, 3]


def test_a_heap_of_small_dice_is_counted_whole(reader):
    places = [(900 + 52 * column + 26 * row, 500 + 50 * row) for row in range(2) for column in range(3)]
    heap = [die(face, x, y, 62, 10, DieLook(), 3 * face) for face, (x, y) in enumerate(places, 1)]
    assert sorted(faces(reader.read(baize(*heap, shape=(1080, 1920))))) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("radius", [0.4, 0.5, 0.6])
@pytest.mark.parametrize("tilt", [0, 30])
def test_a_large_red_one_is_read(reader, radius, tilt):
    look = DieLook(pips=((0.1, 0.1, 0.8), *(BLACK,) * 5), one_radius=radius)
    reading = reader.read(baize(die(1, 200, 240, 70, tilt, look), die(5, 400, 240, 70, tilt, look)))
    assert (faces(reading), reading.sure) == ([1, 5], True)


@pytest.mark.parametrize("radius", [0.5, 0.6])
@pytest.mark.parametrize("size", [60, 90, 120])
def test_a_large_red_one_on_a_white_table_is_never_left_out(reader, radius, size):
    look = DieLook(pips=((0.1, 0.1, 0.8), *(BLACK,) * 5), one_radius=radius)
    dice = die(1, 200, 240, size, 5, look), die(3, 400, 240, size, 5, look)
    reading = reader.read(baize(*dice, shape=(540, 960), colour=(215, 220, 222)))
    assert faces(reading) == [1, 3] or not reading.sure


@pytest.mark.parametrize("logo", [1, 6])
@pytest.mark.parametrize("tilt", [0, 30])
def test_a_die_that_shows_a_logo_leaves_the_reading_unsure(reader, logo, tilt):
    look = DieLook(logo=logo)
    reading = reader.read(baize(die(logo, 200, 240, 70, tilt, look), die(5, 400, 240, 70, tilt, look)))
    assert [each.face for each in reading.dice if each.sure] == [5]
    assert not reading.sure


def test_a_twin_has_the_colour_and_the_size_of_the_dice():
    read, twin = die(5, 100, 100), die(2, 300, 100)
    picture = baize(read, twin, die(2, 500, 100, look=DieLook()), die(2, 300, 320, size=170))
    (found,) = twins(picture, 1, [Spot(*read.square)], read.square[2])
    assert found.overlaps(Spot(*twin.square))


@pytest.mark.parametrize("rejected", [candidate(-5), candidate(-5, numeral=9)], ids=["no die", "numerals"])
def test_a_rejected_twin_is_a_doubt(rejected):
    read = partial(Thresholds(doubt=0, die=3, clarity=0.9).reading, picture=baize(shape=(50, 50)))
    assert read([candidate(9), rejected]).sure
    assert not read([candidate(9), replace(rejected, twin=True)]).sure


def test_usb_plugs_are_not_dice(reader):
    chance = Chance("plugs")
    plugs = [Placed(usb_plug(chance), x, 360, 1) for x in (120, 320, 520)]
    assert [each.face for each in reader.read(baize(die(5, 300, 120), *plugs)).dice if each.sure] == [5]


def test_a_die_half_out_of_the_picture_is_never_sure(reader):
    reading = reader.read(baize(die(6, 0, 240, tilt=0, spin=0), die(2, 300, 240)))
    assert [each.face for each in reading.dice if each.sure] == [2]


@pytest.mark.parametrize("kind", ["domino", "chip", "coin", "card", "finger"])
def test_lookalikes_are_not_dice(reader, kind):
    assert reader.read(six_of(kind)).dice == ()


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (10, 10), (12, 5000), (5000, 12), (333, 517)])
@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_of_any_shape_holds_nothing(reader, shape, level):
    reading = reader.read(np.full((*shape, 3), level, np.uint8))
    assert (reading.dice, reading.doubts, reading.sure) == ((), (), False)


def test_a_read_only_slice_reads_like_its_copy(reader):
    part = baize(die(3, 300, 240))[100:400, 500:150:-1]
    part.flags.writeable = False
    assert faces(reader.read(part)) == [3]
    assert reader.read(part) == reader.read(part.copy())


@pytest.mark.parametrize("picture", [np.zeros((50, 50), np.uint8), np.zeros((50, 50, 3), np.float32)])
def test_other_kinds_of_array_are_refused(reader, picture):
    with pytest.raises(ValueError, match="three 8-bit colours"):
        reader.read(picture)


@pytest.mark.parametrize(
    ("evidence", "clarity", "sure_dice", "doubts"),
    [(5, 0.99, [True], 0), (5, 0.5, [False], 0), (1, 0.99, [False], 0), (-1, 0.99, [], 1), (-3, 0.99, [], 0)],
)
def test_thresholds_sort_candidates_into_dice_doubts_and_nothing(evidence, clarity, sure_dice, doubts):
    reading = Thresholds(doubt=-2, die=2, clarity=0.9).reading(
        [candidate(evidence, clarity)], baize(shape=(50, 50))
    )
    assert [each.sure for each in reading.dice] == sure_dice
    assert reading.doubts == ((10, 10, 30, 30),) * doubts


@pytest.mark.parametrize("size", [20, 64, 400])
def test_a_patch_is_centred_on_its_spot_and_grey_past_the_edge(size):
    picture = np.zeros((1000, 1000, 3), np.uint8)
    picture[: size // 2, 500:] = 255
    patch, middle = cut(picture, Spot(500, size // 2, size)), FACE_PATCH.side // 2
    assert tuple(patch[0, 0]) == BEYOND
    assert patch[middle - 2, middle + 1, 0] > 240
    assert patch[middle + 1, middle + 1, 0] < 15
    assert patch[middle - 2, middle - 2, 0] < 15
