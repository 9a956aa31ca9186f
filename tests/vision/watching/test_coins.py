"""Painted coins on the demo's table, filmed frame by frame, through the real motion detector and counter.

The bare table has a few coins of its own in its corners, which no count may include.
"""

from random import Random

import cv2
import numpy as np
import pytest

from companion.sensors import Question
from companion.vision import pictures
from companion.vision.camera.protocol import Aim, Frame
from companion.vision.counter import Count, Counter
from companion.vision.watching.spill import CountAdvice
from companion.vision.watching.watcher import COINS, Watcher
from hardware.cameras.demo_coins import tip_out
from hardware.cameras.demo_layout import prop
from hardware.cameras.demo_wobble import Wobble

BARE = prop("table")
LEFT, RIGHT = (330, 300), (640, 320)
FRAME_SECONDS = 0.25


def coins(number, on=BARE, at=RIGHT, seed=0):
    return tip_out(on, number, Random(number + seed), at)


def with_arm(picture, reach=RIGHT):
    picture = picture.copy()
    cv2.line(picture, (reach[0] + 60, len(picture) + 40), reach, (150, 175, 225), 110)
    return picture


class Film:
    """`show` films a picture for a while, and gives what the table is told meanwhile."""

    def __init__(self, counter, wobble=None, places=None):
        self.now, self.counted, self._claimed_at = 0.0, 0, 0.0
        self._counter, self._wobble, self.watcher = (
            counter,
            wobble,
            Watcher(Aim(places=places or {}), self._count),
        )

    def _count(self, picture):
        self.counted += 1
        return self._counter.count(picture)

    def claim(self, after=30):
        """By then, what lies there has lain long."""
        self.watcher.rest(COINS)
        self.show(self.watcher.scene.whole.picture, after, filmed=True)
        self._claimed_at = self.now
        return self

    def ask(self, person, *others, resumed=False):
        names = {each: each.title() for each in (person, *others)}
        question = Question(self.now, self._claimed_at, person, others=others, resumed=resumed, names=names)
        self.watcher.ask(COINS, question, None)
        return self

    def show(self, picture, seconds=1.0, filmed=False):
        told, watcher = [], self.watcher
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS
            sways = self._wobble and not filmed
            watcher.see(Frame(self._wobble.filmed(picture, self.now) if sways else picture, self.now))
            if watcher.asked:
                told.append(watcher.coins.see(watcher.asked, watcher.scene.glance, watcher.scene.places()))
        self.told = [observation for observation in told if observation]
        return [(*observation.values, observation.trouble) for observation in self.told]


@pytest.fixture(scope="module")
def counter():
    return Counter()


@pytest.fixture
def film(counter):
    film = Film(counter)
    film.show(BARE)
    return film.claim()


def test_a_cup_is_counted_without_the_pot_and_shown_with_only_its_own_coins(film):
    pot = coins(9, at=LEFT)
    assert (film.show(pot), film.counted) == ([], 0)
    assert film.claim().ask("ada").show(pot) == []
    assert film.show(coins(14, on=pot)) == [(14, "")]
    [seen] = film.told
    marked, plain = pictures.decode(seen.evidence), pictures.decode(seen.plain)
    assert seen.sure
    assert marked.shape == plain.shape
    assert cv2.absdiff(marked, plain).max() > 100
    assert Counter().count(plain).number == 14


def test_coins_that_are_tipped_before_the_claim_is_closed_still_count(film):
    film.show(coins(12), seconds=2)
    assert film.ask("ada").show(coins(12)) == [(12, "")]


def test_it_waits_for_hands_to_leave(film):
    spill = coins(16)
    film.ask("ada")
    assert [film.show(with_arm(spill, (600 + 30 * step, 320)), 0.25) for step in range(6)] == [[]] * 6
    assert film.show(with_arm(spill), seconds=2) == []
    assert film.show(spill) == [(16, "")]


def test_an_arm_that_stays_makes_the_count_a_guess_and_a_shadow_does_not(film):
    spill = coins(10, at=LEFT)
    assert film.ask("ada").show(with_arm(spill), seconds=4) == [(10, CountAdvice.HANDS)]
    shade = cv2.GaussianBlur(
        cv2.line(np.ones_like(BARE, np.float32), (700, 650), RIGHT, (0.6,) * 3, 160), (0, 0), 25
    )
    assert film.show((spill * shade * 0.85).astype(np.uint8)) == [(10, "")]


