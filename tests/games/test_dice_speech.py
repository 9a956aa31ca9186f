"""What the innkeeper says in Dishonest Dice, and how long that takes."""

import pytest

from hardware.audio.settings import SoundSettings
from hardware.audio.speech import Espeak
from hardware.audio.tunes import TUNES
from hardware.audio.waveform import from_wav


def verdict(table, said="53", dice=(4, 1)):
    table.do("call", said=said).do("challenge").do("reveal", dice=list(dice))
    return table.cues[-1]


def rounds_of_lies(table, count):
    """Bram is caught once a round."""
    table.start(players="Ada Bram Cora")
    for _ in range(count):
        table.do("call", said="53", player="Bram").do("challenge").do("reveal", dice=[4, 1])
        yield table.cues[-1]
        table.win("Ada").do("next_round")


def test_a_verdict_says_the_outcome_and_then_who_is_next_in_varied_words(bench):
    lines = {cue.words for cue in rounds_of_lies(bench, 8)}
    assert len(lines) > 1 and all(
        "Bram" in line.split("!")[0] and line.endswith("Cora opens.") for line in lines
    )


def test_now_and_then_it_remarks_on_the_night_so_far(bench):
    asides = [cue.aside for cue in rounds_of_lies(bench, 4)]
    assert asides == ["", "Bram's second lie tonight.", "Bram's third lie tonight.", ""]


def test_a_lie_that_was_taken_back_is_not_counted(bench):
    verdict(bench.start())
    bench.do("undo").do("reveal", dice=[4, 1])
    assert bench.cues[-1].aside == ""


@pytest.mark.parametrize("dice", [(4, 1), (5, 3)], ids=["a lie", "the truth"])
@pytest.mark.parametrize(
    "players", ["Oliver Rebecca", "Oliver Rebecca Natalie"], ids=["that wins", "that does not"]
)
def test_a_verdict_takes_at_most_three_seconds_with_its_tune(bench, players, dice):
    cues = set()
    for _ in range(20):
        cues.add(verdict(bench.start(players=players), dice=dice))
        bench.do("end")
    for cue in cues:
        samples, rate = from_wav(Espeak("en-gb").say(cue.words))
        assert TUNES[cue.sound].seconds + len(samples) / rate <= 3.0, cue.words


def test_a_backwards_call_is_echoed_like_any_other(bench):
    proper = bench.start().do("call", said="53").cues[-1]
    backwards = bench.do("undo").do("call", said="35").cues[-1]
    assert (backwards.sound, backwards.aside) == (proper.sound, proper.aside)
    assert (proper.words, backwards.words) == ("Ada, five-three.", "Ada, three-five.")


def test_a_name_that_the_voice_cannot_say_is_said_by_its_seat(bench):
    bench.start(players="Zoë 李明 สมชาย שרה Ayşe")
    lines = [
        SoundSettings().lines(bench.do("call", said=said).cues[-1]) for said in ("21", "31", "32", "41", "42")
    ]
    assert [line.split(",")[0] for (line,) in lines] == ["Zoë", "Seat 2", "Seat 3", "Seat 4", "Ayşe"]
