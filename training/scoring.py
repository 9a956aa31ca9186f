"""What counts as a right reading."""

from typing import Literal

from companion.vision.reading import Reading

Outcome = Literal["right", "asks", "wrong"]


def outcome(faces: list[int], reading: Reading) -> Outcome:
    """Only a sure reading can be wrong. Where there are no dice, anything else is right."""
    if not reading.sure:
        return "asks" if faces else "right"
    return "right" if sorted(die.face for die in reading.dice) == sorted(faces) else "wrong"
