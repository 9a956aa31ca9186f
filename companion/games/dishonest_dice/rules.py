"""The rules of Dishonest Dice, with their rulings."""

from companion.games.core import seating
from companion.games.core.errors import Refused, require
from companion.games.core.events import Left, WagerSet, WentOut, Won
from companion.games.core.ledger import FEWEST_PLAYERS, Ledger
from companion.games.core.protocol import Events, Rule, dispatch, following
from companion.games.core.waits import Observe
from companion.games.dishonest_dice.characters import require_none_is_spoken_for
from companion.games.dishonest_dice.messages import (
    Call,
    Challenge,
    Correct,
    Fold,
    Foul,
    HouseRules,
    Miscall,
    NextRound,
    Play,
    Reveal,
)
from companion.games.dishonest_dice.missed_calls import is_doubtful
from companion.games.dishonest_dice.scores import Score
from companion.games.dishonest_dice.state import (
    Accused,
    Called,
    CallMended,
    Challenged,
    Cleared,
    LeftAfterVerdict,
    Opened,
    Overturned,
    Remarked,
    Reshake,
    Round,
    Threw,
    Turned,
    TurnPassed,
    Verdict,
    is_correctable,
)
from companion.games.messages import Command, Join, Leave, Reorder, SetWager, Wager

SENSOR = "dice"
WAITING_FOR = {
    "calling": "the players are calling",
    "revealing": "the cup is up, and the dice must be read or keyed first",
    "over": "the round is over",
}


def begin(ledger: Ledger, rules: HouseRules) -> Events:
    return [Opened(1, ledger, rules, ledger.playing[0])]


def decide(state: Round, command: Command) -> Events:
    events = dispatch(MOVES, WAITING_FOR, state, command)
    if not isinstance(command, Play):
        require_none_is_spoken_for(state, events)
    return events


def awaiting(state: Round) -> Observe | None:
    if state.phase != "revealing" or state.standing is None:
        return None
    return Observe(
        SENSOR,
        then=lambda dice: Reveal(dice=list(dice)),
        player=state.standing.player,
        about=state.standing.score,
        unkeyed=state.just(Called) or state.rules.keying == "challenges_only",
        scored=True,
        doubts=lambda doubt: is_doubtful(state, doubt),
    )


def is_honest(called: Score, rolled: Score, rules: HouseRules) -> bool:
    return rolled == called or (rules.honest == "at_least" and rolled.beats(called))


def _call(state: Round, command: Call) -> Events:
    call = Called(state.actor(command.player), command.said)
    if state.standing:
        to_beat = state.standing.score
        require(call.score.beats(to_beat), f"{call.score} does not beat {to_beat}.")
    return [call, TurnPassed(state.ledger.after(call.player))]


def _challenge(state: Round, command: Challenge) -> Events:
    require((command.caller is None) == (command.said is None), "Name both the caller and the call.")
    events: Events = []
    if command.said and Called(state.actor(command.caller), command.said) != state.standing:
        events = _call(state, Call(said=command.said, player=command.caller))
        state = following(state, events)
    call = _standing(state, "There is no call to challenge yet.")
    events.append(Challenged(state.turn, call.player, call.said))
    if dice := state.cups.get(call.player):  # a character's, which the box shows at once
        return [*events, *_judged(following(state, events[-1:]), dice)]
    return events


def _reveal(state: Round, command: Reveal) -> Events:
    mended = _mended(state, command.caller, command.said)
    return [*mended, *_judged(following(state, mended), tuple(command.dice))]


def _mended(state: Round, name: str | None, said: str | None) -> Events:
    """Puts another caller or call in place of the challenged one, where either differs."""
    call = _standing(state, "No cup is up.")
    caller, said = state.ledger.still_in(name) if name else call.player, said or call.said
    if (caller, Score.of(said)) == (call.player, call.score):
        return []
    return [CallMended(caller, said, state.ledger.after(caller))]


def _judged(state: Round, dice: tuple[int, ...]) -> Events:
    call = _standing(state, "No cup is up.")
    honest = is_honest(call.score, Score.of(dice), state.rules)
    loser = state.turn if honest else call.player
    events: Events = [Verdict(call.player, state.turn, call.said, dice, honest), Cleared()]
    events.append(WentOut(loser, "doubted" if honest else "lied"))
    ledger = following(state, events).ledger
    if len(ledger.playing) == 1:
        return [*events, Won(ledger.playing[0])]
    if state.rules.reshake == "everyone" or honest:
        events.append(Reshake(None if state.rules.reshake == "everyone" else call.player))
    return [*events, TurnPassed(ledger.after(loser))]


def _correct(state: Round, command: Correct) -> Events:
    verdict = state.verdict
    if not (is_correctable(state) and verdict and state.before_verdict):
        raise Refused("The last move was no verdict: undo back to it first.")
    before, dice = Overturned().apply(state), tuple(command.dice or verdict.dice)
    mended = _mended(before, command.caller, command.said)
    if not mended and Score.of(dice) == Score.of(verdict.dice):
        raise Refused(f"{'Those dice are' if command.dice else 'That call is'} the verdict's own.")
    events: Events = [Overturned(), *mended, *_judged(following(before, mended), dice)]
    for player in state.leavers:
        events += [*_leaving(following(state, events), Left(player)), LeftAfterVerdict(player)]
    return events


