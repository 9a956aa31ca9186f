"""Tests whether a pair of dice is loaded."""
