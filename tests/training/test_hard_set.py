import json

import cv2

from training import hard_set


def test_thresholds_and_the_hard_set_share_no_clutter(images):
    first, second = hard_set.halves(images)
    assert first.clutter
    assert not {id(each) for each in first.clutter} & {id(each) for each in second.clutter}


def test_the_hard_set_has_every_kind_with_its_labels(images, tmp_path):
    hard_set.write(tmp_path, images, each=1)
    labels = [json.loads(line) for line in (tmp_path / "labels.jsonl").read_text().splitlines()]
    assert [label["source"] for label in labels] == list(hard_set.KINDS)
    for label in labels:
        assert bool(label["faces"]) != label["source"].startswith("only")
        assert cv2.imread(str(tmp_path / label["file"])).shape[:2] == hard_set.SHAPE
