"""Knowing a die again from one reading to the next."""

from companion.vision.camera.protocol import Aim, Frame
from companion.vision.reading import Die, Reading
from companion.vision.scene.scene import Scene
from companion.vision.watching.tracks import Tracks
from tests.vision.toy import CUP, PAIR, Night, read, table


def test_a_die_at_the_rim_of_a_reading_stays_one_die():
    scene, tracks = Scene(Aim()), Tracks()
    scene.see(Frame(table((5, 90, 100)), 0))
    tracks.learn(scene.glance, Reading((Die(5, 1.0, (74, 84, 107, 117), True),)), lambda box: True)
    tracks.learn(scene.glance, Reading((Die(5, 1.0, (75, 84, 108, 117), True),)), lambda box: box[0] >= 75)
    assert len(tracks.in_view) == 1


def test_a_side_of_a_sure_die_that_is_misread_as_a_face_is_no_third_die():
    def misreading(picture):
        dice = read(picture).dice
        return Reading((*dice, Die(2, 0.6, (78, 104, 111, 137), False))) if dice else Reading(())

    night = Night(table(covers=[CUP]), misreading).call().press()
    assert night.show(table(*PAIR), 2).verdict == (5, 3)
