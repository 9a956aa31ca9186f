"""What a phone has asked to do and may not do alone, while it waits for another's yes."""

import math
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from companion.cues import Clock
from companion.games.core.errors import NeedsYes, Refused, require
from companion.games.core.names import name_key

SEAT_SECONDS = 120


@dataclass(frozen=True)
class Card:
    """A question as one phone's page shows it. It is `urgent` if it is to open by itself.

    On the phone that asked, `outcome` says whose yes is awaited, or who said no.
    """

    ticket: str
    words: str
    urgent: bool = False
    outcome: str = ""


@dataclass(frozen=True)
class Proposal:
    """The wish of the phone `asker` to take a `seat`, or to send a `command` as the table stood at `seq`."""

    asker: str
    need: NeedsYes
    seat: str | None = None
    command: Mapping[str, Any] | None = None
    seq: int | None = None
    until: float = math.inf
    refused_on: str = ""
    ticket: str = field(default_factory=lambda: secrets.token_hex(8))

    def names(self, seat: str | None) -> bool:
        return seat is not None and name_key(seat) in map(name_key, self.need.of)


class Proposals:
    """At most one from each phone, in memory only. One for a move lapses with the next move.

    Only the table's writer changes it. It replaces its dictionary, so other threads read without a lock.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_asker: dict[str, Proposal] = {}

    def add(self, proposal: Proposal) -> None:
        if proposal.seat:
            proposal = replace(proposal, until=self._clock() + SEAT_SECONDS)
        self._by_asker = self._by_asker | {proposal.asker: proposal}

    def drop(self, asker: str) -> None:
        self._by_asker = {other: each for other, each in self._by_asker.items() if other != asker}

    def cards(self, phone: str, seat: str | None, keeps_score: bool, seq: int) -> list[Card]:
        cards = []
        for each in self._open(seq):
            if each.asker == phone:
                no = each.refused_on and f"The answer is no, on {each.refused_on}."
                cards.append(
                    Card(each.ticket, each.need.what, True, no or f"Waiting for {each.need.awaited}…")
                )
            elif not each.refused_on and (keeps_score or each.names(seat)):
                cards.append(Card(each.ticket, each.need.what, each.names(seat) or each.seq is not None))
        return cards

    def find(self, ticket: str, seq: int) -> Proposal:
        """Raises Refused if it has been settled or has lapsed."""
        for each in self._open(seq):
            if each.ticket == ticket:
                return each
        raise Refused("That is no longer being asked.")

    def answer(self, proposal: Proposal, yes: bool, label: str) -> None:
        """A refused one stays, so that its asker learns of it."""
        require(not proposal.refused_on, "Someone has already said no to that.")
        if yes:
            self.drop(proposal.asker)
        else:
            self.add(replace(proposal, refused_on=label))

    def _open(self, seq: int) -> list[Proposal]:
        now = self._clock()
        return [each for each in self._by_asker.values() if each.seq in (None, seq) and now < each.until]
