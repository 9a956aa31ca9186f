"""Reads the dice in one picture."""

from companion.vision.reader.candidates import Thresholds
from companion.vision.reader.dice_reader import Reader
from companion.vision.reader.model import MODELS, ModelError

__all__ = ["MODELS", "ModelError", "Reader", "Thresholds"]
