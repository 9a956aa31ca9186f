"""Hands beside the dice, in the simulated table's film."""

import pytest

from benchmarks.vision.table.people import Company
from companion.vision import boxes
from companion.vision.camera.protocol import Aim, Frame
from companion.vision.scene.lumps import new_beside
from companion.vision.scene.scene import Scene


def arms_in_a_peek(seed, seats, seat, still_at):
    """The gaps of what is new beside the dice and is no cup. The cup begins to tilt at 5 seconds."""
    company, scene = Company(seed, seats), Scene(Aim())
    film, player = company.film, company.players[seat]
    player.peek(5, 2)
    for at in (still_at, 6):
        scene.see(Frame(film.picture(at), at))
    dice = [boxes.square(player.spot + side * 1j * film.die, 0.65 * film.die) for side in (-0.5, 0.5)]
    found = new_beside(scene.glance, dice, scene.glance.stills[:1])
    return [lump.gap for lump in found if not lump.is_cup]


@pytest.mark.parametrize("seat", range(4))
def test_an_arm_that_rested_on_the_cup_before_it_tilted_it_is_no_cup(seat):
    assert min(arms_in_a_peek(601, 4, seat, still_at=5)) < 2.5


def test_a_hand_that_is_only_darker_than_the_table_is_no_shadow():
    assert min(arms_in_a_peek(400, 6, 1, still_at=4)) < 2.5
