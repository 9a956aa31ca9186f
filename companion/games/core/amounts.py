"""Units of a wager, which are free text: when two are the same, and how one reads after an amount."""

import re
from functools import lru_cache

from companion.games.core.names import name_key

_DRINKS = ("ale", "beer", "bottle", "drink", "mug", "pint", "round", "shot", "tankard")
_MONEY = ("cent", "chip", "coin", "crown", "dollar", "euro", "florin", "point", "pound", "shilling", "token")
_PLURALS = {word: f"{word}s" for word in (*_DRINKS, *_MONEY)} | {"glass": "glasses", "penny": "pennies"}
_SINGULARS = {plural: word for word, plural in _PLURALS.items()}
# Applied in turn, these bring a singular and its plural to one stem, which need not be a word.
_ENDINGS = (
    (r"^pence$", "penny"),
    (r"(?<=..)(?<!s)s$", ""),  # drinks, but not glass
    (r"(?:(?<=[sxzo])|(?<=[cs]h)|(?<=..i))e$", ""),  # glasses, boxes, potatoes, peaches, pennies
    (r"(?<=..)(?<!s)s$", ""),  # bonuses and bonus
    (r"(?<=..)y$", "i"),  # penny
    (r"(?<=loa|hal|lea|kni)(?:ve|fe)$", "f"),  # loaves, halves, leaves, knives
)


@lru_cache(maxsize=256)
def unit_key(unit: str) -> str:
    """What the spellings of one unit have in common: as for names, and singular or plural does not count.

    It knows English plurals, also before "of". It sees no spaces, and so never parts what `name_key` joins.
    """
    key = name_key(unit)
    bare = re.sub(r"\(e?s\)|'(?=s$)|\.$", "", key) or key
    return "of".join(map(_stem, bare.split("of")))


def _stem(word: str) -> str:
    for ending, stem in _ENDINGS:
        word = re.sub(ending, stem, word)
    return word


def unit_for(amount: int, unit: str) -> str:
    """The unit as it reads after this amount: "drinks" after 6 and "drink" after 1, but always "gold".

    Only the usual countable words are inflected, also in "gold coins" and "pints of ale".
    """
    before, word, after = re.findall(r"(?is)^(.*?)(\S*)( of .*|)$", unit)[0]
    inflected = (_SINGULARS if abs(amount) == 1 else _PLURALS).get(word.lower())
    if inflected is None:
        return unit
    return f"{before}{inflected.upper() if word.isupper() else word[0] + inflected[1:]}{after}"


def counted(amount: int, unit: str) -> str:
    """The amount with its unit, such as "6 drinks"."""
    return f"{amount} {unit_for(amount, unit)}"
