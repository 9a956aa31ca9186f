"""A few of each of the power trials, and proof that they can fail."""

import json
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from benchmarks.durability import cuts
from benchmarks.durability.books import require_totals_follow_from_the_log
from benchmarks.harness.bare import BareTable
from benchmarks.harness.play import Model


def test_kills_lose_nothing():
    # It forks, so it cannot run among our threads.
    command = [sys.executable, "-m", "benchmarks.durability.kills", "--count", "5"]
    report = subprocess.check_output(command, text=True)
    assert all(
        kind in report for kind in ("answered commands", "upgrades killed", "restores killed", "files taken")
    )


def test_each_answer_follows_its_sync():
    assert cuts.answers_after_their_syncs(15, Random(0)) == 15


def test_a_torn_tail_leaves_the_command_in_flight_whole_or_absent():
    assert set(cuts.cuts(40, Random(0))) >= {"before a command", "after a command"}


def test_a_cut_at_any_step_of_the_upgrade_loses_nothing():
    assert len(cuts.cuts_in_the_upgrade(6, Random(0))) == 3


@pytest.mark.parametrize(("rules_played", "table_played"), [("look", None), (None, "look"), ("look", "rob")])
def test_a_lost_doubled_or_changed_command_would_be_noticed(tmp_path, rules_played, table_played):
    start = {
        "do": "start",
        "game": "twelve_coins",
        "players": ["A", "B"],
        "wager": {"amount": 1, "unit": "g"},
    }
    model = Model()
    with closing(BareTable(tmp_path)) as table:
        model.play(json.dumps(start))
        model.check(table.play(start))
        if rules_played:
            model.play(json.dumps({"do": rules_played}))
        if table_played:
            table.play({"do": table_played})
        with pytest.raises(AssertionError, match="the table and the rules disagree"):
            model.check(table.view)


def test_totals_that_stray_from_the_log_would_be_noticed(bench):
    require_totals_follow_from_the_log(bench.start().win("Ada").store)
    bench.store.db.run("UPDATE tallies SET amount = -amount WHERE kind = 'paid'")
    with pytest.raises(AssertionError, match="the totals and the log disagree"):
        require_totals_follow_from_the_log(bench.store)
