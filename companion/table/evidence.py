"""The picture that goes with a revealing move, and that move's line in the reader's score."""

from dataclasses import replace

from companion.arbiter.effects import Proof
from companion.games import sitting
from companion.games.core.protocol import Events
from companion.store.evidence import Seen, plain_name
from companion.store.log import Evidence
from companion.store.store import Store
from companion.table.history import History


def evidence_for(
    store: Store, history: History, proof: Proof, events: Events, challenge: int | None
) -> tuple[Evidence | None, Seen | None]:
    """Saves the picture for the next move, if that shows anything. Marks that people overruled are left off.

    `challenge` is the move that asked, if the answer is scored. An answer with no observation of its own,
    such as a correction, keeps the picture of the one before it.
    """
    values, by, observation = sitting.shown_by(events), proof.by, proof.seen
    if not values:
        return None, None
    if any(event.amends for event in events) and (last := history.last_shown) and last.row.evidence:
        by = last.row.evidence.by if _digits(last.shows) == _digits(values) else by
    seen = None if challenge is None else store.readings.of(challenge)
    if observation:
        picture = observation.evidence and store.pictures.save(
            history.seq + 1, observation.evidence, observation.plain
        )
        seen = Seen(_digits(observation.values), "", observation.sure, picture or None)
    if seen is None:
        return Evidence(by), None
    seen = replace(seen, settled=_digits(values))
    overruled = seen.picture and seen.faces != seen.settled
    return Evidence(by, plain_name(seen.picture) if seen.picture and overruled else seen.picture), seen


def _digits(values: tuple[int, ...]) -> str:
    return "".join(map(str, sorted(values, reverse=True)))
