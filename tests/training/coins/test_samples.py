"""What the counter is taught is true of the picture, and is what the counter later decodes."""

import itertools
import json
import math

import cv2
import numpy as np
import pytest

from companion.vision.counter.detector import Detection, decode_maps
from training.coins.calibrate import cheapest_thresholds
from training.coins.real_coins import coin_photos, find_rim
from training.coins.scenes import SIDE, CoinScene
from training.coins.sources import drawn_sources
from training.coins.spills import SpillPlan, TruePiece, tip_out
from training.coins.trials import CoinTrial
from training.render.chance import Chance
from training.replay import mirrored


@pytest.fixture(scope="module")
def drawn():
    return drawn_sources(Chance(), 3)


def decoded(target):
    """The boxes that a net would give if it had learnt the target perfectly."""
    maps = np.concatenate([np.where(target[[0, 2]] > 0, 9, -9), target[4:8]])
    return np.array(sorted(decode_maps(maps)[:, :4].round(2).tolist()))


def test_a_target_decodes_to_its_pieces_also_when_mirrored_or_transposed():
    pieces = (TruePiece(41, 50, 30, 20), TruePiece(71, 55, 30, 24))
    scene = CoinScene(np.zeros((SIDE, SIDE, 3), np.uint8), [], pieces=pieces)
    target = scene.target()
    assert decoded(target).tolist() == [[41, 50, 30, 20], [71, 55, 30, 24]]
    assert decoded(mirrored(target)).tolist() == [[SIDE - 71, 55, 30, 24], [SIDE - 41, 50, 30, 20]]
    assert decoded(scene.transposed(target)).tolist() == [[50, 41, 20, 30], [55, 71, 24, 30]]


@pytest.mark.parametrize(
    ("stacked", "beneath", "heaps", "clear"),
    [(1, [], 0, 1), (4, [], 1, 0), (1, [(5, 0.2)], 1, 0), (1, [(11, 0.45)], 2, 0), (1, [(18, 0.7)], 0, 2)],
)
def test_a_stack_and_pieces_too_close_to_tell_apart_are_taught_as_heaps(stacked, beneath, heaps, clear):
    under = [TruePiece(70 + offset, 70, 30, 30, uncovered) for offset, uncovered in beneath]
    pieces = (TruePiece(70, 70, 30, 30, stacked=stacked), *under)
    target = CoinScene(np.zeros((SIDE, SIDE, 3), np.uint8), [], pieces=pieces).target()
    assert target[2:4].sum((1, 2)) == pytest.approx([heaps, clear], abs=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_pieces_cover_each_other_only_in_a_heap(drawn, seed):
    def spilt(overlapping):
        spill = SpillPlan("coins", 20, 30, touching=1, overlapping=overlapping, margin=0.7)
        return tip_out(drawn, np.zeros((300, 300, 3), np.float32), spill, Chance(seed))

    flat = spilt(0)
    assert len(flat) == 20
    assert min(math.dist(one[:2], other[:2]) for one, other in itertools.combinations(flat, 2)) < 33
    assert min(piece.uncovered for piece in flat) > 0.7
    assert min(piece.uncovered for piece in spilt(2)) < 0.55


def test_a_loose_box_is_drawn_in_to_the_rim_and_a_box_of_nothing_is_not_trusted():
    picture = cv2.ellipse(np.full((200, 400, 3), 60, np.uint8), ((104, 98), (80, 60), 0), (200,) * 3, -1)
    rim, clean = find_rim(picture, [50, 60, 150, 140], Chance())
    assert clean
    assert rim == pytest.approx(np.array([[40, 0, 104], [0, 30, 98]]), abs=3)
    assert not find_rim(picture, [250, 60, 350, 140], Chance())[1]


def test_a_missing_photo_is_named(tmp_path):
    (tmp_path / "labels.jsonl").write_text(json.dumps({"file": "gone.jpg", "boxes": []}))
    with pytest.raises(FileNotFoundError, match=r"gone\.jpg"):
        list(coin_photos(tmp_path))


def test_calibration_doubts_the_evidence_that_has_misled():
    trial = CoinTrial(np.zeros((99, 99, 3), np.uint8), 1)
    coin = Detection(50, 50, 20, 20, evidence=6, heap=-9)
    ghost, faint = coin._replace(evidence=1.2), coin._replace(evidence=-1.2)
    thresholds = cheapest_thresholds([(trial, [coin]), (trial, [coin, ghost]), (trial, [faint])])
    assert thresholds.doubt < -1.2
    assert thresholds.piece > 1.2
