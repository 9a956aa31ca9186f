"""What the buttons do outside a game's moves: starting or explaining a game, and letting a phone in."""

from companion.access.entrance import CODE_LENGTH
from companion.arbiter.effects import Admit, Explain, NewGame
from companion.arbiter.facts import Facts
from companion.arbiter.pending import Keyed, Offer
from companion.arbiter.step import Step
from companion.cues import DIGITS, Sound
from companion.games.catalogue import FIRST_GAME, GAMES
from companion.games.core.errors import require
from companion.games.core.keys import ACCEPT, Prompt
from companion.games.messages import Command, Join, Start, Wager


def game_started_by(button: str) -> NewGame | None:
    """What a hold of this button starts between rounds: its own game, or one for that many players."""
    if button in DIGITS:
        return NewGame(FIRST_GAME, int(button))
    return next((NewGame(game.name) for game in GAMES.values() if game.start_button == button), None)


def propose(step: Step, new: NewGame) -> None:
    """A game that is still on the table is replaced only on a second press: Undo cannot bring it back."""
    facts, title = step.facts, GAMES[new.game].title
    players = new.players or (len(facts.moves[-1].after.ledger.present) if facts.moves else 0)
    step.pending.keyed = step.pending.code = step.pending.offer = None
    if players and facts.state is None:
        step.effects.append(new)
        return
    prompt = Prompt("Key 2 to 6", "Players?", detail=title, spoken=f"{title}. How many players?")
    if players:
        detail, spoken = f"{title} for {players}", f"A new game of {title}? Dishonesty starts it."
        prompt = Prompt("Dishonesty starts it", "New game?", detail=detail, spoken=spoken, yes=ACCEPT)
    step.pending.offer = Offer(prompt, new, facts.now)
    step.ask()


def may_seat_a_character(step: Step, button: str) -> bool:
    """Whether a tap of this button offers one: between rounds, or to someone alone with no game."""
    facts, is_free = step.facts, not (step.facts.in_play or step.pending.keyed)
    game = GAMES[facts.state.game if facts.state else FIRST_GAME]
    return button == DIGITS[0] and is_free and game.seats_characters and bool(facts.characters)


def offer_a_character(step: Step) -> None:
    """Each tap offers the next of those who have no seat."""
    facts, offer = step.facts, step.pending.offer
    seated = {facts.state.name(player) for player in facts.state.ledger.present} if facts.state else set()
    kinds = [kind for kind, name in facts.characters.items() if name not in seated]
    require(kinds, "Every character has a seat.")
    offered = offer.then.seats() if offer and isinstance(offer.then, Command) else []
    kind = kinds[(sum(kinds.index(each) + 1 for each in offered if each in kinds)) % len(kinds)]
    name, wager = facts.characters[kind], Wager(amount=GAMES[FIRST_GAME].usual_wager, unit="gold")
    alone = Start(game=FIRST_GAME, players=["Seat 1", name], characters={name: kind}, wager=wager)
    spoken = f"Deal {name} in? Dishonesty, or one for another."
    prompt = Prompt("Dishonesty, or 1: next", f"{name}?", detail="Deal in", spoken=spoken, yes=ACCEPT)
    step.pending.offer = Offer(prompt, Join(player=name, character=kind) if facts.state else alone, facts.now)
    step.ask()


def answer(step: Step, prompt: Prompt, new: NewGame, button: str) -> None:
    """Takes a press while a new game is on offer. Any button that is no answer drops it."""
    step.pending.offer = None
    if button == prompt.yes:
        step.effects.append(new)
    elif not prompt.yes and button in DIGITS:
        propose(step, NewGame(new.game, int(button)))
    else:
        step.say(Sound.KEY, "No new game.")


def explain(step: Step) -> None:
    """Has the running game explained or, with none, each game in turn."""
    if step.facts.state:
        step.effects.append(Explain(step.facts.state.game))
        return
    games, count = list(GAMES.values()), step.pending.explained
    game, following = games[count % len(games)], games[(count + 1) % len(games)]
    key = "the number of players" if game.name == FIRST_GAME else game.start_button.title()
    step.effects.append(Explain(game.name, f"To start, hold {key}. For {following.title}, hold Out again."))
    step.pending.explained += 1


def begins_a_code(facts: Facts, button: str) -> bool:
    """On a kit with no digits, Dishonesty stands for the whole code."""
    if facts.has_digits:
        return any(code[0] == button for code in facts.codes)
    return button == ACCEPT and bool(facts.codes)


def is_part_of_a_code(step: Step, button: str) -> bool:
    """In mid-round a code begins with a hold, so that a stranger's asking cannot swallow calls."""
    facts = step.facts
    is_awaited = step.pending.code or (facts.codes and not facts.in_play and not step.pending.keyed)
    return bool(is_awaited) and (button in DIGITS if facts.has_digits else button == ACCEPT)


def key_a_code(step: Step, button: str) -> None:
    facts, pending = step.facts, step.pending
    keys = (*(pending.code.keys if pending.code else ()), button)
    pending.code = None
    if not facts.has_digits:
        require(
            len(facts.codes) == 1, "A press lets a phone in when exactly one is asking: wait two minutes."
        )
        step.effects.append(Admit(facts.codes[0]))
    elif len(keys) == CODE_LENGTH:
        step.effects.append(Admit("".join(keys)))
    else:
        pending.code = Keyed(keys, step.input.at)
        step.sound(Sound.KEY)
