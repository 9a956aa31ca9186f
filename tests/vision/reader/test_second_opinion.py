"""When the second opinion is asked, how it is weighed, and what becomes of dice with numerals."""

from dataclasses import replace

import numpy as np
import pytest

from companion.vision import boxes, files, pictures
from companion.vision.reader import MODELS, Reader, Thresholds
from companion.vision.reader.faces import reconsidered
from companion.vision.reader.model import load_tuning
from tests.vision.reader.test_reader import baize, candidate, die, faces
from training.render.chance import Chance
from training.render.household import KINDS, random_household_thing
from training.render.layout import Placed
from training.render.numeral_dice import random_numeral_die

TUNING = replace(load_tuning(MODELS), second_opinion_weight=1)
THRESHOLDS = Thresholds(doubt=-2, die=2, clarity=0.9, numeral=0)


@pytest.fixture(scope="module")
def reader():
    return Reader()


def opinion(pips, face=4, numeral=-9):
    return np.float32([pips, *candidate(0, face=face).face_logits, 0, 0, 0, numeral])


def reading_of(first, second):
    return THRESHOLDS.reading([reconsidered(first, second, TUNING)], baize(shape=(50, 50)))


def numeral_dice(sides, places):
    chance = Chance(f"numerals {sides}")
    sprites = [random_numeral_die(chance, sides) for _ in places]
    return [Placed(each, x, y, 66 / each.width) for each, (x, y) in zip(sprites, places, strict=True)]


def test_a_second_opinion_settles_a_doubt_either_way():
    assert reading_of(candidate(-1), None).doubts
    assert reading_of(candidate(-1), opinion(6)).sure
    dismissed = reading_of(candidate(-1), opinion(-6))
    assert (dismissed.dice, dismissed.doubts) == ((), ())


def test_a_die_whose_face_the_nets_differ_on_is_not_sure():
    (found,) = reading_of(candidate(3, face=4), opinion(6, face=5)).dice
    assert not found.sure


def test_what_may_have_pips_or_numerals_is_a_doubt():
    reading = reading_of(candidate(9, numeral=-1), opinion(-3, numeral=4))
    assert (reading.dice, len(reading.doubts), reading.numeral_dice) == ((), 1, ())


def test_plain_dice_do_not_pay_for_a_second_opinion(reader):
    opinions = reader.opinions(baize(die(5, 200, 200), die(3, 400, 300)))
    assert [second for _, second in opinions] == [None, None]


def test_second_opinions_on_one_picture_are_limited(reader):
    dice = numeral_dice(6, [(x, y) for x in range(70, 600, 125) for y in range(60, 450, 120)])
    asked = [second for _, second in reader.opinions(baize(*dice)) if second is not None]
    assert len(asked) == TUNING.most_second_opinions


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_dice_with_numerals_are_told_apart_from_the_pair_beside_them(reader, sides):
    others = numeral_dice(sides, [(120, 360), (320, 360), (520, 360)])
    reading = reader.read(baize(die(5, 200, 130), die(3, 400, 130), *others))
    assert (faces(reading), reading.sure) == ([5, 3], True)
    assert reading.numeral_dice
    assert all(boxes.centre(box).imag > 300 for box in reading.numeral_dice)


def test_a_file_of_numeral_dice_says_that_they_are_not_read(tmp_path):
    picture = baize(*numeral_dice(6, [(200, 240), (400, 240)]))
    (tmp_path / "six.jpg").write_bytes(pictures.jpeg(picture))
    (record,) = files.read_files([str(tmp_path / "six.jpg")], None)
    assert (record["dice"], record["sure"], len(record["numeral_dice"])) == ([], False, 2)
    assert files.in_words(record).endswith("no dice (dice with numerals are not read)")


@pytest.mark.parametrize("kind", KINDS)
def test_household_things_are_not_dice(reader, kind):
    chance = Chance(kind)
    things = [Placed(random_household_thing(chance, kind), x, y, 1) for x in (160, 480) for y in (120, 360)]
    assert reader.read(baize(*things)).dice == ()


def test_a_faint_thing_whose_face_is_a_toss_up_is_a_doubt_and_no_die():
    reading = reading_of(replace(candidate(1), face_logits=(0, 0, 0, 5, 5, 0)), None)
    assert (reading.dice, len(reading.doubts)) == ((), 1)


@pytest.mark.parametrize(("apart", "sure"), [(1, [True, False]), (2, [True])])
def test_a_faint_face_is_offered_if_it_touches_a_sure_die(apart, sure):
    first, faint = candidate(9), candidate(-1)
    faint = replace(faint, spot=first.spot._replace(x=first.spot.x + apart * first.spot.size))
    reading = replace(THRESHOLDS, touching=2).reading([first, faint], baize())
    assert [each.sure for each in reading.dice] == sure
