"""Hands each input to the arbiter, and carries out the effects that it gives."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import replace

from companion.access.entrance import Entrance
from companion.access.throttle import TooOften
from companion.arbiter import dispatch
from companion.arbiter.effects import (
    Admit,
    Effect,
    ExpectNewHost,
    Explain,
    Moved,
    NewGame,
    Play,
    Spend,
    Undone,
)
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Input, Order, Resumed, Source, Tick
from companion.arbiter.pending import Pending
from companion.cues import Chore, Cue, Sound, has_digits
from companion.games.core.errors import Refused, require
from companion.games.messages import Undo
from companion.store.database import NotStored
from companion.table.devices import Device
from companion.table.engine import Engine
from companion.table.game_defaults import usual_start
from companion.table.watching import Post, Sensors


class Desk:
    """All that the writer's thread owns. `cues` and `chores` wait here until the writer hands them on."""

    def __init__(self, engine: Engine, entrance: Entrance, buttons: Collection[str], post: Post) -> None:
        self.engine, self.entrance, self.clock = engine, entrance, engine.calendar.clock
        self.pending, self.sensors = Pending(), Sensors(post, self.clock)
        self.devices: list[Device] = []
        self.cues: list[Cue] = []
        self.chores: list[Chore] = []
        self.faults: dict[str, str] = {}
        self.notes: dict[str, object] = {}  # what other parts show in the status
        self.placed: Collection[str] = ()
        self.characters: Mapping[str, str] = {}  # the name of each kind that can be seated
        self.redraw = False  # set it after a change that no snapshot shows
        self._has_digits = has_digits(buttons)
        self._told = engine.history.seq  # the last move that the arbiter knows of

    @property
    def facts(self) -> Facts:
        history, codes = self.engine.history, [asking.code for asking in self.entrance.asking().values()]
        return Facts(
            self.clock(),
            history.seq,
            history.moves,
            self._has_digits,
            self.sensors.kinds,
            codes,
            self.placed,
            self.characters,
        )

    @property
    def due(self) -> float | None:
        times = (dispatch.due(self.facts, self.pending), *(device.due for device in self.devices))
        return min((at for at in times if at is not None), default=None)

    def take(self, input: Input) -> None:
        """A sender gets a failure as an exception, unless a move was stored. Anyone else hears of it."""
        seq = self.engine.history.seq
        try:
            if not self._is_a_retry(input):
                self.carry_out(self._arbitrate(input))
        except (Refused, NotStored, TooOften) as why:
            if input.sender and seq == self.engine.history.seq:
                raise
            self.say(Cue(Sound.REFUSAL, str(why)))

    def tick(self) -> None:
        for device in self.devices:
            for input in device.inputs(self.clock()):
                self.take(input)
        self.take(Input(Source.CLOCK, self.clock(), Tick()))

    def resume(self) -> None:
        self.take(Input(Source.CLOCK, self.clock(), Resumed()))

    def say(self, cue: Cue) -> None:
        self.cues.append(cue)
        self.pending = replace(self.pending, flash=cue.words or self.pending.flash)

    def add_aside(self, words: str) -> None:
        self.cues[-1:] = [replace(cue, aside=words) for cue in self.cues[-1:]]

    def together(self, *deeds: tuple[str, str]) -> int:
        return self.engine.journal.together(*deeds)

    def report(self, part: str, fault: str | None) -> None:
        self.faults = {name: text for name, text in (self.faults | {part: fault or ""}).items() if text}

    def _arbitrate(self, input: Input) -> list[Effect]:
        self.pending, effects = dispatch.arbitrate(self.facts, self.pending, input)
        self._told = self.engine.history.seq
        return effects

    def carry_out(self, effects: list[Effect]) -> None:
        """A stored move is one more input, whose effects come next. So a verdict follows its challenge."""
        waiting = deque(effects)
        try:
            while waiting:
                waiting.extendleft(reversed(self._do(waiting.popleft())))
        finally:
            if self._told != self.engine.history.seq:  # a fault came between a commit and its input
                self._arbitrate(Input(Source.CLOCK, self.clock(), Resumed()))
            self.sensors.follow(self.pending.watched)

    def _do(self, effect: Effect) -> list[Effect]:
        match effect:
            case Play():
                return self._arbitrate(replace(effect.cause, what=self._commit(effect)))
            case NewGame():
                return [self._start(effect)]
            case Cue():
                self.cues.append(effect)
            case Chore():
                self.chores.append(effect)
            case Explain():
                rules = self.engine.innkeeper.rules_of(effect.game)
                self.cues.append(Cue(Sound.DONE, f"{rules} {effect.then}".strip()))
            case Spend():
                self.sensors.spend(effect.kind)
            case Admit():
                self._admit(effect.code)
            case ExpectNewHost():
                self.entrance.expect_new_host()
            case Refused():
                raise effect
        return []

    def _commit(self, play: Play) -> Moved | Undone:
        engine = self.engine
        try:
            if isinstance(play.command, Undo):
                outcome: Moved | Undone = Undone(engine.undo(play))
            else:
                move = engine.commit(play)
                outcome = Moved(play, move, engine.tell(move))
        except NotStored as fault:
            self.report("disk", str(fault))
            raise
        self.report("disk", None)
        return outcome

    def _admit(self, code: str) -> None:
        phone = self.entrance.admit(code)
        self.redraw = True
        self.say(Cue(Sound.DONE, f"A phone is let in{' as the host' if phone.role == 'host' else ''}."))
        if phone.seat:
            self.engine.line_up.put(phone.seat)

    def _start(self, new: NewGame) -> Play:
        """The last game's players, unless a number is asked for that fits the lobby, or does not fit them."""
        start, lobby = (
            usual_start(self.engine.store, new.game, self.engine.history.state),
            self.engine.line_up,
        )
        if new.players and new.players == len(lobby.names):
            start = start.model_copy(update={"players": lobby.names, "characters": lobby.characters})
        elif new.players and new.players != len(start.players):
            unnamed = [f"Seat {n + 1}" for n in range(new.players)]
            start = start.model_copy(update={"players": unnamed, "characters": {}})
        return Play(start, Input(Source.BUTTONS, self.clock()))

    def _is_a_retry(self, input: Input) -> bool:
        """Whether a command with this `id` is stored already, perhaps from before a restart."""
        request = input.what.request if isinstance(input.what, Order) else None
        earlier = self.engine.store.log.sent_as(request.id) if request and request.id else None
        if request and earlier:
            require(earlier.do == request.fields.get("do"), f'That id was already used, for "{earlier.do}".')
        return earlier is not None
