"""The ways in which a command fails. Each carries one sentence for the people at the table."""

from collections.abc import Sequence


class Malformed(ValueError):
    """It is no command at all, whatever the state of the game."""


class BadField(Malformed):
    """One field is at fault. A form puts its own label for `field` before the `cause`."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f'"{field}" {cause}.' if field else f"That {cause}.")
        self.field, self.cause = field, cause


class Refused(Exception):
    """It is a command, but not one that is allowed now."""


class NeedsYes(Refused):
    """A phone may not do this alone: a scorekeeper must agree to `what`, or any one of the players `of`.

    With `unless_phoneless`, nobody need agree if none of those players has a phone.
    """

    def __init__(self, what: str, of: Sequence[str] = (), unless_phoneless: bool = False) -> None:
        self.what, self.of, self.unless_phoneless = what, tuple(of), unless_phoneless
        others = "another player or " if len(of) > 1 else f"{of[0]} or " if of else ""
        self.awaited = f"{others}a scorekeeper"
        super().__init__(f"That needs a yes from {self.awaited}.")


def require(allowed: object, why_not: str) -> None:
    """Raises Refused unless `allowed` is true."""
    if not allowed:
        raise Refused(why_not)
