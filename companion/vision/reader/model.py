"""A model folder: the nets, and the numbers that were tuned with them."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from pydantic import TypeAdapter, ValidationError

from companion.validation import first_fault
from companion.vision.reader.patches import Floats

MODELS = Path(__file__).parent / "models"
Settings = TypeVar("Settings")
_OWN_WORDS = {"json_invalid": "is not JSON: {error}", "float_parsing": "must be a number"}


class ModelError(ValueError):
    """A model's file is missing or damaged. The message is one sentence that names it."""


@dataclass(frozen=True)
class Tuning:
    """`tuning.json`: how the nets' answers become evidence, which is the log odds of a die with pips."""

    faintest_lead: float  # the finder's logit below which a place is not worth a look
    easily_found: float  # pixels in the finder's copy; if dice may be smaller, it looks closer
    finder_weight: float  # of the finder's logit, beside the face net's
    clarity_weight: float  # of the log of the clarity: shadows and clutter seldom show one plain face
    second_opinion_weight: float  # of the second opinion's logit
    joint_face_weight: float  # of the sum of both nets' logits for a face; under 1, since they err alike
    hopeless: float  # evidence under this needs no second look
    plain: float  # nor does evidence over this, if the next three hold too
    plain_clarity: float
    plain_numeral: float  # the most that the logit of numerals may be
    well_framed: float  # the most that the face net would move or resize its patch, in widths
    most_second_opinions: int  # for one picture, which bounds its time
    convincing: float  # evidence enough to set the size of the other dice
    size_range: float  # no die is looked for that is this many times the size of the others
    size_leeway: float  # a ratio to their size that costs nothing
    lead_penalty: float  # off a lead's logit, for each log ratio past that
    size_penalty: float  # the same, off evidence that is not convincing
    astride_penalty: float  # off such evidence when it is half on a die


def load_settings(kind: type[Settings], path: Path) -> Settings:
    """A dataclass from a JSON file."""
    try:
        return TypeAdapter(kind).validate_json(path.read_text("utf-8-sig", "replace"))
    except OSError as error:
        raise ModelError(f"The model's {path} cannot be opened: {str(error.strerror).lower()}.") from error
    except ValidationError as error:
        field, cause = first_fault(error, _OWN_WORDS)
        raise ModelError(f"In the model's {path}, {field or 'the text'} {cause}.") from error


def load_tuning(models: Path) -> Tuning:
    """The folder's `tuning.json`."""
    return load_settings(Tuning, models / "tuning.json")


class Net:
    """One ONNX file, run by OpenCV. A change of the input's shape sets it up afresh, which is slow."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.is_file():
            raise ModelError(f"The model's {path} is missing.")
        try:
            self._net = cv2.dnn.readNetFromONNX(str(path))
        except cv2.error as error:
            raise ModelError(f"The model's {path} is damaged, or is not an ONNX file.") from error

    def run(self, planes: Floats) -> Floats:
        """The answer for one picture of colour × row × column."""
        self._net.setInput(planes[None])
        try:
            return np.array(self._net.forward()[0])
        except cv2.error as error:
            raise ModelError(f"The model's {self._path} cannot be run: is it another kind of net?") from error
