"""What everyone may know of a game: nothing that a cup has not shown."""

from dataclasses import asdict

from companion.games.core.protocol import View, offers
from companion.games.twelve_coins import claim, cups, outcome, robbery, vote
from companion.games.twelve_coins.rules import MOVES
from companion.games.twelve_coins.state import Match

HEADLINES = {"eyes_closed": "EYES SHUT", "caught": "THIEF!", "accusing": "PEEKER!", "vote": "VOTE"}


def view(state: Match) -> View:
    witnesses = robbery.witnesses(state)
    robbing = state.phase == "eyes_closed" or state.just(robbery.Rang)
    possible = dict.fromkeys(("peeker", "accuse", "settle"), bool(witnesses))
    possible["thief"] = robbing and bool(witnesses)
    possible["contest"] = len(claim.showing(state)) < len(state.ledger.playing)
    possible["pass"] = bool(claim.undecided(state))
    return {
        "rules": state.rules.model_dump(),
        "target": state.target,
        "court": state.court,
        "in_play": state.coins_in_play,
        "bank": state.coins_in_play - state.rules.coins * len(state.ledger.seats),  # what it has paid
        "players": {seat.id: _player(state, seat.id) for seat in state.ledger.seats},
        "witnesses": [state.name(player) for player in witnesses if state.phase in HEADLINES],
        "robber": state.name(state.mover) if robbing or state.phase in HEADLINES else None,
        "catcher": _name(state, robbery.catcher(state)),
        "counting": _name(state, cups.next_cup(state)),
        "near_target": [state.name(player) for player in cups.near_target(state) if state.in_play],
        "claim": _claim(state) if state.claim else None,
        "vote": None if state.accused is None or not state.in_play else _vote(state, state.accused),
        **outcome.view(state),
        "headline": f"{state.claim}?" if state.phase == "claim" else HEADLINES.get(state.phase, ""),
        "caption": outcome.caption(state),
        "shows_evidence": state.just(cups.Counted),
        "offers": offers(MOVES, state, possible),
    }


def _name(state: Match, player: int | None) -> str | None:
    return None if player is None else state.name(player)


def _player(state: Match, player: int) -> View:
    shown = state.shown.get(player) if state.rules.remember else None
    return {
        "id": player,  # lasts through renaming and reordering
        "punishments": list(state.punishments.get(player, ())),
        "shown": shown and asdict(shown),
        "last_known": state.last_known(player),
        "turns_begun": state.turns_begun.get(player, 0),
    }


def _claim(state: Match) -> View:
    caller, *contesters = (state.name(player) for player in claim.showing(state))
    sums = {"prize": claim.prize(state), "fine": claim.fine(state)}
    counts = {state.name(p): state.counts[p] for p in claim.showing(state) if p in state.counts}
    undecided = [state.name(player) for player in claim.undecided(state) if state.phase == "claim"]
    says = {"contesters": contesters, "undecided": undecided}
    return {"caller": caller, "coins": state.claim, **says, "counts": counts, **sums}


def _vote(state: Match, accused: int) -> View:
    votes = {state.name(p): choice for p, choice in state.votes.items() if p in state.ledger.playing}
    return {"accused": state.name(accused), "ballot": vote.ballot(state), "votes": votes}
