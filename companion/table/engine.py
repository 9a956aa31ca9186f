"""Plays commands through the rules, and stores what they decide. It knows no game and no device."""

from dataclasses import replace

from companion.arbiter.effects import Play
from companion.arbiter.facts import Move
from companion.cues import Cue
from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.core.protocol import Occasion, State
from companion.games.core.waits import Observe
from companion.games.messages import Start
from companion.store.log import Row
from companion.store.store import Store
from companion.table.calendar import Calendar
from companion.table.evidence import evidence_for
from companion.table.game_defaults import remember
from companion.table.history import History
from companion.table.innkeeper import Innkeeper
from companion.table.journal import Journal
from companion.table.line_up import LineUp


class Engine:
    """Only the writer's thread may call it. A move that raises Refused or NotStored has changed nothing."""

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self.store, self.calendar = store, calendar
        self.innkeeper = Innkeeper(store.folder, seed=store.log.position()[0])
        self.reload()

    @property
    def state(self) -> State | None:
        return sitting.running(self.history.state)

    @property
    def line_up(self) -> LineUp:
        return LineUp(
            self.store, self.history.state, self.history.last.row.game if self.history.last else None
        )

    def reload(self) -> None:
        """Reads the table from the store: at the start, and after a restore or a deleted night."""
        self.history = History(self.store, self.calendar)
        self.journal = Journal(self.store, self.history)

    def commit(self, play: Play) -> Move:
        command, last = play.command, self.history.state
        replaced = self.history.last if play.instead else None
        events = sitting.decide(replaced.before if replaced else self.state, command)
        values = sitting.shown_by(events)
        was_lifted = sitting.awaiting(self.state) or any(event.amends for event in events)
        challenge = self._scored_question() if values and was_lifted else None
        evidence, seen = evidence_for(self.store, self.history, play.proof, events, challenge)

        def also(row: Row) -> None:
            if seen and challenge is not None:
                self.store.readings.record(challenge, row.night, seen)
            if isinstance(command, Start):
                remember(self.store, command, last)

        move = self.history.record(play, events, evidence, also)
        if replaced:
            self.journal.undo(replaced)
        self.journal.add(move)
        return move

    def undo(self, play: Play) -> Move:
        """Returns the move that was taken back."""
        undone = self.history.undo(play.cause)
        self.journal.undo(undone)
        return undone

    def tell(self, move: Move) -> Cue:
        """The sound of the last move, with the game's own line for it."""
        state, speak = move.after, GAMES[move.after.game].speak
        occasion = Occasion(
            self.innkeeper.line, lambda honour, p: self.journal.tonight(honour, state.ledger.person(p))
        )
        speech = speak(move.before, move.row.events, state, occasion) if speak else None
        return replace(move.cue, words=speech.words, aside=speech.aside) if speech else move.cue

    def _scored_question(self) -> int | None:
        """The seq of the move that last made the game wait for a sensor, if that sensor is scored."""
        for move in reversed(self.history.moves):
            wait, was = sitting.awaiting(move.after), sitting.awaiting(move.before)
            if isinstance(wait, Observe) and not (isinstance(was, Observe) and was.identity == wait.identity):
                return move.row.seq if wait.scored else None
        return None
