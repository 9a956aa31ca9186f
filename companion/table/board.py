"""What the table shows: the view, which follows from the log alone, and the status of the moment."""

from dataclasses import asdict

from companion.cues import Screen
from companion.games import sitting
from companion.games.core.protocol import Dice, Timer, View
from companion.inputs.keypad import Keypad
from companion.table.history import History
from companion.table.table import Table

RECENT_MOVES = 8


def view_of(history: History) -> View:
    view, last = sitting.view(history.state), history.last
    can_undo = last is not None and last.row.parent is not None
    verdict = next((move.row for move in reversed(history.moves) if move.row.evidence), None)
    evidence = verdict and verdict.evidence and asdict(verdict.evidence) | {"who": verdict.who}
    return view | {
        "seq": history.seq,
        "offers": view["offers"] + ["undo"] * can_undo,
        "started": last and last.row.game,
        "news": last.cue.words if last else "",
        "evidence": evidence if view.get("verdict") else None,
    }


def status_of(table: Table, keypad: Keypad) -> View:
    """Nothing here is stored or moves `seq`."""
    referee, countdown, cry = table.referee, table.timer.countdown, keypad.cry
    trouble = referee.sighting.trouble if referee.sighting else ""
    reveal = {"looking": referee.looking, "trouble": trouble, "guess": list(referee.guess)}
    return {
        "prompt": asdict(keypad.prompt),
        "flash": table.flash,
        "reveal": reveal if isinstance(table.wait, Dice) else None,
        "countdown": countdown and asdict(countdown),
        "paused": isinstance(table.wait, Timer) and not countdown,
        "cry": cry and {"button": cry.button, "lead": cry.lead},
        "faults": table.faults,
    }


def recent_moves(history: History) -> list[tuple[str, str]]:
    """Words and who sent them, newest first."""
    return [(move.cue.words, move.row.who) for move in history.moves[: -RECENT_MOVES - 1 : -1]]


def screen_of(view: View, status: View, address: str, wifi: str) -> Screen:
    prompt = status["prompt"]
    trouble = status["flash"] or (status["reveal"] or {}).get("trouble")
    if view["game"] is None:
        big = prompt["big"] or "EYES SHUT" * bool(status["countdown"])
        return Screen(prompt["words"], big, trouble or wifi, address)
    title = f"{view['turn']}, pot {view['pot']}" if view["turn"] else address
    return Screen(title, prompt["big"] or view["headline"], trouble or view["news"], prompt["words"])
