"""Whole throws are counted once, and any other is said to be left out."""

from companion.vision.fairness.throws import LeftOut, ThrowCounter
from tests.vision.toy import CUP, OTHER_PAIR, PAIR, Night, table


def counting(first=None):
    night, throws = Night(first), []
    counter = ThrowCounter(night.now)

    def watch(watcher):
        if throw := counter.watch(watcher.dice):
            throws.append(throw.left_out or sorted(throw.faces))

    night.each_frame = watch
    return night, throws


def test_each_throw_counts_once_however_long_it_lies_and_whatever_passes_over():
    night, throws = counting(table((1, 250, 40)))
    for dice in (PAIR, OTHER_PAIR, PAIR):
        lying = table((1, 250, 40), *dice)
        night.show(lying, 1).show(table((1, 250, 40), *dice, covers=[dice[0][1:]]), 2).show(lying, 1)
        night.show(table((1, 250, 40)), 1)
    assert throws == [[3, 5], [2, 6], [3, 5]]


def test_rolling_dice_count_when_they_stop_and_a_knock_is_no_throw():
    night, throws = counting()
    night.show(lambda number: table((number % 6 + 1, 50 + 20 * number, 100)), 1.5).show(
        table((4, 400, 100)), 1
    )
    night.show(table((4, 430, 140)), 2)
    assert throws == [[4], LeftOut.KNOCKED]


def test_a_throw_with_an_unreadable_die_is_left_out_whole():
    night, throws = counting()
    night.show(table(PAIR[0], (0, 140, 110)), 3)
    assert throws == [LeftOut.UNREADABLE]


def thrown(*throws):
    """Each rests for 1.2 s, and a hand sweeps it away."""
    night, told = counting()
    for dice in throws:
        night.show(table(*dice), 1.2).show(table(covers=[CUP]), 0.4).show(table(), 0.4)
    return told


def test_quick_throws_that_land_much_as_the_last_did_are_counted_whole():
    throws = [(6, 90, 100), (6, 140, 110)], [(6, 96, 104), (4, 150, 60)], [(6, 110, 70), (6, 160, 80)]
    assert thrown(*throws) == [[6, 6], [4, 6], [6, 6]]


def test_a_throw_with_a_die_off_the_mat_or_left_lying_is_left_out():
    told = thrown(PAIR, [(4, 200, 200)], OTHER_PAIR, [OTHER_PAIR[0], (1, 300, 100)])
    assert told == [[3, 5], LeftOut.TOO_FEW, [2, 6], LeftOut.TOO_FEW]


def test_an_unreadable_throw_that_is_soon_picked_up_is_not_skipped_in_silence():
    assert thrown([PAIR[0], (0, 140, 110)]) == [LeftOut.UNREADABLE]