def _fold(state: Round, command: Fold) -> Events:
    return _put_out(state, state.actor(command.player), "folded")


def _foul(state: Round, command: Foul) -> Events:
    player = state.ledger.still_in(command.player)
    if command.by is None:
        return _put_out(state, player, "fouled")
    by, name = state.ledger.still_in(command.by), state.name(player)
    require(state.is_character(player), f"Only the table can say whether {name} cheated.")
    require(not state.is_character(by), "Only a person can cry foul.")
    require(state.standing and state.standing.player == player, f"Too late: {name}'s call no longer stands.")
    out = _put_out(state, player, "fouled") if state.turned else _put_out(state, by, "accused")
    return [Accused(player, by, state.turned), *out]


def _play(state: Round, command: Play) -> Events:
    player, dice = state.ledger.still_in(command.player), tuple(command.dice)
    require(state.is_character(player), f"{command.player} is no character.")
    require(player == state.turn, f"It is {state.name(state.turn)}'s turn.")
    require(state.cups.get(player, dice) == dice, f"{command.player} has not shaken since the last move.")
    if command.move == "challenge":
        move = _challenge(state, Challenge())
    else:
        move = _fold(state, Fold()) if command.move == "fold" else _call(state, Call(said=command.move))
    if command.turned:
        require(
            command.move.isdigit() and len({*dice} & {*command.turned}), "Only one die turns, with a call."
        )
        move.append(Turned(player, tuple(command.turned)))
    return [Threw(player, dice), *move, Remarked(player, command.line, command.gesture)]


def _miscall(state: Round, _: Miscall) -> Events:
    too_late = "A miscall must be called out straight after the call."
    call = _standing(state, too_late)
    require(state.just(Called), too_late)
    require(call.said != str(call.score), f"{call.said} was said in its proper order.")
    return _put_out(state, call.player, "miscalled")


def _put_out(state: Round, player: int, why: str) -> Events:
    events: Events = [WentOut(player, why)]
    ledger = following(state, events).ledger
    if len(ledger.playing) == 1:
        return [*events, Cleared(), Won(ledger.playing[0])]
    if state.standing and state.standing.player == player:
        return [*events, Cleared(), TurnPassed(state.turn)]  # no earlier call returns
    return [*events, TurnPassed(ledger.after(player))] if state.turn == player else events


def _next_round(state: Round, _: NextRound) -> Events:
    ledger = state.ledger.dealt()
    require(len(ledger.playing) >= FEWEST_PLAYERS, f"A round needs {FEWEST_PLAYERS} players: seat another.")
    opener = ledger.after(state.opener)
    if state.rules.opener == "winner" and state.winner is not None:
        opener = state.winner if state.winner in ledger.playing else ledger.after(state.winner)
    return [Opened(state.round + 1, ledger, state.rules, opener)]


def _join(state: Round, command: Join) -> Events:
    return [seating.join(state.ledger, command)]


def _leave(state: Round, command: Leave) -> Events:
    left = seating.leave(state.ledger, command)
    return [*_leaving(state, left), *([LeftAfterVerdict(left.player)] if is_correctable(state) else [])]


def _leaving(state: Round, left: Left) -> Events:
    if left.player not in state.ledger.playing:
        return [left]
    return [
        left,
        *(_put_out(state, left.player, "left") if state.in_play else [WentOut(left.player, "left")]),
    ]


def _reorder(state: Round, command: Reorder) -> Events:
    reordered = seating.reorder(state.ledger, command)
    if not (state.standing and state.in_play):
        return [reordered]
    return [reordered, TurnPassed(reordered.apply(state).ledger.after(state.standing.player))]


def _set_wager(state: Round, command: SetWager) -> Events:
    on_tab = (
        (state.ledger.next_wager or state.ledger.wager).on_tab if command.on_tab is None else command.on_tab
    )
    return [WagerSet(Wager(amount=command.amount, unit=command.unit, on_tab=on_tab))]


def _standing(state: Round, why_not: str) -> Called:
    if state.standing is None:
        raise Refused(why_not)
    return state.standing


MOVES: dict[type[Command], Rule] = {
    Call: (_call, ["calling"]),
    Fold: (_fold, ["calling"]),
    Challenge: (_challenge, ["calling"]),
    Miscall: (_miscall, ["calling"]),
    Foul: (_foul, ["calling"]),
    Play: (_play, ["calling"]),
    Reveal: (_reveal, ["revealing"]),
    Correct: (_correct, ["calling", "over"]),
    NextRound: (_next_round, ["over"]),
    Reorder: (_reorder, ["calling", "over"]),
    Join: (_join, WAITING_FOR),
    Leave: (_leave, WAITING_FOR),
    SetWager: (_set_wager, WAITING_FOR),
}
