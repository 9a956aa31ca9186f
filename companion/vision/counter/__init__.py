"""Counts the coins, tokens, chips, beads or stones in one picture."""

from companion.vision.counter.coin_counter import MODELS, Counter, CountThresholds
from companion.vision.counter.count import Count, CountTrouble, Piece
from companion.vision.counter.marking import marked

__all__ = ["MODELS", "Count", "CountThresholds", "CountTrouble", "Counter", "Piece", "marked"]
