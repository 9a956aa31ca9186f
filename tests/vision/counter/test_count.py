"""From evidence to a count, and from a count to a marked picture."""

import numpy as np
import pytest

from companion.vision.counter import Count, CountThresholds, CountTrouble, Piece, marked
from companion.vision.counter.detector import Detection

PICTURE = np.zeros((200, 300, 3), np.uint8)
PLAIN = Detection(x=50, y=100, width=40, height=40, evidence=6, heap=-5)


@pytest.mark.parametrize(
    ("changes", "number", "trouble"),
    [
        ({}, 2, None),
        ({"evidence": 0.5}, 2, CountTrouble.UNCLEAR),
        ({"evidence": -0.5}, 1, CountTrouble.UNCLEAR),
        ({"evidence": -1.5}, 1, None),
        ({"heap": 2}, 2, CountTrouble.HEAP),
        ({"evidence": -2.5, "heap": 1}, 1, None),
        ({"evidence": -2.5, "heap": 3}, 1, CountTrouble.HEAP),
        ({"y": 20}, 2, None),
        ({"y": 5}, 2, CountTrouble.EDGE),
    ],
)
def test_the_best_guess_and_the_trouble_follow_the_evidence(changes, number, trouble):
    other = PLAIN._replace(x=150, **changes)
    count = CountThresholds(doubt=-1, piece=1, heap=0).count([PLAIN, other], PICTURE)
    assert (count.number, count.trouble, count.sure) == (number, trouble, trouble is None)


def test_an_unclear_thing_that_lies_alone_is_a_doubt():
    count = CountThresholds(doubt=-1, piece=1, heap=0).count([PLAIN._replace(evidence=0.5)], PICTURE)
    assert (count.number, count.trouble) == (0, CountTrouble.UNCLEAR)


@pytest.mark.parametrize(
    ("step", "troubles"), [(22, [None, CountTrouble.HEAP, None]), (30, [None] * 3), (22, [None] * 2)]
)
def test_a_piece_that_two_others_overlap_deeply_is_in_a_heap(step, troubles):
    fan = [PLAIN._replace(x=50 + step * number) for number in range(len(troubles))]
    count = CountThresholds(doubt=-1, piece=1, heap=0).count(fan, PICTURE)
    assert [piece.trouble for piece in count.pieces] == troubles


def test_a_heap_is_named_before_any_other_trouble():
    box = (0, 0, 9, 9)
    count = Count(
        (Piece(box, CountTrouble.UNCLEAR), Piece(box, CountTrouble.EDGE)), (Piece(box, CountTrouble.HEAP),)
    )
    assert count.trouble is CountTrouble.HEAP


def test_pieces_and_doubts_are_marked_in_different_colours_on_a_copy():
    picture = marked(
        PICTURE, Count((Piece((20, 20, 80, 80)),), (Piece((220, 20, 280, 80), CountTrouble.UNCLEAR),))
    )
    piece, between, doubt = (part.max((0, 1)) for part in np.hsplit(picture, 3))
    assert piece[1] > piece[2] > 0
    assert doubt[2] > doubt[1] > 0
    assert not between.any()
    assert not PICTURE.any()
