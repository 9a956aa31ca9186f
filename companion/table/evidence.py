"""The picture that goes with a revealing move, and that move's line in the reader's score."""

from dataclasses import replace

from companion.store.evidence import Seen, plain_name
from companion.store.log import Evidence
from companion.store.store import Store
from companion.table.observations import Answer


def evidence_for(
    store: Store, seq: int, answer: Answer, challenge: int | None
) -> tuple[Evidence, Seen | None]:
    """Saves the picture for move `seq`. Marks that people overruled are left off it.

    `challenge` is the move that asked, if the answer is scored. An answer with no observation of its own,
    such as a correction, keeps the picture of the one before it.
    """
    seen = None if challenge is None else store.readings.of(challenge)
    if observation := answer.observation:
        picture = observation.evidence and store.pictures.save(seq, observation.evidence, observation.plain)
        seen = Seen(_digits(observation.values), "", observation.sure, picture or None)
    if seen is None:
        return Evidence(answer.by), None
    seen = replace(seen, settled=_digits(answer.values))
    overruled = seen.picture and seen.faces != seen.settled
    return Evidence(answer.by, plain_name(seen.picture) if seen.picture and overruled else seen.picture), seen


def _digits(values: tuple[int, ...]) -> str:
    return "".join(map(str, sorted(values, reverse=True)))
