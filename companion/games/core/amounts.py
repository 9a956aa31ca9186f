"""Amounts of a wager in words. A unit is free text, so only the usual countable ones are inflected."""

_DRINKS = ("ale", "beer", "bottle", "drink", "mug", "pint", "round", "shot", "tankard")
_MONEY = ("cent", "chip", "coin", "crown", "dollar", "euro", "florin", "point", "pound", "shilling", "token")
_PLURALS = {word: f"{word}s" for word in (*_DRINKS, *_MONEY)} | {"glass": "glasses", "penny": "pennies"}
_SINGULARS = {plural: word for word, plural in _PLURALS.items()}


def unit_for(amount: int, unit: str) -> str:
    """The unit as it reads after this amount: "drinks" after 6 and "drink" after 1, but always "gold"."""
    inflected = (_SINGULARS if abs(amount) == 1 else _PLURALS).get(unit.lower())
    if inflected is None:
        return unit
    return inflected.upper() if unit.isupper() else unit[0] + inflected[1:]


def counted(amount: int, unit: str) -> str:
    """The amount with its unit, such as "6 drinks"."""
    return f"{amount} {unit_for(amount, unit)}"
