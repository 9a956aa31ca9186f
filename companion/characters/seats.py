"""The characters' seats at a live table: one more source of inputs."""

import math
from collections.abc import Iterator
from pathlib import Path

from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Input, Order, Source
from companion.characters import manners, policy
from companion.characters.cast import Cast
from companion.characters.game_master import GameMaster
from companion.characters.luck import Luck
from companion.characters.mind import Choice, Situation, choose, play_of
from companion.games import sitting
from companion.games.commands import CommandRequest
from companion.games.core.protocol import View
from companion.games.dishonest_dice.messages import Play
from companion.games.dishonest_dice.state import BOLDEST_LIE, SHARPEST, Round
from companion.table.devices import Table

FOLDER = "characters"
AFTER_AN_UNDO = 20.0  # seconds of quiet, unless a move shows sooner that people have done mending
AFTER_A_FAULT = 10.0


class Seats:
    """Plays each character's turn after a pause, which begins anew whenever people are keying or answering.

    Only the writer's thread calls it. Other threads may read the `cast`, and use the `game_master`.
    """

    def __init__(self, table: Table, data: Path) -> None:
        self._table, self._luck = table, Luck(data)
        self.cast, self.game_master = Cast(data / FOLDER), GameMaster(self._luck.dice)
        self.due: float | None = None
        self._seq, self._quiet_since = table.facts.seq, table.facts.now
        self._looked_at_files = -math.inf
        self._reaction: View | None = None
        for rule in policy.RULES:  # so that no move waits for the disk
            policy.weights(rule)
        self._follow(self._quiet_since)

    def inputs(self, now: float) -> Iterator[Input]:
        self._follow(now)
        if self.due is not None and now >= self.due:
            self._quiet_since = now + AFTER_A_FAULT  # should the move not be stored
            yield Input(Source.CHARACTER, now, Order(CommandRequest(self._move(self._table.facts))))
            self._follow(now)

    def _follow(self, now: float) -> None:
        """Brings the pause, the reaction and the status up to date with the table."""
        self._follow_files(now)
        table, facts = self._table, self._table.facts
        state = facts.state if isinstance(facts.state, Round) else None
        if facts.seq != self._seq:
            self._seq, self._quiet_since = facts.seq, now
            self._react(facts)
        if not (state and state.in_play):
            self.game_master.forget_moves()
        if table.pending.is_asking:
            self._quiet_since = now
        waits_for = self._waits_for(state, facts) if state and manners.is_to_play(state) else None
        self.due = self._when(state, waits_for) if state and waits_for is not None else None
        orders = self.game_master.status(state, facts.moves[-1].row.game) if state else {}
        table.notes["characters"] = {"reaction": self._reaction, "waits_for": waits_for or None} | orders

    def _follow_files(self, now: float) -> None:
        if now >= self._looked_at_files + 1:
            self._looked_at_files = now
            self._table.redraw |= self.cast.refresh()
            self._table.characters = {kind: each.name for kind, each in self.cast.characters.items()}
            self._table.report("characters", " ".join(self.cast.mistakes))

    def _waits_for(self, state: Round, facts: Facts) -> str:
        """Whom the character waits for besides its pause, or an empty string."""
        master = self.game_master
        if master.chosen(state):
            return ""
        if master.holds(state.name(state.turn)):
            return "game master"
        return "" if facts.seq in (facts.moves[-1].row.seq, master.played_on_at) else "mending"

    def _when(self, state: Round, waits_for: str) -> float | None:
        if waits_for == "game master" or self._table.pending.is_asking:
            return None
        if waits_for == "mending":
            return self._quiet_since + AFTER_AN_UNDO
        return self._quiet_since + manners.pause(state, self._reaction)

    def _move(self, facts: Facts) -> View:
        state, game = facts.state, facts.moves[-1].row.game
        assert isinstance(state, Round)
        seat = state.ledger.seat(state.turn)
        character, random = self.cast[seat.character], self._luck.for_the_turn(state, game)
        dice = self._luck.dice(state, game, seat.id)
        situation = Situation(sitting.view(state), dice, self._lies_caught(state))
        ordered = self.game_master.take(state)
        choice = Choice(ordered) if ordered else choose(character.habits, situation, random)
        return {"do": Play.do} | play_of(character, situation, choice, random).model_dump()

    def _lies_caught(self, state: Round) -> int:
        """How often tonight this character has caught the standing call's maker in a lie."""
        if state.standing is None:
            return 0
        liar, catcher = state.ledger.person(state.standing.player), state.ledger.person(state.turn)
        return self._table.together((BOLDEST_LIE, liar), (SHARPEST, catcher))

    def _react(self, facts: Facts) -> None:
        """A character's word on the last move goes with that move's cue, as the aside."""
        last = facts.moves[-1] if facts.moves else None
        is_new = last and last.row.seq == facts.seq and isinstance(last.after, Round)
        self._reaction = manners.reaction(self.cast, last) if last and is_new else None
        if self._reaction:
            self._table.add_aside("{by}: {line}".format(**self._reaction))
