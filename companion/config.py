"""How the box is wired, from a TOML file. The defaults are the full box of the builder's manual."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from companion.cues import BUTTONS
from companion.text import TextError, read_text
from companion.validation import first_fault

MAX_BYTES = 64_000
LAMPS = ("truth", "lie")

# These are released, and so stay. An I²S amplifier also takes GPIO 16 and 20: see docs/configuration.md.
_DEFAULT_BUTTONS = dict(zip(BUTTONS, (17, 27, 22, 5, 6, 13, 26, 16, 20, 25), strict=True))
_DEFAULT_LAMPS = {"truth": 23, "lie": 24}
_RESERVED = {
    **dict.fromkeys((0, 1), "add-on boards"),
    **dict.fromkeys((2, 3), "the display's I²C bus"),
    **dict.fromkeys(range(7, 12), "the SPI bus"),
    **dict.fromkeys((14, 15), "the serial console"),
}
_IN_TOML = {
    "int_type": "must be a whole number without quotes",
    "bool_type": "must be true or false without quotes",
    "string_type": "must be text in quotes",
    "dict_type": "must be a [section]",
    "model_type": "must be a [section]",
}
_BAD_VALUES = (  # what people type for a value, and how to mend it
    (r"(?i)(true|false|yes|no|on|off)\b", "must be true or false, in small letters"),
    (r".*[“”„‘’«»]", 'has curly quotes: use straight ones, as in "this"'),
    (r"[A-Za-z/]", "is text, and needs quotes round it"),
)


class ConfigError(ValueError):
    """The configuration cannot be used. The message is one sentence that names the key and the cause."""


def _usable(pin: int) -> int:
    if not 0 <= pin <= 27:
        raise ValueError("must be a GPIO number up to 27, not a position on the header")
    if pin in _RESERVED:
        raise ValueError(f"cannot be GPIO {pin}, which is kept for {_RESERVED[pin]}")
    return pin


def wifi_name(name: str) -> str:
    if not (name.isprintable() and 1 <= len(name.encode()) <= 32):
        raise ValueError("must have 1 to 32 letters, or fewer if they are not plain Latin ones")
    return name


def _refuse_unknown(keys: Iterable[str], known: Iterable[str]) -> None:
    choices = list(known)
    for key in keys:
        if key not in choices:
            close = difflib.get_close_matches(key.lower(), choices, n=1)
            hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(choices)}"
            raise ValueError(f"has no key {key[:40]!r}: {hint}")


Pin = Annotated[int, AfterValidator(_usable)]
# These reach other programs as arguments, so none may begin like an option.
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 _+:,=./-]*$", max_length=80)]


HostName = Annotated[str, Field(pattern=r"^[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?$", max_length=253)]


class _Section(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            _refuse_unknown(given, cls.model_fields)
        return given


class BuzzerConfig(_Section):
    """The [buzzer] section."""

    enabled: bool = True
    pin: Pin = 12


class DisplayConfig(_Section):
    """The [display] section."""

    enabled: bool = True
    driver: Literal["ssd1306", "sh1106"] = "ssd1306"
    bus: int = Field(default=1, ge=0, le=99)
    address: int = Field(default=0x3C, ge=0x03, le=0x77)
    upside_down: bool = False


class SpeakerConfig(_Section):
    """The [speaker] section."""

    enabled: bool = True
    device: Name = "auto"
    speech: bool = True
    voice: Name = "en-gb"
    natural_voice: bool = True  # use the downloaded one, if it is there
    piper_folder: str = ""


class NetworkConfig(_Section):
    """Off unless asked for, so that running the product on a laptop never touches its Wi-Fi."""

    enabled: bool = False
    interface: Name = "wlan0"
    hotspot_name: Annotated[str, AfterValidator(wifi_name)] = "Tavern"


class Config(_Section):
    """A [buttons] or [lamps] section lists all that are wired; the other parts have `enabled`."""

    camera: str = Field(default="auto", min_length=1)
    microphone: str = Field(default="auto", min_length=1)
    models: str = ""  # the folder of the downloaded models, if not the usual one
    dice_model: str = ""  # a folder with another dice model than the packaged one
    names: list[HostName] = Field(default_factory=list, max_length=20)  # more names that the box answers to
    buttons: dict[str, Pin] = _DEFAULT_BUTTONS
    lamps: dict[str, Pin] = _DEFAULT_LAMPS
    buzzer: BuzzerConfig = BuzzerConfig()
    display: DisplayConfig = DisplayConfig()
    speaker: SpeakerConfig = SpeakerConfig()
    network: NetworkConfig = NetworkConfig()

    def pins(self) -> dict[str, int]:
        """Every pin in use, by the key that sets it."""
        return {
            **{f"buttons.{name}": pin for name, pin in self.buttons.items()},
            **{f"lamps.{name}": pin for name, pin in self.lamps.items()},
            **({"buzzer.pin": self.buzzer.pin} if self.buzzer.enabled else {}),
        }

    @field_validator("buttons", "lamps", mode="before")
    @classmethod
    def _names_real_parts(cls, given: Any, info: Any) -> Any:
        if isinstance(given, dict):
            _refuse_unknown(given, BUTTONS if info.field_name == "buttons" else LAMPS)
        return given

    @model_validator(mode="after")
    def _uses_each_pin_once(self) -> Self:
        users: dict[int, str] = {}
        for key, pin in self.pins().items():
            if users.setdefault(pin, key) != key:
                raise ValueError(f"gives GPIO {pin} to both {users[pin]} and {key}")
        return self


def load_config(path: Path | None) -> Config:
    """The configuration in a TOML file, or the defaults when there is no file."""
    if path is None:
        return Config()
    try:
        return Config.model_validate(_read_toml(path))
    except ValidationError as error:
        raise ConfigError(_explain(path, error)) from error


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        text = read_text(path, MAX_BYTES).replace("\N{NO-BREAK SPACE}", " ")  # as pasted
        return tomllib.loads(text)
    except TextError as error:
        raise ConfigError(str(error)) from error
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(_not_toml(path, text, error)) from error
    except (RecursionError, ValueError) as error:
        raise ConfigError(f"{path} holds a value too long or too deeply nested to read.") from error


def _not_toml(path: Path, text: str, error: tomllib.TOMLDecodeError) -> str:
    """tomllib gives only a position, so the key and the likely cause are read from that line."""
    if at := re.search(r"at line (\d+)", str(error)):
        key, _, value = (part.strip() for part in text.split("\n")[int(at[1]) - 1].partition("="))
    else:
        key, _, value = (part.strip() for part in text.rstrip().rpartition("\n")[2].partition("="))
    for pattern, cause in _BAD_VALUES:
        if "overwrite" not in str(error) and re.match(pattern, value):
            return f"In {path}, {key[:40]} {cause}."
    return f"{path} is not valid TOML: {error}."


def _explain(path: Path, error: ValidationError) -> str:
    key, cause = first_fault(error, _IN_TOML)
    sentence = f"In {path}, {key} {cause}" if key else f"{path} {cause}"
    return sentence if sentence.endswith("?") else f"{sentence}."
