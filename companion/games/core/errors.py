"""The two ways in which a command fails. Each carries one sentence for the people at the table."""


class Malformed(ValueError):
    """It is no command at all, whatever the state of the game."""


class BadField(Malformed):
    """One field is at fault. A form puts its own label for `field` before the `cause`."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f'"{field}" {cause}.' if field else f"That {cause}.")
        self.field, self.cause = field, cause


class Refused(Exception):
    """It is a command, but not one that is allowed now."""


def require(allowed: object, why_not: str) -> None:
    """Raises Refused unless `allowed` is true."""
    if not allowed:
        raise Refused(why_not)
