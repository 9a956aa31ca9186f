import math
from itertools import pairwise

import pytest

from companion.cues import Countdown, Cue, Sound
from hardware.audio.scheduler import CueScheduler, Joining
from hardware.audio.tunes import BELL, BELL_HZ, COUNT_IN, SHUT_HZ, TUNES, eyes_shut


def robbery(at, noise="cover"):
    return at, Cue(Sound.ROBBERY, countdown=Countdown(at + 1.5, at + 7.5, noise))


def perform(*timed_cues):
    """Every (time, Hz, lamps) that the outputs go through."""
    scheduler, steps = CueScheduler(), []
    for at, cue in (*timed_cues, (math.inf, None)):
        while (now := scheduler.next_at) < at:
            steps.append((round(now, 6), scheduler.pitch.advance(now), scheduler.lamps.advance(now)))
        if cue:
            scheduler.add(cue if isinstance(cue, Cue) else Cue(cue), at)
    return steps


def times_of(hz, steps):
    return [at for at, pitch, _ in steps if pitch == hz]


def test_cues_differ_by_sound_and_by_the_rhythm_of_their_lamps():
    tunes = [*TUNES.values(), BELL]
    rhythms = [
        tuple((len(lamps), seconds) for lamps, seconds in tune.blinks) for tune in tunes if tune.blinks
    ]
    assert len({tune.notes for tune in tunes}) == len(tunes)
    assert len(set(rhythms)) == len(rhythms)


def test_a_note_after_a_rest_outlasts_the_time_that_lgpio_may_take_to_start_it():
    for tune in (*TUNES.values(), BELL, COUNT_IN, eyes_shut("ticks", 6), eyes_shut("cover", 6)):
        for (hz_before, _), (hz, seconds) in pairwise(((0, 0), *tune.notes)):
            assert hz_before or not hz or seconds >= 0.05


def test_every_sound_has_a_tune_within_the_buzzers_range():
    assert {*TUNES, Sound.ROBBERY} == set(Sound)
    noises = [eyes_shut(noise, 6).notes[1:] for noise in ("cover", "ticks", "silent")]
    others = [*(tune.notes for tune in TUNES.values()), *noises, COUNT_IN.notes]
    assert all(hz == 0 or SHUT_HZ < hz < BELL_HZ for notes in others for hz, _ in notes)


@pytest.mark.parametrize(
    ("noise", "fewest", "most"), [("cover", 150, 250), ("ticks", 11, 11), ("silent", 0, 0)]
)
def test_a_robbery_is_a_count_in_a_noise_and_a_bell(noise, fewest, most):
    steps = perform(robbery(10, noise))
    assert [at for at, hz, _ in steps if hz and at < 11.5] == [10, 10.5, 11]
    assert (times_of(SHUT_HZ, steps)[0], times_of(BELL_HZ, steps)[0]) == (11.5, 17.5)
    assert fewest <= sum(1 for at, hz, _ in steps if hz and 11.5 < at < 17.5) <= most
    assert steps[-1][1:] == (0, ())


@pytest.mark.parametrize("sound", sorted(set(Sound) - {Sound.ROBBERY, Sound.ALARM, Sound.HUSH}))
def test_other_cues_leave_a_robbery_alone(sound):
    assert perform(robbery(0), (0.1, sound), (4, sound)) == perform(robbery(0))


@pytest.mark.parametrize("sound", [Sound.ALARM, Sound.HUSH])
@pytest.mark.parametrize("at", [0.05, 4])
def test_a_cry_or_an_undo_stops_the_bell(sound, at):
    steps = perform(robbery(0), (at, sound))
    assert not times_of(BELL_HZ, steps)
    assert steps[-1][1:] == (0, ())


def test_only_the_newest_robbery_rings():
    assert times_of(BELL_HZ, perform(robbery(0), robbery(3)))[0] == 10.5


@pytest.mark.parametrize("sound", [Sound.DONE, Sound.HUSH, Sound.ALARM])
@pytest.mark.parametrize("at", [7.495, 7.5, 8])
def test_a_bell_that_is_due_rings_out(sound, at):
    assert times_of(BELL_HZ, perform(robbery(0), (at, sound))) == [7.5, 7.85, 8.2]


def test_the_cues_of_one_move_play_in_turn():
    steps = perform((0, Sound.LIE), (0.001, Sound.WIN))
    assert times_of(TUNES[Sound.WIN].notes[0].hz, steps)[0] == pytest.approx(TUNES[Sound.LIE].seconds)


def test_a_later_key_beeps_at_once_and_leaves_the_lamp_alight():
    assert (0.3, TUNES[Sound.KEY].notes[0].hz, ("truth",)) in perform((0, Sound.TRUTH), (0.3, Sound.KEY))


def test_a_flood_of_cues_builds_no_backlog():
    scheduler = CueScheduler()
    assert [scheduler.add(Cue(Sound.WIN), 0) for _ in range(1000)].count(Joining.DROPPED) > 995
