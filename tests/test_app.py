"""What the configuration changes in how the parts are put together."""

import shutil

from companion.config import Config
from companion.vision.reader import MODELS
from tests.live import live_table, photo_of


def judge_a_photo(data, folder):
    with live_table(data, camera=None, config=Config(dice_model=str(folder))) as live:
        live.start()
        live.do("challenge", caller="Ada", said="53")
        return live.post("/api/photo", photo_of((5, 3))), live.parts.camera.status().fault


def test_another_dice_model_is_used_and_a_broken_one_is_named(tmp_path):
    folder = shutil.copytree(MODELS, tmp_path / "model")
    assert judge_a_photo(tmp_path / "one", folder)[0].json["verdict"]["dice"] == [5, 3]
    (folder / "faces.onnx").unlink()
    answer, fault = judge_a_photo(tmp_path / "two", folder)
    assert (answer.status, "faces.onnx" in fault) == (409, True)
