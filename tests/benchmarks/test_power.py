"""A few of each of the power trials, and proof that they can fail."""

import subprocess
import sys
from random import Random

import pytest

from benchmarks.durability import cuts
from benchmarks.harness.bare import bare_table
from benchmarks.harness.play import Model
from companion.table.board import view_of


def test_kills_lose_nothing():
    command = [
        sys.executable,
        "-m",
        "benchmarks.durability.kills",
        "--count",
        "8",
    ]  # it forks, so not among our threads
    assert "answered commands" in subprocess.check_output(command, text=True)


def test_each_answer_follows_its_sync():
    assert cuts.answers_after_their_syncs(15, Random(0)) == 15


def test_a_torn_tail_leaves_the_command_in_flight_whole_or_absent():
    assert set(cuts.cuts(60, Random(0))) == {"before the command in flight", "after it"}


def test_a_lost_command_would_be_noticed(tmp_path):
    model = Model()
    model.play('{"do":"start","game":"twelve_coins","players":["A","B"],"wager":{"amount":1,"unit":"g"}}')
    with pytest.raises((AssertionError, KeyError)):
        model.check(view_of(bare_table(tmp_path).history))
