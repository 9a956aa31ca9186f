import re
from xml.etree import ElementTree

from companion.config import Config
from tools.manual import DOCS, generated, heights


def test_the_manual_matches_the_default_configuration():
    for path, content in generated(Config()).items():
        assert path.read_text(encoding="utf-8") == content, "run python -m tools.manual"
        if path.suffix == ".svg":
            assert ElementTree.fromstring(content).tag.endswith("svg")


def test_a_moved_pin_moves_in_the_picture():
    moved = Config(buttons={"dishonesty": 4})
    assert generated(moved)[DOCS / "box" / "wiring.svg"] != generated(Config())[DOCS / "box" / "wiring.svg"]


def test_a_module_3_sees_a_50_cm_zone_from_80_cm():
    assert heights("Module 3", 50) == (80, 90)


def test_every_setting_is_explained():
    explained = set(re.findall(r"`\[?([\w.]+)\]?`", (DOCS / "configuration.md").read_text(encoding="utf-8")))
    for section, value in Config().model_dump().items():
        keys = [f"{section}.{key}" for key in value] if "enabled" in value else [section]
        assert set(keys) <= explained
