import pytest

from companion.vision.pictures import decode
from companion.vision.tracking.challenge import Challenge
from companion.vision.tracking.sighting import Finding, Trouble, find_pair
from tests.vision.toy import OTHER_PAIR, PAIR, Night, read, table


def faces_in(jpeg):
    return sorted(die.face for die in read(decode(jpeg)).dice)


@pytest.mark.parametrize(
    ("dice", "trouble"),
    [
        (PAIR, None),
        ((), Trouble.NO_DICE),
        (PAIR[:1], Trouble.ONE_DIE),
        (PAIR + OTHER_PAIR[:1], Trouble.TOO_MANY),
        ((PAIR[0], (0, 300, 200)), Trouble.UNREADABLE),
        ((*PAIR, (0, 300, 200)), Trouble.CLUTTER),
    ],
)
def test_a_photo_needs_exactly_two_sure_dice(dice, trouble):
    assert find_pair(read(table(*dice))).trouble is trouble


@pytest.mark.parametrize("pair", [((5, 90, 100), (3, 160, 170)), ((5, 20, 20), (3, 480, 330))])
def test_the_evidence_shows_the_pair_and_not_the_die_between_them(pair):
    between = (6, 150, 110)
    picture = table(*pair, between)
    night = Night(table(between)).call().press().show(picture, 1)
    sighting = night.findings[-1].sighting(picture)
    assert (sighting.dice, sighting.sure, sighting.trouble) == ((5, 3), True, "")
    assert faces_in(sighting.plain) == [3, 5]
    assert sighting.evidence != sighting.plain
    assert decode(sighting.evidence).shape == decode(sighting.plain).shape


def test_the_box_asks_within_three_seconds_and_again_only_when_its_story_changes():
    challenge, cup, one = Challenge(0, 10, print), Finding(Trouble.CUP_DOWN), Finding(Trouble.ONE_DIE)
    story = [(10, cup), (12, cup), (12.9, cup), (13, one), (14, cup), (15, one), (15.1, Finding(None))]
    assert [now for now, finding in story if challenge.is_news(finding, now)] == [12.9, 15, 15.1]
