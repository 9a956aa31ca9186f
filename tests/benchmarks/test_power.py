"""A few of each of the power trials, and proof that they can fail."""

import json
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from benchmarks.durability import cuts
from benchmarks.harness.bare import BareTable
from benchmarks.harness.play import Model


def test_kills_lose_nothing():
    # It forks, so it cannot run among our threads.
    command = [sys.executable, "-m", "benchmarks.durability.kills", "--count", "8"]
    assert "answered commands" in subprocess.check_output(command, text=True)


def test_each_answer_follows_its_sync():
    assert cuts.answers_after_their_syncs(15, Random(0)) == 15


def test_a_torn_tail_leaves_the_command_in_flight_whole_or_absent():
    assert set(cuts.cuts(60, Random(0))) == {"before the command in flight", "after it"}


def test_a_lost_command_would_be_noticed(tmp_path):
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
        model.play('{"do": "look"}')
        with pytest.raises(AssertionError):
            model.check(table.view)
