"""What people say for each spoken command of Dishonest Dice.

A phrase is written as a speech model might transcribe it. Case and punctuation do not count.
"""

from itertools import product

Phrases = tuple[tuple[dict[str, str], tuple[str, ...]], ...]

# Each face's name, and then the words that sound just like it.
_FACES = {
    "1": ("one", "won"),
    "2": ("two", "to", "too"),
    "3": ("three",),
    "4": ("four", "for"),
    "5": ("five",),
    "6": ("six",),
}
_TENS = {"2": "twenty", "3": "thirty", "4": "forty", "5": "fifty", "6": "sixty"}
_PLURALS = {"1": "ones", "2": "twos", "3": "threes", "4": "fours", "5": "fives", "6": "sixes"}
_LEAD_INS = (
    "",
    "a",
    "uh",
    "um",
    "I have",
    "I have a",
    "I've got",
    "I've got a",
    "I got",
    "I got a",
    "I call",
    "I say",
)

# The model has seldom read "I fold", and often writes one of these for it.
_LIKE_I_FOLD = ("I fault", "I fooled", "I foaled", "I fall", "I pull")


def _ways_to_call(first: str, second: str) -> tuple[str, ...]:
    firsts, seconds = (first, *_FACES[first]), (second, *_FACES[second])
    ways = [f"{one} {other}" for one, other in product(firsts, seconds)]
    ways += [f"{one} and {a}{other}" for one, a, other in product(firsts[:2], ("", "a "), seconds[:2])]
    if first in _TENS:  # not "14", which is how a model writes "fourteen"
        ways += [first + second, *(f"{_TENS[first]} {other}" for other in seconds)]
    if first == second:
        ways += [f"double {face}" for face in (*seconds, _PLURALS[first])]
        ways += [f"{a}pair of {faces}" for a, faces in product(("", "a "), (_PLURALS[first], f"{first}s"))]
        ways += [f"two {_PLURALS[first]}"]
    if first + second == "11":
        ways += ["11", "eleven", "snake eyes"]
    return tuple(f"{lead_in} {way}".strip() for lead_in, way in product(_LEAD_INS, ways))


# A turn's commands, each with the ways of saying it. A call keeps its spoken order, which may be a miscall.
MOVES: Phrases = (
    *(({"do": "call", "said": a + b}, _ways_to_call(a, b)) for a, b in product(_FACES, repeat=2)),
    (
        {"do": "challenge"},
        ("dishonesty", "dis honesty", "this honesty", "I call dishonesty", "that's dishonesty"),
    ),
    ({"do": "fold"}, ("I fold", "I'll fold", "I'm folding", "I folded", *_LIKE_I_FOLD)),
)
PHRASES: Phrases = (
    *MOVES,
    ({"do": "miscall"}, ("miscall", "mis call", "miss call", "miss cole", "that's a miscall")),
    ({"do": "next_round"}, ("next round", "new round")),
)
