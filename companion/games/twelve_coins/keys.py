"""What the box's buttons mean in Twelve Coins. Counts run past six, so a phone takes those."""

from companion.cues import DIGITS
from companion.games.core.errors import Refused
from companion.games.core.keys import NO_HINTS, Hints, Keys, Prompt
from companion.games.messages import Command, End
from companion.games.twelve_coins import messages as m
from companion.games.twelve_coins.state import Match

PROMPTS = {
    "turn": "1 look, 2 swap, 3 call, or Robbery",
    "eyes_closed": "Dishonesty: thief! Robbery: peeker!",
    "caught": "Settle the loot on a phone",
    "accusing": "Key the peeker's seat",
    "vote": "1 blindfold, 2 off hand, 3 glass cup",
    "claim": "Key contesters' seats, then Out",
    "revealing": "Enter the counts on a phone",
    "bonus_swap": "2 swap, or Out to skip",
    "over": "Out: clear the table",
}


def keys(state: Match, pressed: Keys, hints: Hints = NO_HINTS) -> Command | Prompt:
    if not pressed:
        return Prompt(PROMPTS[state.phase])
    button = pressed[-1]
    meaning = _digit(state, button) if button in DIGITS else _named(state, button)
    if meaning is None:
        raise Refused(f"That button does nothing now. {PROMPTS[state.phase]}.")
    return meaning


def _named(state: Match, button: str) -> Command | None:
    if button == "dishonesty":
        return m.Thief()
    if button == "robbery":
        return m.Peeker() if state.phase == "eyes_closed" else m.Rob()
    return {"claim": m.CloseClaim(), "bonus_swap": m.Skip(), "over": End()}.get(state.phase)


def _digit(state: Match, digit: str) -> Command | Prompt | None:
    match state.phase, digit:
        case "turn", "1":
            return m.Look()
        case "turn" | "bonus_swap", "2":
            return m.SwapWithAnyone()
        case "turn", "3":
            return Prompt(f"{state.name(state.turn)} calls: enter the claim on a phone", form="claim")
        case "vote", "1" | "2" | "3":
            return m.Punish.model_validate({"with": m.PUNISHMENTS[int(digit) - 1]})
        case "accusing", _:
            return m.Accuse(player=state.ledger.numbered(int(digit)).name)
        case "claim", _:
            return m.Contest(player=state.ledger.numbered(int(digit)).name)
    return None
