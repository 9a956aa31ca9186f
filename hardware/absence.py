"""Tells a part that is at fault from one that this machine was never meant to have."""

from companion.cues import Report
from hardware import cameras, system

PARTS_OF_THE_BOX = ("pins", "display", "speaker", "speech")


def only_real_faults(report: Report) -> Report:
    """A Pi has the parts that it is configured with. Any other machine has only what it happens to have.

    There, a camera that was asked for by name, or that is found and then fails, is still at fault.
    """

    def off_a_pi(part: str, fault: str | None) -> None:
        report(part, None if part in PARTS_OF_THE_BOX or fault == cameras.NONE_FOUND else fault)

    return report if system.pi_model() else off_a_pi
