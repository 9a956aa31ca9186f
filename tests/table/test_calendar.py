import pytest

from tests.table.bench import NOON

HOUR, WEEK = 3600, 7 * 86_400


def dates(bench):
    return [night.date for night in reversed(bench.store.nights())]


def test_a_long_pause_ends_the_night_even_with_last_weeks_game_still_on_the_table(bench):
    bench.start().win("Ada").wait(5 * HOUR).do("next_round").win("Ada")
    assert dates(bench) == ["2027-01-15"]
    bench.wait(WEEK).restart().do("join", player="Eve").do("next_round").win("Ada").do("next_round")
    assert dates(bench) == ["2027-01-15", "2027-01-22"]


def test_a_kicked_plug_or_a_jump_of_the_clock_does_not(bench):
    bench.start().win("Ada").wait(60).restart().do("next_round").win("Ada").wall_ahead += WEEK
    assert len(dates(bench.start())) == 1


def test_a_box_that_does_not_know_the_date_takes_it_from_the_hosts_phone(bench):
    bench.wall_is_set = False
    assert dates(bench.start().wait(2 * HOUR)) == [None]
    bench.table.tell_time(NOON + WEEK + 12 * HOUR, minutes_east=60)  # one in the morning there
    assert dates(bench) == ["2027-01-22"]


def test_with_no_date_at_all_a_new_game_after_a_restart_is_a_new_night(bench):
    bench.wall_is_set = False
    assert len(dates(bench.start().win("Ada").restart().do("next_round").win("Ada"))) == 1
    assert len(dates(bench.restart().start())) == 2


@pytest.mark.parametrize("detour", [["next_round", "undo"], ["end", "undo"], ["undo", "fold"]])
@pytest.mark.parametrize("restarted", [False, True])
def test_neither_an_undo_nor_a_restart_files_tonight_under_last_week(bench, detour, restarted):
    bench.start(players="Ada Bram").win("Ada").wait(WEEK)
    for do in detour:
        bench.do(do)
    assert dates(bench.restart() if restarted else bench) == ["2027-01-15"]
    assert dates(bench.do("next_round").win("Ada")) == ["2027-01-15", "2027-01-22"]
