from types import SimpleNamespace

from companion.cues import Countdown, Cue, Sound
from hardware.audio.screen_sound import ScreenSound
from hardware.audio.settings import SoundSettings
from hardware.audio.tunes import BELL, TUNES


class BigScreen:
    def __init__(self, **settings):
        self.now, self.number, self.settings = 100.0, 0, SoundSettings(**settings)
        self.sound = ScreenSound(lambda: self.now)

    def steps(self, at, *cues):
        self.now, self.number = at, self.number + 1
        return self.sound.steps([SimpleNamespace(number=self.number, cues=cues)], self.settings)


def test_the_words_follow_the_tune_and_only_the_next_move_cuts_them():
    screen = BigScreen(volume=50)
    (lie,) = screen.steps(100, Cue(Sound.LIE, "李明 lied!", aside="Again.", names=("Ada", "李明")))
    assert (lie["words"], lie["volume"]) == ("Seat 2 lied! Again.", 0.25)
    assert abs(lie["words_at"] - 100 - TUNES[Sound.LIE].seconds) < 1e-6
    assert not screen.steps(101, Cue(Sound.KEY))[0]["cut"]
    assert screen.steps(102, Cue(Sound.DONE, "Ada, five-three."))[0]["cut"]


def test_nothing_but_a_cry_cuts_into_a_robbery_or_its_bell():
    screen = BigScreen()
    (robbery,) = screen.steps(100, Cue(Sound.ROBBERY, "Eyes shut!", Countdown(101.5, 107.5)))
    assert [tune["at"] for tune in robbery["tunes"]] == [100, 101.5, 107.5] and robbery["words_at"] < 101.5
    assert screen.steps(103, Cue(Sound.REFUSAL, "No.")) == []
    (after,) = screen.steps(107.6, Cue(Sound.DONE, "Eyes open!"))
    assert not after["hush"] and abs(after["tunes"][0]["at"] - 107.5 - BELL.seconds) < 1e-6


def test_a_second_screen_gets_the_same_steps_however_late_it_asks():
    screen, cue = BigScreen(talk="tunes"), Cue(Sound.WIN, "Ada wins!")
    first = screen.steps(100, cue)
    screen.number -= 1
    assert screen.steps(100.1, cue) == first and first[0]["words"] == ""
