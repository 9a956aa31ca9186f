"""A peeker: the accusation, the vote and the punishment."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from companion.cues import Sound
from companion.games.core.errors import require
from companion.games.core.protocol import Event, Events, following
from companion.games.twelve_coins.messages import PUNISHMENTS, Accuse, Peeker, Punish, Punishment, Vote
from companion.games.twelve_coins.robbery import require_witnesses, witness
from companion.games.twelve_coins.state import Match, play_on

CALLED = {"blindfold": "the blindfold", "off_hand": "the off hand", "glass_cup": "the glass cup"}
TIE_BREAKS = {"robber": "A tie: the robber's choice wins.", "order": "A tie: the first on the ballot wins."}


class PeekerCried(Event[Match], kind="coins.peeker"):
    """The robber saw someone look."""

    def apply(self, state: Match) -> Match:
        return replace(state, phase="accusing")

    def words(self, before: Match) -> str:
        return f"Peeker! {before.name(before.mover)} saw someone look."

    def sound(self) -> Sound:
        return Sound.ALARM


class Accused(Event[Match], kind="coins.accused"):
    """The robber named the peeker."""

    player: int

    def apply(self, state: Match) -> Match:
        return replace(state, phase="vote", accused=self.player)

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} peeked. Everyone votes on the punishment."


class Voted(Event[Match], kind="coins.voted"):
    """A player voted, or changed their vote."""

    player: int
    punishment: Punishment

    def apply(self, state: Match) -> Match:
        return replace(state, votes={**state.votes, self.player: self.punishment})

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} votes for {CALLED[self.punishment]}."


class Tallied(Event[Match], kind="coins.tallied"):
    """The votes for each punishment on the ballot, and what broke a `tie`."""

    votes: dict[Punishment, int]
    tie: Literal["robber", "order"] | None

    def words(self, before: Match) -> str:
        tally = ", ".join(f"{votes} for {CALLED[choice]}" for choice, votes in self.votes.items() if votes)
        return f"{tally}. {TIE_BREAKS[self.tie]}" if self.tie else f"{tally}."


class Punished(Event[Match], kind="coins.punished"):
    """A peeker got a punishment for the rest of the game."""

    player: int
    punishment: Punishment

    def apply(self, state: Match) -> Match:
        held = (*state.punishments.get(self.player, ()), self.punishment)
        return replace(state, punishments={**state.punishments, self.player: held})

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} gets {CALLED[self.punishment]} for the rest of the game."


def ballot(state: Match) -> list[Punishment]:
    """Never empty in a vote, since nobody blindfolded can be accused."""
    if state.accused is None:
        return []
    return [p for p in PUNISHMENTS if p not in state.punishments.get(state.accused, ())]


def peeker(state: Match, _: Peeker) -> Events:
    require_witnesses(state)
    return [PeekerCried()]


def accuse(state: Match, command: Accuse) -> Events:
    return [Accused(witness(state, command.player))]


def vote(state: Match, command: Vote) -> Events:
    _require_on_ballot(state, command.punishment)
    return closed_if_all_voted(state, [Voted(state.ledger.still_in(command.player), command.punishment)])


def punish(state: Match, command: Punish) -> Events:
    _require_on_ballot(state, command.punishment)
    return _sentence(state, [], command.punishment)


def closed_if_all_voted(state: Match, events: Events) -> Events:
    after = following(state, events)
    if not all(player in after.votes for player in after.ledger.playing):
        return events
    cast = Counter(after.votes[player] for player in after.ledger.playing)
    tally = {punishment: cast[punishment] for punishment in ballot(after)}
    leading = [punishment for punishment, votes in tally.items() if votes == max(tally.values())]
    if len(leading) == 1:
        return _sentence(state, [*events, Tallied(tally, None)], leading[0])
    if (robbers_choice := after.votes[after.mover]) in leading:
        return _sentence(state, [*events, Tallied(tally, "robber")], robbers_choice)
    return _sentence(state, [*events, Tallied(tally, "order")], leading[0])


def _sentence(state: Match, events: Events, punishment: Punishment) -> Events:
    assert state.accused is not None
    return play_on(state, [*events, Punished(state.accused, punishment)], state.mover)


def _require_on_ballot(state: Match, punishment: Punishment) -> None:
    require(punishment in ballot(state), f"The peeker already has {CALLED[punishment]}.")
