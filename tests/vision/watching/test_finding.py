import pytest

from companion.sensors import Question
from companion.vision.pictures import decode
from companion.vision.reading import Reading
from companion.vision.watching.finding import Finding, NoVerdict, find_pair
from companion.vision.watching.news import AskedQuestion
from tests.vision.toy import OTHER_PAIR, PAIR, Night, read, table


def faces_in(jpeg):
    return sorted(die.face for die in read(decode(jpeg)).dice)


@pytest.mark.parametrize(
    ("dice", "trouble"),
    [
        (PAIR, None),
        ((), NoVerdict.NO_DICE),
        (PAIR[:1], NoVerdict.ONE_DIE),
        (PAIR + OTHER_PAIR[:1], NoVerdict.TOO_MANY),
        ((PAIR[0], (0, 300, 200)), NoVerdict.UNREADABLE),
        ((*PAIR, (0, 300, 200)), NoVerdict.CLUTTER),
    ],
)
def test_a_photo_needs_exactly_two_sure_dice(dice, trouble):
    assert find_pair(read(table(*dice))).trouble is trouble


@pytest.mark.parametrize("pair", [((5, 90, 100), (3, 160, 170)), ((5, 20, 20), (3, 480, 330))])
def test_the_evidence_shows_the_pair_and_not_the_die_between_them(pair):
    between = (6, 150, 110)
    picture = table(*pair, between)
    night = Night(table(between)).call().press().show(picture, 1)
    seen = night.findings[-1].observation()
    assert (seen.values, seen.sure, seen.trouble) == ((5, 3), True, "")
    assert faces_in(seen.plain) == [3, 5]
    assert seen.evidence != seen.plain
    assert decode(seen.evidence).shape == decode(seen.plain).shape


def test_the_box_asks_within_three_seconds_and_again_only_when_its_story_changes():
    asked, cup, one = (
        AskedQuestion("dice", Question(10, 0), print),
        Finding(NoVerdict.CUP_DOWN),
        Finding(NoVerdict.ONE_DIE),
    )
    story = [(10, cup), (12, cup), (12.9, cup), (13, one), (14, cup), (15, one), (15.1, Finding(None))]
    assert [now for now, finding in story if asked.is_news(finding, now)] == [12.9, 15, 15.1]


def test_a_guess_stands_when_its_dice_are_taken_up():
    asked = AskedQuestion("dice", Question(0, 0), print)
    assert asked.is_news(Finding(NoVerdict.UNREADABLE, read(table(*PAIR)).dice), 3)
    assert not asked.is_news(Finding(NoVerdict.CUP_DOWN), 5)
    assert asked.is_news(Finding(NoVerdict.TOO_MANY), 6)


def test_a_photo_of_numeral_dice_says_that_only_pips_are_read():
    assert find_pair(Reading((), numeral_dice=((0, 0, 30, 30),))).trouble is NoVerdict.NUMERALS
