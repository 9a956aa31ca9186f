"""Model folders: the packaged one, another, and spoilt ones."""

import json
import shutil

import pytest

from companion.vision.reader import MODELS, ModelError, Reader
from companion.vision.reader.shared import load_reader
from tests.vision.reader.test_reader import baize, die, faces


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(MODELS, tmp_path / "another model")


@pytest.fixture(scope="module")
def picture():
    return baize(die(5, 200, 200), die(3, 400, 300))


def change(path, encoding="utf-8", **values):
    path.write_text(json.dumps(json.loads(path.read_text()) | values), encoding)


def test_the_model_is_under_eight_megabytes():
    assert sum(path.stat().st_size for path in MODELS.iterdir()) < 8_000_000


def test_a_folder_brings_its_own_thresholds(folder, picture):
    assert load_reader(folder)(picture).sure
    change(folder / "thresholds.json", "utf-8-sig", clarity=1)
    reading = load_reader(folder)(picture)
    assert (faces(reading), reading.sure) == ([5, 3], False)


def test_a_folder_brings_its_own_tuning(folder, picture):
    change(folder / "tuning.json", faintest_lead=99)
    assert Reader(folder).read(picture).dice == ()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("thresholds.json", None, "cannot be opened"),
        ("thresholds.json", b'{"doubt": -2, "die": "high", "clarity": 0.9}', "die must be a number"),
        ("tuning.json", b"{", "is not JSON.* line 1"),
        ("tuning.json", None, "cannot be opened"),
        ("finder.onnx", None, "missing"),
        ("second_opinion.onnx", None, "missing"),
        ("faces.onnx", b"Five-three", "damaged"),
        ("second_opinion.onnx", b"Five-three", "damaged"),
        ("faces.onnx", (MODELS / "finder.onnx").read_bytes(), "another kind of net"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoilt_folder_is_refused_at_once_by_its_file_and_cause(folder, name, content, cause):
    if content is None:
        (folder / name).unlink()
    else:
        (folder / name).write_bytes(content)
    with pytest.raises(ModelError, match=f"{name}.*{cause}"):
        Reader(folder)
