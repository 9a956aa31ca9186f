"""The requests that let phones in, seat them, put them out, and let one agree to what another asks."""

from dataclasses import dataclass

from companion.access.phones import Phone
from companion.access.proposals import Proposal
from companion.access.roles import FOR_SCOREKEEPERS, require_may_sit
from companion.games.commands import CommandRequest
from companion.games.core.errors import NeedsYes, require
from companion.table.door import Door, change, request


@dataclass(frozen=True)
class Agreed:
    """The `phone` that got a yes: to its `command`, still to be played, or to the name that it now has."""

    phone: Phone
    command: CommandRequest | None = None


class Admissions(Door):
    """The part of `TableService` that changes the registry of phones."""

    @change
    def ask_in(self, address: str, name: str | None = None) -> str:
        """Returns the cookie of a phone that is now asking."""
        return self._entrance.ask(address, name)

    @request
    def invite(self) -> str:
        """Returns the secret for a QR code."""
        return self._entrance.invite()

    @change
    def enter(self, secret: str, cookie: str, address: str) -> str:
        """Lets a phone in by an invitation or the host's link. Returns its cookie."""
        return self._entrance.enter(secret, cookie, address)

    @request
    def is_held(self, name: str, but: Phone) -> bool:
        """Whether another phone plays under this name."""
        return self._is_held(name, but)

    @change
    def sit(self, phone: Phone, seat: str | None) -> Phone:
        """Gives the phone as it now is. Raises NeedsYes if it has had to ask."""
        phone = self._entrance.registry.current(phone.id)
        try:
            if seat:
                require_may_sit(phone, seat, self._is_held(seat, phone), self._engine.state)
        except NeedsYes as need:
            self._entrance.proposals.add(Proposal(phone.id, need, seat=seat))
            self._desk.redraw = True
            raise
        self._entrance.proposals.drop(phone.id)
        return self._entrance.registry.sit(phone, seat)

    @change
    def propose(self, proposal: Proposal) -> None:
        self._entrance.proposals.add(proposal)

    @change
    def answer(self, sender: Phone, ticket: str, yes: bool) -> Agreed | None:
        """Settles a card. On the phone that asked, any answer takes it back."""
        entrance = self._entrance
        if knocking := entrance.knocking(ticket):
            return self._answer_knock(sender, knocking, yes)
        proposal = entrance.proposals.find(ticket, self._engine.history.seq)
        if proposal.asker == sender.id:
            entrance.proposals.drop(sender.id)
            return None
        require(sender.acts_for_anyone or proposal.names(sender.seat), str(proposal.need))
        entrance.proposals.answer(proposal, yes, sender.label)
        return self._agreed(proposal) if yes else None

    @change
    def remove_phone(self, number: int) -> None:
        self._entrance.remove(number)

    @change
    def lock(self, locked: bool) -> None:
        self._entrance.lock(locked)

    @change
    def make_scorekeeper(self, number: int, scorekeeper: bool) -> None:
        self._entrance.registry.make_scorekeeper(number, scorekeeper)

    def _is_held(self, name: str, but: Phone) -> bool:
        return any(holder.id != but.id for holder in self._entrance.registry.holders(name))

    def _answer_knock(self, sender: Phone, knocking: str, yes: bool) -> Agreed | None:
        require(sender.acts_for_anyone, FOR_SCOREKEEPERS)
        if yes:
            return Agreed(self._entrance.let_asker_in(knocking, by_a_tap=True))
        self._entrance.turn_away(knocking)
        return None

    def _agreed(self, proposal: Proposal) -> Agreed:
        asker = self._entrance.registry.current(proposal.asker)
        if proposal.command is None:
            return Agreed(self._entrance.registry.sit(asker, proposal.seat))
        return Agreed(asker, CommandRequest(proposal.command, seq=proposal.seq))
