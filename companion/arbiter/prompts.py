"""What the box is asking just now, worked out afresh from the facts and what is pending."""

from contextlib import suppress

from companion.arbiter.facts import Facts
from companion.arbiter.pending import Pending
from companion.games.catalogue import GAMES
from companion.games.core.errors import Refused
from companion.games.core.keys import Doubt, Hints, Keys, Prompt
from companion.games.core.waits import Timer
from companion.games.messages import Command

IDLE = Prompt("Hold 2-6: dice for 2-6", detail="Hold Robbery: coins. Hold Out: the rules")


def prompt(facts: Facts, pending: Pending) -> Prompt:
    if pending.code:
        return Prompt("Key the phone's code", big="".join(pending.code.keys))
    if pending.offer:
        return pending.offer.prompt
    if pending.roll_call:
        name = facts.names[pending.roll_call[0]]
        spoken = f"{name}, show your dice."
        return Prompt("Out skips, Undo ends", name, detail="Show your dice", spoken=spoken, no="out")
    if facts.state is None:
        return IDLE if facts.has_digits else Prompt("Start a game on a phone")
    if timer := paused(facts, pending):
        return Prompt("Out ends it", "PAUSED", detail=f"{timer.start_button.title()} runs it again")
    return game_prompt(facts, pending)


def game_prompt(facts: Facts, pending: Pending) -> Prompt:
    """What the running game asks for after the keys so far. A change of seats may have voided them."""
    if pending.keyed:
        with suppress(Refused):
            if isinstance(asked := meaning(facts, pending, pending.keyed.keys), Prompt):
                return asked
    standing = meaning(facts, pending, ())
    assert isinstance(standing, Prompt)
    return standing


def meaning(facts: Facts, pending: Pending, keys: Keys) -> Command | Prompt:
    """What the running game makes of these keys. Raises Refused."""
    assert facts.state
    return GAMES[facts.state.game].keys(facts.state, keys, hints(facts, pending))


def hints(facts: Facts, pending: Pending) -> Hints:
    """A reading that is held for a question gives away its place, but not its values."""
    look, keyed = pending.look, pending.keyed
    if look is None:
        return Hints(has_digits=facts.has_digits)
    seen = look.proof.seen
    place = keyed.place if keyed and len(keyed.keys) > 1 else facts.player(seen.person if seen else None)
    doubt = Doubt(look.doubted, look.signs) if look.doubted else None
    return Hints(look.guess, place, facts.has_digits, look.kind in facts.sensors, doubt)


def paused(facts: Facts, pending: Pending) -> Timer | None:
    """The timer that a restart or an undo has stopped."""
    return facts.wait if isinstance(facts.wait, Timer) and not pending.countdown else None
