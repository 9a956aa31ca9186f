import json

import cv2
import pytest

from benchmarks.vision import reader_photos
from companion.vision.reader.model import MODELS, load_tuning
from companion.vision.reading import Die, Reading
from tests.vision.reader.test_reader import baize, candidate, die
from training.calibrate import Case, best_settings, tally
from training.scoring import outcome


@pytest.mark.parametrize(
    ("truth", "seen", "sure", "expected"),
    [
        ([2, 5], [5, 2], True, "right"),
        ([2, 5], [5, 2], False, "asks"),
        ([2, 5], [5], True, "wrong"),
        ([2, 5], [], True, "asks"),
        ([], [], True, "right"),
        ([], [1], True, "wrong"),
    ],
)
def test_only_a_sure_reading_can_be_wrong(truth, seen, sure, expected):
    assert outcome(truth, Reading(tuple(Die(face, 1, (0, 0, 1, 1), sure) for face in seen))) == expected


def test_calibration_would_rather_ask_a_few_times_than_be_wrong_once():
    def case(truth, clarity):
        return Case("real", [truth], [(candidate(9, clarity, face=3), None)])

    cases = [case(3, 0.99)] * 20 + [case(3, 0.82)] * 5 + [case(2, 0.82)]
    tuning, thresholds = best_settings(cases, load_tuning(MODELS))
    assert tally(cases, tuning, [thresholds]) == [{"right": 20, "asks": 6}]


@pytest.mark.parametrize(
    ("label", "failure"),
    [([4], None), ([3], "0.0% were right, and the pass mark is 97%."), ([], "0.0% were right")],
)
def test_the_photo_benchmark_fails_below_its_pass_mark(tmp_path, label, failure):
    cv2.imwrite(str(tmp_path / "four.png"), baize(die(4, 300, 200)))
    (tmp_path / "labels.jsonl").write_text(json.dumps({"file": "four.png", "faces": label}))
    result = reader_photos.main([str(tmp_path), "--least-right", "97"])
    assert result is None if failure is None else result.startswith(failure)
    assert (reader_photos.main([str(tmp_path), "--most-wrong", "0"]) is None) == (label == [4])
    assert (reader_photos.main([str(tmp_path), "--most-imagined", "0"]) is None) == bool(label)
