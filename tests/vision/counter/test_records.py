"""What `companion count` says of picture files."""

import json

import cv2
import pytest

from companion.vision import boxes
from companion.vision.counter import CountTrouble
from companion.vision.counter.records import count_files, count_in_words
from tests.command import run
from tests.vision.counter.scenery import baize, packed, piece


def saved(path, picture):
    cv2.imwrite(str(path), picture)
    return str(path)


def test_a_file_that_cannot_be_read_does_not_stop_the_rest(tmp_path):
    (tmp_path / "empty.jpg").touch()
    files = [str(tmp_path / "empty.jpg"), saved(tmp_path / "cup.png", baize(packed(7)))]
    done = run("count", "--json", "--annotate", tmp_path / "marked", *files)
    failed, counted = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, set(failed)) == (1, {"file", "error"})
    assert list(counted) == ["file", "count", "pieces", "sure", "ms"]
    assert (counted["count"], len(counted["pieces"]), counted["sure"]) == (7, 7, True)
    assert [path.name for path in (tmp_path / "marked").iterdir()] == ["cup.count.jpg"]


def test_boxes_are_in_the_pixels_of_a_photo_that_was_shrunk_to_be_counted(tmp_path):
    large = cv2.resize(baize([piece(400, 100)], shape=(200, 640)), None, fx=5, fy=5)
    (record,) = count_files([saved(tmp_path / "large.jpg", large)], None)
    assert [boxes.centre(each["box"]) for each in record["pieces"]] == pytest.approx([2000 + 500j], abs=20)
    assert count_in_words(record).endswith("large.jpg: 1 piece")


def test_an_unsure_count_gives_its_best_guess_and_says_what_to_do(tmp_path):
    (record,) = count_files([saved(tmp_path / "cut.png", baize([*packed(3), piece(5, 300)]))], None)
    assert (record["sure"], record["trouble"]) == (False, "edge")
    assert count_in_words(record).endswith("4 pieces (not sure: move them in from the edge)")


def test_every_trouble_has_its_own_advice():
    record = {"file": "a.jpg", "count": 2, "sure": False}
    assert len({count_in_words(record | {"trouble": each.value}) for each in CountTrouble}) == len(
        CountTrouble
    )


@pytest.mark.parametrize("command", ["count", "read"])
def test_a_folder_with_no_model_is_refused_in_one_line(command, tmp_path):
    done = run(command, "--models", tmp_path, "cup.jpg")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert f"The model's {tmp_path}" in done.stderr
