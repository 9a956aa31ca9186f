import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.config import MAX_BYTES, Config, ConfigError, load_config
from companion.cues import BUTTONS

ONE_BUTTON = "# Zoë's kit\n[buttons]\ndishonesty = 4\n[lamps]\n[buzzer]\nenabled = false\n"


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "box.toml"

    def load(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path)

    return load


def test_no_file_and_an_empty_file_both_give_the_full_box(load):
    assert load("") == load_config(None)
    assert tuple(load("").buttons) == BUTTONS
    assert Config.model_validate(Config().model_dump()) == Config()


def test_the_network_is_left_alone_by_default():
    assert not Config().network.enabled


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_one_button_kit_as_any_editor_saves_it(load, encoding, ending):
    assert load(ONE_BUTTON.replace("\n", ending).encode(encoding)).pins() == {"buttons.dishonesty": 4}


def test_a_pasted_line_and_a_name_in_any_script(load):
    assert load('[network]\nhotspot_name\u00a0= "Зоя\'s 🍺"').network.hotspot_name == "Зоя's 🍺"


def test_a_part_that_is_switched_off_frees_its_pin(load):
    assert load("[buttons]\nout = 12\n[buzzer]\nenabled = false").buttons == {"out": 12}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[buzer]\npin = 4", "has no key 'buzer': did you mean buzzer?"),
        ("[buttons]\ndishonest = 4", "buttons has no key 'dishonest': did you mean dishonesty?"),
        ("[lamps]\nxyz = 4", "lamps has no key 'xyz': the keys are truth, lie."),
        ("[buttons]\nout = 12", "gives GPIO 12 to both buttons.out and buzzer.pin."),
        ("[buttons]\nout = 2", "buttons.out cannot be GPIO 2, which is kept for the display's I²C bus."),
        ("[buttons]\n1 = 37", "buttons.1 must be a GPIO number up to 27"),
        ('[buzzer]\npin = "4"', "buzzer.pin must be a whole number without quotes."),
        ("[buzzer]\npin = true", "buzzer.pin must be a whole number"),
        ("buzzer = 4", "buzzer must be a [section]."),
        ('[display]\ndriver = "lcd"', "display.driver must be 'ssd1306' or 'sh1106'."),
        ('[speaker]\nvoice = "--help"', "speaker.voice must be a plain name."),
        ("[buttons]\nout = 4\nout = 5", "is not valid TOML: Cannot overwrite a value (at"),
        ("[buzzer]\nenabled = False\n", "enabled must be true or false, in small letters."),
        ("camera = “usb:0”", "camera has curly quotes"),
        ("camera = usb:0\n", "camera is text, and needs quotes"),
        ('names = ["*"]', "names.0 must be a plain name."),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("a = " + "9" * 5000, "too long"),
        ("#" * (MAX_BYTES + 1), "larger than the limit of 64,000 bytes."),
        ("\n# Zoë\n".encode("cp1252"), "is not UTF-8 or UTF-16 text at line 2"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_file_names_the_key_and_the_cause(load, content, complaint):
    with pytest.raises(ConfigError, match=r"box\.toml") as refusal:
        load(content)
    assert complaint in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"gone\.toml cannot be read: No such file"):
        load_config(tmp_path / "gone.toml")


KEYS = st.sampled_from([*BUTTONS, "pin", "enabled", "truth", "driver", "address", "voice", "camera", '"\\n"'])
VALUES = st.integers(-2, 30).map(str) | st.sampled_from(["true", "nan", "[1]", "{a=1}", '""', "1979-05-27"])
LINES = st.sampled_from([f"[{name}]" for name in Config.model_fields]) | st.builds(
    "{} = {}".format, KEYS, VALUES
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=40) | st.lists(LINES, max_size=4).map("\n".join))
def test_junk_gives_a_usable_box_or_one_line_of_refusal(load, junk):
    try:
        pins = list(load(junk).pins().values())
    except ConfigError as refusal:
        assert "box.toml" in str(refusal)
        assert "\n" not in str(refusal)
    else:
        assert len(set(pins)) == len(pins)
        assert all(4 <= pin <= 27 for pin in pins)
