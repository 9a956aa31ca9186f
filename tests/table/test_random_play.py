"""One harness plays random games of every game, and checks what must always hold."""

import json
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from benchmarks.harness.play import fields_for, random_command
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import purses, standings
from companion.cues import BUTTONS
from companion.games import sitting
from companion.games.commands import CommandRequest
from companion.games.core.errors import Refused
from companion.store.tallies import ALL_TIME
from tests.table.bench import Bench

NO_WAY_ON = {"leave", "rename", "end", "undo", "start", "join", "reorder", "set_wager", "correct"}


def without_seq(view):
    return {key: value for key, value in view.items() if key != "seq"}


def accepts(state, command):
    try:
        sitting.decide(state, CommandRequest.from_json(json.dumps(command)).command(state.game))
    except Refused:
        return False
    return True


class RandomPlay(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.bench, self.chance = Bench(Path(self.folder.name)), Random(seed)
        self.bench.store.db.run("PRAGMA synchronous = OFF")

    def teardown(self):
        if hasattr(self, "bench"):
            self.bench.close()
            self.folder.cleanup()

    def attempt(self):
        before, command = self.bench.view, random_command(self.bench.view, self.chance)
        was_lifted = self.bench["lifted"]
        try:
            self.bench.do(**command)
        except Refused:
            assert self.bench.view == before
            return None
        if command["do"] == "undo" and was_lifted and self.bench.view == before:
            assert self.bench["lifted"] is None
            return None
        if command == {"do": "challenge"} and self.bench["lifted"]:  # the box asks for the rest of a call
            assert self.bench.view == before
            return None
        assert self.bench["seq"] == before["seq"] + 1
        return command["do"]

    @rule()
    def play_on(self):
        for _ in range(8):
            self.attempt()
            self.stakes_are_conserved()

    @rule()
    def undo_restores(self):
        before = self.bench.view
        if self.attempt() not in (None, "start", "undo") and not self.bench["lifted"]:  # undo may drop that
            assert without_seq(self.bench.do("undo").view) == without_seq(before)

    @rule()
    def stored_equals_live(self):
        before, state = self.bench.view, self.bench.table.snapshot.state
        assert (self.bench.restart().view, self.bench.table.snapshot.state) == (before, state)

    @rule()
    def mash_the_buttons(self):
        for button in self.chance.choices(BUTTONS, k=4):
            self.bench.press(
                button, seconds=self.chance.choice([0.05, 0.05, 1.5]), gap=self.chance.choice([0.1, 1, 9])
            )

    @precondition(lambda self: self.bench["turn"])
    @rule()
    def every_phase_has_a_way_on(self):
        view, state = self.bench.view, self.bench.table.snapshot.state
        tries = [
            {"do": do, **fields_for(do, view, self.chance)}
            for do in view["offers"] * 20
            if do not in NO_WAY_ON
        ]
        assert any(accepts(state, command) for command in tries)

    @rule()
    def the_running_totals_match_a_replay(self):
        store, replayed = self.bench.store, Counter()
        for night in store.nights():
            for played in chronicle_of(store, night).rounds:
                for share in played.shares:
                    replayed[share.person.id, played.wager.unit.lower()] += share.net
        kept = {
            (s.person, unit.lower()): net for s in standings(store, ALL_TIME) for unit, net in s.nets.items()
        }
        assert {key: net for key, net in kept.items() if net} == {
            key: net for key, net in replayed.items() if net
        }
        assert all(sum(purse.balances.values()) == 0 for purse in purses(store))

    @invariant()
    def stakes_are_conserved(self):
        view = self.bench.view
        assert view["pot"] + sum(player["net"] for player in view["players"]) == 0
        still_in = [player["name"] for player in view["players"] if player["in"]]
        if view["phase"] in (None, "over"):
            assert (view["turn"], view["pot"]) == (None, 0)
        else:
            assert view["turn"] in still_in
            assert len(still_in) >= 2
            assert view["turn"] != view.get("caller")


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=30, stateful_step_count=40, phases=[Phase.generate])
