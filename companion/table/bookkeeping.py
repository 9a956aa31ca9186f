"""The requests that change the store outside a game: payments, settings, the date, nights and restores."""

from dataclasses import dataclass

from companion.games.core.errors import require
from companion.store import backup
from companion.table.parts import Request, WriterParts


@dataclass(frozen=True)
class Pay(Request[None]):
    """Books a payment on the tab."""

    payer: str
    payee: str
    unit: str
    amount: int
    who: str

    def carry_out(self, table: WriterParts) -> None:
        store, date = table.engine.store, table.engine.calendar.date()
        with store.db.transaction():
            store.tallies.pay(self.payer, self.payee, self.unit, self.amount, who=self.who, date=date)
        table.redraw = True


@dataclass(frozen=True)
class Unpay(Request[None]):
    """Takes a payment off the tab."""

    payment: int

    def carry_out(self, table: WriterParts) -> None:
        with table.engine.store.db.transaction():
            table.engine.store.tallies.unpay(self.payment)
        table.redraw = True


@dataclass(frozen=True)
class ChangeSetting(Request[None]):
    """Stores a value that JSON can hold."""

    key: str
    value: object

    def carry_out(self, table: WriterParts) -> None:
        table.engine.store.db.save_setting(self.key, self.value)
        table.redraw = True


@dataclass(frozen=True)
class TellTime(Request[None]):
    """The time by the host's phone, which dates a night that began without one."""

    now: float
    minutes_east: int

    def carry_out(self, table: WriterParts) -> None:
        table.engine.calendar.tell(self.now, self.minutes_east)
        table.engine.history.nights.learn_date()


@dataclass(frozen=True)
class DeleteNight(Request[None]):
    """Deletes a night that is over."""

    night: int

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        require(engine.store.night(self.night), "That night is already gone.")
        in_use = engine.state and engine.history.last and engine.history.last.row.night == self.night
        require(not in_use, "A game of that night is still on the table: end it first.")
        engine.store.delete_night(self.night)
        engine.reload()


@dataclass(frozen=True)
class Restore(Request[None]):
    """Replaces the nights with those of a backup that is already unpacked and checked."""

    checked: backup.Backup

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        require(
            not (engine.state and engine.state.in_play),
            "A round is in play: finish it or end the game first.",
        )
        backup.restore(engine.store, self.checked)
        engine.reload()
