"""Whose cup it is, at a table where the host has shown each person's place."""

from companion.vision.camera.protocol import Aim
from companion.vision.tracking.finding import NoVerdict
from companion.vision.tracking.places import Places
from tests.vision.toy import CUP, OTHER_CUP, OTHER_PAIR, PAIR, Night, table, waving


def challenged(caller):
    night = Night()
    night.places, night.caller = Places({"ada": complex(*CUP), "bram": complex(*OTHER_CUP)}, 128), caller
    return night.call().press()


def test_a_neighbours_pair_is_neither_judged_nor_shown():
    night = challenged("ada").show(table(*OTHER_PAIR), 3)
    assert night.trouble is NoVerdict.NOT_AT_PLACE
    assert not any(finding.pair for finding in night.findings)


def test_the_callers_pair_is_judged_at_once_whatever_else_shows_and_moves():
    assert challenged("ada").show(waving(*PAIR, *OTHER_PAIR, at=(115, 215)), 0.8).verdict == (5, 3)


def test_with_no_caller_named_the_place_says_whose_they_are():
    night = challenged(None).show(table(*OTHER_PAIR), 1)
    assert (night.verdict, night.findings[-1].observation().person) == ((6, 2), "bram")


def test_a_caller_who_is_named_after_both_pairs_are_gone_gets_their_own():
    night = challenged(None).show(table(*PAIR, *OTHER_PAIR), 1).show(table(covers=[CUP, OTHER_CUP]), 10)
    assert night.verdict is None
    night.caller = "ada"
    assert night.show(table(covers=[CUP, OTHER_CUP]), 0.1).verdict == (5, 3)


def test_a_pair_between_places_is_only_a_guess():
    night = challenged("ada").show(table((4, 235, 180), (1, 280, 190)), 3)
    assert (night.trouble, night.findings[-1].faces) == (NoVerdict.WHOSE, (4, 1))


def test_a_latecomer_lifts_at_nobodys_place():
    assert challenged("cora").show(table(*PAIR), 2).trouble is NoVerdict.WHOSE
    assert challenged("cora").show(table((4, 400, 50), (1, 450, 60)), 2).verdict == (4, 1)


def test_places_are_shares_of_the_whole_picture_whatever_the_zone():
    places = Places.of(Aim(zone=(0.5, 0.5, 1, 1), places={"ada": (0.75, 0.75)}), table())
    assert places.spots == {"ada": 128 + 90j}


def test_the_place_of_somebody_who_has_gone_home_is_free():
    aim = Aim(places={"ada": (0.25, 0.25), "bram": (0.75, 0.75)})
    assert list(Places.of(aim, table(), {"bram", "cora"}).spots) == ["bram"]
