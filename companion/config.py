"""How the box is wired, from a TOML file. The defaults are the full box of the builder's manual."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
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

MAX_BYTES = 64_000
LAMPS = ("truth", "lie")

# GPIO 18, 19 and 21 stay free for an I²S amplifier.
_DEFAULT_BUTTONS = dict(zip(BUTTONS, (17, 27, 22, 5, 6, 13, 26, 16, 20, 25), strict=True))
_DEFAULT_LAMPS = {"truth": 23, "lie": 24}
_RESERVED = {
    **dict.fromkeys((0, 1), "add-on boards"),
    **dict.fromkeys((2, 3), "the display's I²C bus"),
    **dict.fromkeys(range(7, 12), "the SPI bus"),
    **dict.fromkeys((14, 15), "the serial console"),
}
_COMPLAINTS = {
    "int_type": "must be a whole number without quotes",
    "bool_type": "must be true or false without quotes",
    "string_type": "must be text in quotes",
    "dict_type": "must be a [section]",
    "model_type": "must be a [section]",
    "string_pattern_mismatch": "must be a plain name",
}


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


class _Section(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            _refuse_unknown(given, cls.model_fields)
        return given


class BuzzerConfig(_Section):
    enabled: bool = True
    pin: Pin = 12


class DisplayConfig(_Section):
    enabled: bool = True
    driver: Literal["ssd1306", "sh1106"] = "ssd1306"
    bus: int = Field(default=1, ge=0, le=99)
    address: int = Field(default=0x3C, ge=0x03, le=0x77)
    upside_down: bool = False


class SpeakerConfig(_Section):
    enabled: bool = True
    device: Name = "default"
    speech: bool = True
    voice: Name = "en-gb"
    piper_folder: str = ""


class NetworkConfig(_Section):
    """Off unless asked for, so that running the product on a laptop never touches its Wi-Fi."""

    enabled: bool = False
    interface: Name = "wlan0"
    hotspot_name: Annotated[str, AfterValidator(wifi_name)] = "Tavern"


class Config(_Section):
    """A [buttons] or [lamps] section lists all that are wired; the other parts have `enabled`."""

    camera: str = Field(default="auto", min_length=1)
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
        raise ConfigError(_explain(path, error.errors()[0])) from error


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, MAX_BYTES).replace("\N{NO-BREAK SPACE}", " "))  # as pasted
    except TextError as error:
        raise ConfigError(str(error)) from error
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise ConfigError(f"{path} holds a value too long or too deeply nested to read.") from error


def _explain(path: Path, fault: Mapping[str, Any]) -> str:
    key = ".".join(map(str, fault["loc"]))
    cause = _COMPLAINTS.get(fault["type"]) or fault["msg"]
    for opening in ("Value error, ", "Input ", "String "):
        cause = cause.removeprefix(opening)
    sentence = f"In {path}, {key} {cause}" if key else f"{path} {cause}"
    return sentence if sentence.endswith("?") else f"{sentence}."