def test_the_count_follows_more_coins_and_stands_while_they_are_scooped_up(film):
    assert film.ask("ada").show(coins(8)) == [(8, "")]
    assert film.show(coins(5, on=coins(8), at=LEFT)) == [(13, "")]
    assert film.show(coins(5, at=LEFT)) + film.show(BARE) + film.show(coins(20)) == []
    assert film.ask("bram").show(coins(20)) == [(20, "")]


def test_the_next_cup_waits_until_the_zone_is_cleared(film):
    film.ask("ada").show(coins(11))
    assert film.ask("bram").show(coins(11), seconds=6) == [(CountAdvice.NOT_CLEARED,)]
    assert film.show(coins(7, on=coins(11), at=LEFT)) == []
    assert film.show(BARE) == [(CountAdvice.NO_COINS,)]
    assert film.show(coins(11)) == [(11, "")]


def test_coins_that_were_counted_by_hand_must_be_cleared_too(film):
    film.ask("ada").show(with_arm(BARE), seconds=0.25)
    assert film.ask("bram").show(coins(11), seconds=6) == [(CountAdvice.NOT_CLEARED,)]


def test_a_swap_of_coins_with_no_bare_table_between_is_only_a_guess(film):
    film.ask("ada").show(coins(11))
    assert film.ask("bram").show(coins(17, seed=3)) == [(17, CountAdvice.MAYBE_NOT_CLEARED)]


def test_after_an_undo_only_the_cups_own_coins_are_counted_again(film):
    film.ask("ada").show(coins(11))
    film.ask("bram").show(coins(11))
    assert film.ask("ada").show(coins(11)) == [(11, "")]
    film.ask("bram").show(BARE)
    assert film.show(coins(6, at=LEFT)) == [(6, "")]
    assert film.ask("ada").show(coins(6, at=LEFT)) == []


def test_the_last_contests_coins_are_never_this_ones(film):
    film.ask("ada").show(coins(24), seconds=2)
    assert film.claim().ask("cora").show(coins(9, at=LEFT)) == [(9, CountAdvice.DISTURBED)]
    film.claim().ask("dov").show(coins(9, at=LEFT), seconds=6)
    assert not film.told[-1].values


def test_a_pot_that_is_pushed_aside_is_still_left_out(film):
    film.show(coins(6, at=LEFT))
    pushed = coins(6, at=(250, 230))
    assert film.claim().ask("ada").show(coins(13, on=pushed)) == [(13, CountAdvice.DISTURBED)]
    film.ask("bram").show(pushed)
    assert film.show(coins(15, on=pushed)) == [(15, "")]


def test_a_pot_that_was_covered_for_a_while_is_still_left_out(film):
    pot = coins(6, at=LEFT)
    film.show(pot)
    film.claim().ask("ada").show(cv2.circle(pot.copy(), LEFT, 110, (40, 50, 70), cv2.FILLED))
    assert film.show(coins(13, on=pot)) == [(13, "")]


def test_hands_that_never_rest_are_asked_to_leave(film):
    film.ask("ada")
    told = [film.show(with_arm(BARE, (500 + 150 * (step % 2), 320)), 0.25) for step in range(24)]
    assert [each for each in told if each] == [[(CountAdvice.HANDS,)]]


def test_coins_at_the_edge_and_darkness_are_not_sure(film):
    [(_, advice)] = film.ask("ada").show(coins(4, at=(480, 6)), seconds=4)
    assert (advice, film.told[0].sure) in ((CountAdvice.EDGE, False), (CountAdvice.HANDS, False))
    assert film.ask("bram").show(np.zeros_like(BARE), seconds=6) == [(CountAdvice.DARK,)]


def test_a_trembling_camera_counts(counter):
    film, pot = Film(counter, Wobble(Random(1))), coins(7, at=LEFT)
    film.show(pot, seconds=2)
    assert film.claim().ask("ada").show(coins(21, on=pot), seconds=2) == [(21, "")]


