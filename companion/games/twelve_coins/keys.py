"""What the box's buttons mean in Twelve Coins. A whole game can be played on them.

Prompts are written for a display line of 24 letters.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.cues import DIGITS
from companion.games.core.errors import Refused, require
from companion.games.core.keys import ACCEPT, NO_HINTS, Hints, Keys, Prompt, spoken_player
from companion.games.messages import Command, End
from companion.games.twelve_coins import claim, cups, robbery
from companion.games.twelve_coins import messages as m
from companion.games.twelve_coins.questions import HOW_TO_STEP, KeyedAnswers, Unanswered
from companion.games.twelve_coins.state import Match

LOOK, SWAP, CALL, SHOW = DIGITS[:4]
BY_HAND = "by hand"  # is remembered in place of a Dishonesty that only put a count on offer
CONTESTS, DENIES, COURT = "contests", "denies", "court"  # keys that only a spoken word stands for
PhaseKeys = Callable[[Match, KeyedAnswers, Hints], Command]


def keys(state: Match, pressed: Keys, hints: Hints = NO_HINTS) -> Command | Prompt:
    if not (pressed or hints.has_digits or state.phase == "eyes_closed" or cups.next_cup(state) is not None):
        return Prompt("Play on, on a phone")
    try:
        return _PHASES[state.phase](state, KeyedAnswers(state.ledger, pressed), hints)
    except Unanswered as question:
        return replace(question.prompt, patient=state.phase != "turn")


def _turn(state: Match, answers: KeyedAnswers, _: Hints) -> Command:
    key = answers.key(Prompt("1 look 2 swap 3 call, Rob"))
    if key == "out":
        return _move_of_another(state, answers)
    if key == CALL:
        return _claim(state, answers, state.turn)
    if key == SHOW:
        offered = next(iter(cups.near_target(state)), state.turn)
        return m.Tip(player=state.name(answers.player(offered, "Who shows their cup?")))
    meanings = {LOOK: m.Look(), SWAP: m.SwapWithAnyone(), "robbery": m.Rob(), ACCEPT: m.Thief()}
    return _one_of(meanings, key, "1 looks, 2 swaps, 3 calls and 4 shows a cup")


def _move_of_another(state: Match, answers: KeyedAnswers) -> Command:
    """Turns went unkeyed. Robbery in place of a seat still starts one, so that a stray Out costs nothing."""
    if answers.takes("robbery"):
        return m.Rob()
    player = answers.player(state.ledger.after(state.turn), "Whose move?")
    name = state.name(player)
    key = answers.key(Prompt("3 call, or Robbery", big=name, detail="Which move?", spoken=f"{name}."))
    if key == CALL:
        return _claim(state, answers, player)
    return _one_of({"robbery": m.Rob(player=name)}, key, f"3 calls for {name}, and Robbery robs")


def _claim(state: Match, answers: KeyedAnswers, caller: int) -> Command:
    while answers.leaves_for("out"):
        caller = answers.player(state.ledger.after(caller), "Who calls?")
    name = state.name(caller)

    def ask(coins: int) -> Prompt:
        spoken = f"{name} calls {coins}?"
        return Prompt(HOW_TO_STEP, f"{coins}?", form="claim", detail=f"{name} calls?", spoken=spoken)

    return m.Claim(player=name, coins=answers.number(state.last_known(caller), 1, state.target - 1, ask))


def _contest(state: Match, answers: KeyedAnswers, _: Hints) -> Command:
    doubters = len(claim.showing(state)) - 1
    prompt = Prompt("Key seats, then Out", no="out" if doubters else DENIES)
    while answers.upcoming in (CONTESTS, DENIES):  # a "No!" may be disbelief, and must not pay the claim
        if answers.key(prompt) == CONTESTS:
            prompt = replace(prompt, spoken="Who was that?", yes="", no="")
        else:
            prompt = replace(prompt, spoken="Nobody contests?", yes="out", no=CONTESTS)
    if answers.takes("out"):
        return m.CloseClaim()
    detail = f"{f'Contested by {doubters}.' if doubters else 'Who contests?'} {_past_six(state)}"
    return m.Contest(player=_seat(state, answers, replace(prompt, detail=detail)))


def _count(state: Match, answers: KeyedAnswers, hints: Hints) -> Command:
    player = cups.next_cup(state)
    assert player is not None
    name = state.name(player)
    if state.phase == "showing" and answers.ends_with("out"):
        return m.Skip()

    def ask(coins: int) -> Prompt:
        return Prompt(HOW_TO_STEP, f"{coins}?", detail=f"In {name}'s cup?", spoken=f"{name}, {coins}?")

    offered = hints.guess[0] if hints.guess else state.last_known(player)
    if len(hints.guess) > 1 and answers.upcoming in (None, ACCEPT):
        answers.key(_ask_for_all(state, hints.guess))
        return cups.counted_as(state, hints.guess)
    if hints.has_sensor and not hints.guess:  # an impatient press must not accept a count that nobody made
        if answers.upcoming is None:
            raise Unanswered(
                Prompt("Or Dishonesty: by hand", big=name, detail="Tip out your cup", wants=("number",))
            )
        if answers.upcoming == ACCEPT:
            raise Unanswered(replace(ask(offered), keys=(BY_HAND,)))
    answers.takes(BY_HAND)
    return m.CountCup(player=name, coins=answers.number(offered, 0, max(offered, state.coins_in_play), ask))


def _ask_for_all(state: Match, counts: tuple[int, ...]) -> Prompt:
    each = (f"{state.name(cup)}, {coins}" for cup, coins in zip(cups.uncounted(state), counts, strict=False))
    big, spoken = " ".join(map(str, counts)) + "?", "; ".join(each) + "?"
    return Prompt("Dishonesty: all are right", big, detail="1-6: one by one", spoken=spoken, yes=ACCEPT)


def _cry(_: Match, answers: KeyedAnswers, __: Hints) -> Command:
    key = answers.key(Prompt("Robbery: peeker!", detail="Dishonesty: thief!"))
    return _one_of(
        {ACCEPT: m.Thief(), "robbery": m.Peeker()}, key, "Dishonesty is Thief, and Robbery is Peeker"
    )


def _caught(state: Match, answers: KeyedAnswers, _: Hints) -> Command:
    """The catcher is keyed even if a phone has named them, so that the keys always mean the same."""
    if mended := _mended_cry(state, answers):
        return mended
    catcher = _witness(state, answers, "Who cried? Key the seat")
    stolen: dict[str, int] = {}
    court = 0
    while not answers.takes("out"):
        if answers.takes("robbery") or answers.takes(COURT):
            require(state.court, "The court has been paid nothing yet.")
            court = _loot(answers, "the court", court, state.court)
            continue
        victim = _seat(state, answers, _ask_for_victim(state, court + sum(stolen.values())))
        require(victim != state.name(state.mover), f"{victim} is the robber, and no victim.")
        stolen[victim] = _loot(answers, victim, stolen.get(victim, 0), state.coins_in_play)
    return m.Settle(by=state.name(catcher), stolen=stolen, court=court)


def _ask_for_victim(state: Match, loot: int) -> Prompt:
    words = "Seat, Robbery for court" if state.court else "Key the victim's seat"
    if loot:
        return Prompt(
            words,
            f"Loot {loot}",
            detail=f"Out: that is all. {_past_six(state)}",
            spoken="Anyone else?",
            no="out",
        )
    return Prompt(
        words, "Robbed who?", detail=f"Out: only pretending. {_past_six(state)}", spoken="Who was robbed?"
    )


def _loot(answers: KeyedAnswers, victim: str, so_far: int, most: int) -> int:
    def ask(coins: int) -> Prompt:
        return Prompt(HOW_TO_STEP, f"{coins}?", detail=f"From {victim}?", spoken=f"How many from {victim}?")

    return answers.number(so_far, 0, most, ask)


def _accusing(state: Match, answers: KeyedAnswers, _: Hints) -> Command:
    if mended := _mended_cry(state, answers):
        return mended
    return m.Accuse(player=state.name(_witness(state, answers, "Who peeked? Key the seat")))


def _mended_cry(state: Match, answers: KeyedAnswers) -> Command | None:
    """Straight after a cry, Out dismisses it and Robbery names another robber."""
    if answers.takes("out"):
        return m.Dismiss()
    if answers.takes("robbery"):
        robber = answers.player(state.ledger.after(state.mover), "Who robbed?")
        return m.NameRobber(player=state.name(robber))
    return None


def _witness(state: Match, answers: KeyedAnswers, words: str) -> int:
    name = _seat(
        state, answers, Prompt(words, detail=f"Out: false cry. {_past_six(state) or 'Robbery: wrong robber'}")
    )
    require(name != state.name(state.mover), f"{name} is the robber. If not, press Robbery.")
    return robbery.witness(state, name)


def _vote(state: Match, answers: KeyedAnswers, _: Hints) -> Command:
    key = answers.key(Prompt("2 off hand, 3 glass cup", detail="Hands up! 1 blindfold"))
    meanings: dict[str, Command] = {"out": m.Dismiss()}
    for digit, punishment in zip(DIGITS, m.PUNISHMENTS, strict=False):
        meanings[digit] = m.Punish.model_validate({"with": punishment})
    return _one_of(meanings, key, "1 is the blindfold, 2 the off hand and 3 the glass cup")


def _bonus_swap(_: Match, answers: KeyedAnswers, __: Hints) -> Command:
    key = answers.key(Prompt("2 swap, Out no swap", yes=SWAP, no="out"))
    return _one_of({SWAP: m.SwapWithAnyone(), "out": m.Skip()}, key, "2 swaps, and Out plays on")


def _over(_: Match, answers: KeyedAnswers, __: Hints) -> Command:
    key = answers.key(Prompt("Hold Robbery: play again"))
    return _one_of({"out": End()}, key, "Hold Robbery to play again, or press Out to clear the table")


def _past_six(state: Match) -> str:
    return "Dishonesty: seat 7 up" if len(state.ledger.present) > len(DIGITS) else ""


def _seat(state: Match, answers: KeyedAnswers, prompt: Prompt) -> str:
    """A seat that the box has no guess at. A digit names it, and Dishonesty steps on from the seventh."""
    ledger = state.ledger
    if len(ledger.present) > len(DIGITS) and answers.takes(ACCEPT):
        return state.name(answers.player(ledger.present[len(DIGITS)], "Which seat?"))
    key = answers.key(replace(prompt, wants=("player",)))
    if (named := spoken_player(key)) is not None:
        return state.name(ledger.still_in(state.name(named)))
    require(key in DIGITS, f"That button does nothing now. {prompt.words}.")
    return state.name(ledger.still_in(ledger.numbered(int(key)).name))


def _one_of(meanings: Mapping[str, Command], key: str, how: str) -> Command:
    if key not in meanings:
        raise Refused(f"That button does nothing now. {how}.")
    return meanings[key]


_PHASES: dict[str, PhaseKeys] = {
    "turn": _turn,
    "claim": _contest,
    "revealing": _count,
    "showing": _count,
    "bonus_swap": _bonus_swap,
    "eyes_closed": _cry,
    "caught": _caught,
    "accusing": _accusing,
    "vote": _vote,
    "over": _over,
}
