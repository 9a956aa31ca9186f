"""The requests that let phones in, seat them, put them out, and let one agree to what another asks."""

from dataclasses import dataclass

from companion.access.phones import Phone
from companion.access.proposals import Proposal
from companion.access.roles import FOR_SCOREKEEPERS, require_may_sit
from companion.games.commands import CommandRequest
from companion.games.core.errors import NeedsYes, require
from companion.table.door import Door, request


@dataclass(frozen=True)
class Agreed:
    """The `phone` that got a yes: to its `command`, still to be played, or to the name that it now has."""

    phone: Phone
    command: CommandRequest | None = None


class Admissions(Door):
    """The part of `TableService` that changes the registry of phones."""

    @request
    def ask_in(self, address: str, name: str | None = None) -> str:
        """Returns the cookie of a phone that is now asking."""
        return self._phones.ask(address, name)

    @request
    def invite(self) -> str:
        """Returns the secret for a QR code."""
        return self._phones.invite()

    @request
    def enter(self, secret: str, cookie: str, address: str) -> str:
        """Lets a phone in by an invitation or the host's link. Returns its cookie."""
        return self._phones.enter(secret, cookie, address)

    @request
    def is_held(self, name: str, but: Phone) -> bool:
        """Whether another phone plays under this name."""
        return self._is_held(name, but)

    @request
    def sit(self, phone: Phone, seat: str | None) -> Phone:
        """Gives the phone as it now is. Raises NeedsYes if it has had to ask."""
        phone = self._phones.current(phone.id)
        try:
            if seat:
                require_may_sit(phone, seat, self._is_held(seat, phone), self._engine.state)
        except NeedsYes as need:
            self._propose(Proposal(phone.id, need, seat=seat))
            raise
        self._phones.proposals.drop(phone.id)
        return self._phones.sit(phone, seat)

    @request
    def propose(self, proposal: Proposal) -> None:
        self._propose(proposal)

    @request
    def answer(self, sender: Phone, ticket: str, yes: bool) -> Agreed | None:
        """Settles a card. On the phone that asked, any answer takes it back."""
        phones, self._redraw = self._phones, True
        if knocking := phones.knocking(ticket):
            return self._answer_knock(sender, knocking, yes)
        proposal = phones.proposals.find(ticket, self._engine.history.seq)
        if proposal.asker == sender.id:
            phones.proposals.drop(sender.id)
            return None
        require(sender.acts_for_anyone or proposal.names(sender.seat), str(proposal.need))
        phones.proposals.answer(proposal, yes, sender.label)
        return self._agreed(proposal) if yes else None

    @request
    def remove_phone(self, number: int) -> None:
        self._phones.remove(number)

    @request
    def lock(self, locked: bool) -> None:
        self._phones.lock(locked)

    @request
    def make_scorekeeper(self, number: int, scorekeeper: bool) -> None:
        self._phones.make_scorekeeper(number, scorekeeper)

    def _is_held(self, name: str, but: Phone) -> bool:
        return any(holder.id != but.id for holder in self._phones.holders(name))

    def _propose(self, proposal: Proposal) -> None:
        self._phones.proposals.add(proposal)
        self._redraw = True

    def _answer_knock(self, sender: Phone, knocking: str, yes: bool) -> Agreed | None:
        require(sender.acts_for_anyone, FOR_SCOREKEEPERS)
        if yes:
            return Agreed(self._phones.let_asker_in(knocking, by_a_tap=True))
        self._phones.turn_away(knocking)
        return None

    def _agreed(self, proposal: Proposal) -> Agreed:
        asker = self._phones.current(proposal.asker)
        if proposal.command is None:
            return Agreed(self._phones.sit(asker, proposal.seat))
        return Agreed(asker, CommandRequest(proposal.command, seq=proposal.seq))