def test_coins_that_were_tipped_before_the_claim_was_keyed_are_never_left_out_in_silence(film):
    first = coins(8)
    film.show(first)
    beside, afar = coins(4, on=first, at=(500, 330)), coins(4, on=first, at=(200, 250))
    assert film.claim(after=2).ask("ada").show(beside) == [(12, CountAdvice.LAY_THERE)]
    assert film.show(afar) == [(4, CountAdvice.LAY_THERE)]


def test_after_a_restart_the_coins_that_lie_there_are_a_guess_and_never_the_next_cups(counter):
    film = Film(counter)
    film.ask("ada", resumed=True)
    assert film.show(coins(3, on=BARE[100:500, 230:730].copy(), at=(250, 200))) == [
        (3, CountAdvice.LAY_THERE)
    ]
    assert film.ask("bram").show(film.watcher.scene.whole.picture, seconds=6) == [(CountAdvice.NO_COINS,)]


CLOTH = np.full((720, 1280, 3), (60, 100, 40), np.uint8)
SPOTS = {"ada": (250, 180), "bram": (700, 180), "cora": (1030, 520)}


def spilt(on=CLOTH, **counts):
    for person, number in counts.items():
        on = coins(number, on, SPOTS[person])
    return on


@pytest.fixture
def seated(counter):
    film = Film(counter, places={person: (x / 1280, y / 720) for person, (x, y) in SPOTS.items()})
    film.show(CLOTH)
    return film.claim()


def test_the_cups_of_a_contest_are_counted_at_once_each_at_its_place(seated):
    seated.ask("cora", "ada")
    assert seated.show(spilt(cora=9, bram=5), seconds=6) == [("Ada, tip your cup.",)]
    assert seated.show(spilt(cora=9, bram=5, ada=14)) == [(9, 14, "")]
    assert Counter().count(pictures.decode(seated.told[0].plain)).number == 23


def test_a_coin_that_rolls_between_two_places_makes_the_counts_a_guess(seated):
    rolled = coins(1, spilt(ada=12, bram=6), (465, 180))
    assert seated.ask("ada", "bram").show(rolled) == [(12, 6, f"Ada: {CountAdvice.MIXED}")]


def test_a_cup_that_is_stood_aside_at_the_pictures_edge_is_no_hand(seated):
    picture = cv2.circle(spilt(ada=7), (428, 84), 85, (50, 85, 140), cv2.FILLED)
    assert seated.ask("ada").show(picture) == [(7, "")]


def test_coins_that_were_cleared_on_a_restless_table_just_before_the_claim_raise_no_doubt(seated):
    seated.show(spilt(ada=12))
    for step in range(5):
        seated.show(with_arm(CLOTH, (900 + 60 * (step % 2), 500)), FRAME_SECONDS)
    assert seated.claim(after=0.25).ask("ada").show(spilt(ada=7)) == [(7, "")]


def test_a_coin_that_a_later_count_passes_over_stays_in_doubt(seated, counter, monkeypatch):
    assert seated.ask("ada").show(spilt(ada=9)) == [(9, "")]
    count = counter.count
    monkeypatch.setattr(counter, "count", lambda picture: Count(count(picture).pieces[1:]))
    seated.show(with_arm(spilt(ada=9), SPOTS["ada"]), FRAME_SECONDS)
    assert seated.show(spilt(ada=9)) == [(8, CountAdvice.UNCLEAR)]


def test_a_contester_with_no_place_is_counted_later_and_never_surely(seated):
    assert seated.ask("ada", "dov").show(spilt(ada=7)) == [(7, "")]
    seated.show(CLOTH)
    assert seated.ask("dov").show(coins(5, CLOTH, (400, 560))) == [(5, CountAdvice.WHOSE)]


def test_a_pot_within_reach_stays_old_though_the_tables_coordinates_have_drifted(seated):
    def pot(drift):
        return coins(5, CLOTH, (330 + drift, 400))

    seated.show(pot(0))
    seated.claim().show(pot(12))
    assert seated.claim(after=3).ask("ada").show(spilt(pot(12), ada=4)) == [(4, "")]


@pytest.mark.parametrize(("across", "advice"), [(400, CountAdvice.BEHIND), (440, "")])
def test_a_tankard_that_leans_towards_the_coins_may_hide_one(seated, across, advice):
    picture = cv2.circle(spilt(ada=7), (across, 240), 80, (120, 120, 125), cv2.FILLED)
    assert seated.ask("ada").show(picture) == [(7, advice)]
