"""What the table shows: the view, which follows from the log alone, and the status of the moment."""

from dataclasses import asdict

from companion.arbiter import prompts, races
from companion.arbiter.facts import Facts, Move
from companion.arbiter.pending import Pending
from companion.games import sitting
from companion.games.core.protocol import View
from companion.games.core.waits import Observe
from companion.table.history import History


def view_of(history: History) -> View:
    view, last = sitting.view(history.state), history.last
    can_undo = last is not None and last.row.parent is not None
    shown = history.last_shown if view.get("shows_evidence") else None
    return view | {
        "seq": history.seq,
        "offers": [*view["offers"], "undo"] if can_undo else view["offers"],
        "started": last and last.row.game,
        "news": last.cue.words if last else "",
        "evidence": shown and _evidence(shown),
    }


def _evidence(move: Move) -> View | None:
    sender = {"who": move.row.who, "source": move.source.name.lower(), "do": move.row.do}
    return asdict(move.row.evidence) | sender if move.row.evidence else None


def status_of(facts: Facts, pending: Pending) -> View:
    """Nothing here is stored or moves `seq`."""
    prompt, race, last = prompts.prompt(facts, pending), pending.race, pending.last
    cried = race and last and race.button_of(last.command)
    return {
        "prompt": {key: getattr(prompt, key) for key in ("words", "big", "detail", "form", "choices")},
        "flash": pending.flash,
        "reveal": _reveal(facts, pending),
        "lifted": _lifted(facts, pending),
        "roll_call": facts.names[pending.roll_call[0]] if pending.roll_call else None,
        "countdown": pending.countdown and asdict(pending.countdown),
        "paused": prompts.paused(facts, pending) is not None,
        "takes_cries": races.takes_cries(facts, pending),
        "cry": {"button": cried, "lead": race.lead} if race and cried else None,
    }


def _reveal(facts: Facts, pending: Pending) -> View | None:
    """The observation that the game waits for. `picture` changes whenever there is a new one to fetch."""
    look, wait, state = pending.look, facts.wait, facts.state
    if not (look and state and isinstance(wait, Observe)):
        return None
    seen = look.proof.seen
    return {
        "kind": wait.kind,
        "player": None if wait.player is None else state.name(wait.player),
        "looking": pending.watched is not None and look.kind in facts.sensors,
        "trouble": seen.trouble if seen else "",
        "guess": list(look.guess),
        "doubted": list(look.doubted),
        "sure": bool(seen and seen.sure),
        "picture": f"{hash(seen.evidence):x}" if seen and seen.evidence else None,
    }


def _lifted(facts: Facts, pending: Pending) -> View | None:
    """A cup went up before the box knew whose. What it showed stays secret, as it may have been a peek."""
    early, place = pending.early, prompts.hints(facts, pending).place
    if not (early and facts.state):
        return None
    seen = early.proof.seen
    return {
        "kind": early.kind,
        "heard": early.then is not None,
        "looking": early.watching and early.kind in facts.sensors,
        "held": bool(seen and seen.sure),
        "trouble": seen.trouble if seen else "",
        "player": None if place is None else facts.state.name(place),
    }
