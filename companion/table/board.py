"""What the table shows: the view, which follows from the log alone, and the status of the moment."""

from dataclasses import asdict

from companion.games import sitting
from companion.games.core.protocol import View
from companion.games.core.waits import Observe
from companion.inputs.keypad import Keypad
from companion.table.engine import Engine
from companion.table.history import History


def view_of(history: History) -> View:
    view, last = sitting.view(history.state), history.last
    can_undo = last is not None and last.row.parent is not None
    shown = next((move.row for move in reversed(history.moves) if move.row.evidence), None)
    evidence = shown and shown.evidence and asdict(shown.evidence) | {"who": shown.who}
    return view | {
        "seq": history.seq,
        "offers": [*view["offers"], "undo"] if can_undo else view["offers"],
        "started": last and last.row.game,
        "news": last.cue.words if last else "",
        "evidence": evidence if view.get("shows_evidence") else None,
    }


def status_of(engine: Engine, keypad: Keypad) -> View:
    """Nothing here is stored or moves `seq`."""
    clock, cry, prompt = engine.countdowns, keypad.cry, keypad.prompt
    return {
        "prompt": {"words": prompt.words, "big": prompt.big, "detail": prompt.detail, "form": prompt.form},
        "flash": engine.flash,
        "reveal": _reveal(engine),
        "lifted": _lifted(engine, keypad),
        "countdown": clock.countdown and asdict(clock.countdown),
        "paused": engine.paused is not None,
        "takes_cries": engine.paused is not None or clock.takes_cries(engine.clock()),
        "cry": cry and {"button": cry.button, "lead": cry.lead},
        "faults": engine.faults,
    }


def _reveal(engine: Engine) -> View | None:
    """The observation that the game waits for. `picture` changes whenever there is a new one to fetch."""
    pending, wait, state = engine.observations.pending, engine.wait, engine.state
    if not (pending and state and isinstance(wait, Observe)):
        return None
    seen = pending.seen
    return {
        "kind": wait.kind,
        "player": None if wait.player is None else state.name(wait.player),
        "looking": pending.looking,
        "trouble": seen.trouble if seen else "",
        "guess": list(pending.guess),
        "sure": bool(seen and seen.sure),
        "picture": f"{hash(seen.evidence):x}" if seen and seen.evidence else None,
    }


def _lifted(engine: Engine, keypad: Keypad) -> View | None:
    """A cup went up before the box knew whose. What it showed stays secret, as it may have been a peek."""
    early, state, place = engine.observations.early, engine.state, keypad.hints.place
    if not (early and state):
        return None
    return {
        "kind": early.kind,
        "heard": early.then is not None,
        "looking": early.looking,
        "held": bool(early.seen and early.seen.sure),
        "trouble": early.seen.trouble if early.seen else "",
        "player": None if place is None else state.name(place),
    }
