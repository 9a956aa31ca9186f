"""The characters' seats at a live table: one more source of inputs."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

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
from companion.table.desk import Desk

FOLDER = "characters"
AFTER_AN_UNDO = (
    20.0  # seconds of quiet, unless a move shows sooner that people have mended what they meant to
)
AFTER_A_FAULT = 10.0


class Seats:
    """Plays each character's turn after a pause, which begins anew whenever people are keying or answering.

    Only the writer's thread calls it. Other threads may read the `cast`, and use the `game_master`.
    """

    def __init__(self, desk: Desk, data: Path) -> None:
        self._desk, self._luck = desk, Luck(data)
        self.cast, self.game_master = Cast(data / FOLDER), GameMaster(self._luck.dice)
        self.due: float | None = None
        self._seq = desk.engine.history.seq
        self._quiet_since, self._looked_at_files = desk.clock(), -math.inf
        self._reaction: View | None = None
        for rule in policy.RULES:  # so that no move waits for the disk
            policy.weights(rule)
        self._follow(desk.clock())

    def inputs(self, now: float) -> Iterator[Input]:
        self._follow(now)
        if self.due is not None and now >= self.due and (state := self._round):
            self._quiet_since = now + AFTER_A_FAULT  # should the move not be stored
            yield Input(Source.CHARACTER, now, Order(CommandRequest(self._move(state))))
            self._follow(now)

    @property
    def _round(self) -> Round | None:
        state = self._desk.engine.state
        return state if isinstance(state, Round) else None

    def _follow(self, now: float) -> None:
        """Brings the pause, the reaction and the status up to date with the table."""
        desk, state, history = self._desk, self._round, self._desk.engine.history
        self._follow_files(now)
        if history.seq != self._seq:
            self._seq, self._quiet_since = history.seq, now
            self._react()
        if not (state and state.in_play):
            self.game_master.forget_moves()
        if desk.pending.is_asking:
            self._quiet_since = now
        waits_for = self._waits_for(state) if state and manners.is_to_play(state) else None
        self.due = self._when(state, waits_for) if state and waits_for is not None else None
        orders = self.game_master.status(state, history.last.row.game) if state and history.last else {}
        desk.notes["characters"] = {"reaction": self._reaction, "waits_for": waits_for or None} | orders

    def _follow_files(self, now: float) -> None:
        if now >= self._looked_at_files + 1:
            self._looked_at_files = now
            self._desk.redraw |= self.cast.refresh()
            self._desk.characters = {kind: each.name for kind, each in self.cast.characters.items()}
            self._desk.report("characters", " ".join(self.cast.mistakes))

    def _waits_for(self, state: Round) -> str:
        """Whom the character waits for besides its pause, or an empty string."""
        history, master = self._desk.engine.history, self.game_master
        if master.chosen(state):
            return ""
        if master.holds(state.name(state.turn)):
            return "game master"
        was_undone = history.last and history.last.row.seq != history.seq
        return "mending" if was_undone and master.played_on_at != history.seq else ""

    def _when(self, state: Round, waits_for: str) -> float | None:
        if waits_for == "game master" or self._desk.pending.is_asking:
            return None
        if waits_for == "mending":
            return self._quiet_since + AFTER_AN_UNDO
        return self._quiet_since + manners.pause(state, self._reaction)

    def _move(self, state: Round) -> View:
        last, seat = self._desk.engine.history.last, state.ledger.seat(state.turn)
        assert last
        character, random = self.cast[seat.character], self._luck.for_the_turn(state, last.row.game)
        dice = self._luck.dice(state, last.row.game, seat.id)
        situation = Situation(sitting.view(state), dice, self._lies_caught(state))
        ordered = self.game_master.take(state)
        choice = Choice(ordered) if ordered else choose(character.habits, situation, random)
        return {"do": Play.do} | play_of(character, situation, choice, random).model_dump()

    def _lies_caught(self, state: Round) -> int:
        """How often tonight this character has caught the standing call's maker in a lie."""
        if state.standing is None:
            return 0
        liar, catcher = state.ledger.person(state.standing.player), state.ledger.person(state.turn)
        return self._desk.engine.journal.together((BOLDEST_LIE, liar), (SHARPEST, catcher))

    def _react(self) -> None:
        """A character's word on the last move goes with that move's cue, as the aside."""
        desk, last = self._desk, self._desk.engine.history.last
        is_new = last and last.row.seq == self._seq and isinstance(last.after, Round)
        self._reaction = manners.reaction(self.cast, last) if last and is_new else None
        if self._reaction and desk.cues:
            desk.cues[-1] = replace(desk.cues[-1], aside="{by}: {line}".format(**self._reaction))
