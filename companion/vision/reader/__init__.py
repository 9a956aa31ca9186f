"""Reads the dice in one picture."""

from companion.vision.reader.dice_reader import MODELS, Reader, Thresholds

__all__ = ["MODELS", "Reader", "Thresholds"]
