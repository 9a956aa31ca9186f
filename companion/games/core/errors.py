"""The two ways in which a command fails. Each carries one sentence for the people at the table."""


class Malformed(ValueError):
    """It is no command at all, whatever the state of the game."""


class Refused(Exception):
    """It is a command, but not one that is allowed now."""


def require(allowed: object, why_not: str) -> None:
    if not allowed:
        raise Refused(why_not)
