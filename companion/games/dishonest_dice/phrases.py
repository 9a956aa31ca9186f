"""What people say for each move of Dishonest Dice, and the remarks that only sound like one."""

from itertools import product

from companion.games.core.phrases import Odds, Phrase, Vocabulary, in_words, remarks, spellings, ways

_FACES = range(1, 7)
_SAME_SOUND = {1: ("won",), 2: ("to", "too"), 4: ("for",)}
_NICKNAMES = {"11": ("snake eyes",), "66": ("boxcars", "box cars")}


def ways_to_call(first: int, second: int) -> tuple[str, ...]:
    """In the order spoken, which may be a miscall."""
    firsts, seconds = ((*spellings(face), *_SAME_SOUND.get(face, ())) for face in (first, second))
    found = [f"{one} {other}" for one, other in product(firsts, seconds)]
    found += [f"{one} and {a}{other}" for one, a, other in product(firsts[:2], ("", "a "), seconds[:2])]
    if first > 1:  # not "14", which is how a model writes "fourteen"
        found += [f"{first}{second}", *(f"{in_words(10 * first)} {other}" for other in seconds)]
    if first == second:
        plural = "sixes" if first == 6 else f"{in_words(first)}s"
        found += [f"double {face}" for face in (*seconds, plural)]
        found += [f"{a}pair of {faces}" for a, faces in product(("", "a "), (plural, f"{first}s"))]
        found += [f"two {plural}"]
    return (*found, "11", "eleven") if first == second == 1 else tuple(found)


def _other_numbers() -> tuple[Phrase, ...]:
    """Numbers, pairs of digits and odds that are no score."""
    scores = {way for each in _SCORES.values() for way in each}
    numbers = {n: "/".join(spellings(n)) for n in range(100) if str(n) not in scores}
    twins = [numbers.pop(n) for n in (*range(20), 20, 30, 40) if n in numbers]  # "four two" and "forty"
    pairs = [pair for pair in product(range(10), repeat=2) if not set(pair) <= set(_FACES)]
    return (
        *remarks(twins, Odds.TWIN),
        *remarks(numbers.values()),
        *remarks(f"{a} {b}/{in_words(a)} {in_words(b)}" for a, b in pairs),
        *remarks(f"{a} to 1/{in_words(a)} to one" for a in range(1, 6)),
        *remarks(ways("six to one | six to four"), Odds.TWIN),  # "sixty-one"
    )


_SCORES = {f"{first}{second}": ways_to_call(first, second) for first, second in product(_FACES, repeat=2)}
_MOVES = (
    *(Phrase({"do": "call", "said": said}, each, embellished=True) for said, each in _SCORES.items()),
    *(
        Phrase({"do": "call", "said": said}, each, Odds.RARE_WORD, embellished=True)
        for said, each in _NICKNAMES.items()
    ),
    *(
        Phrase({"do": "amend", "said": said}, tuple(f"no {way}" for way in each), follows_up=True)
        for said, each in _SCORES.items()
    ),
    Phrase(
        {"do": "challenge"},
        ways("dishonesty | dis honesty | this honesty | that's dishonesty"),
        Odds.RARE_WORD,
        embellished=True,
        urgent=True,
    ),
    Phrase(
        {"do": "challenge"},
        ways("liar | liars | liar liar | you liar | you're a liar | you lie | you lied | you're lying"),
        Odds.TAVERN_WORD,
        embellished=True,
    ),
    Phrase(
        {"do": "fold"}, ways("I fold | I'll fold | I'm folding | I folded"), Odds.TAVERN_WORD, costly=True
    ),
    Phrase({"do": "fold"}, ways("I'm out | I am out"), costly=True),
    Phrase(
        {"do": "miscall"},
        ways("miscall | mis call | miss call | that's a miscall"),
        Odds.RARE_WORD,
        follows_up=True,
    ),
    Phrase(
        {"do": "foul"}, ways("cheat | cheater | you cheat | he's cheating | she's cheating"), follows_up=True
    ),
    Phrase({"do": "next_round"}, ways("next round | new round"), Odds.TAVERN_WORD, follows_up=True),
)
_REMARKS = (
    *remarks(ways("for two/for 2/for to/for too | for free/four free | too sick/two sick/to sick")),
    *remarks(ways("want one | want two | want three | high five | before six | anyone | someone")),
    *remarks(ways("for one | one for | two for | want to | me too | you too | for me | for you"), Odds.TWIN),
    *remarks((f"{in_words(face)} more" for face in _FACES), Odds.TWIN),
    *remarks(ways("I hold | I'll hold | I call | I'll call | I called | I'm old | I'm cold | I told")),
    *remarks(ways("I'm not | I'm up | I'm about | I'm in | time out | I doubt it | I doubt")),
    *remarks(ways("fire | higher | lawyer | later | layer | lion | July | you buy | you try | goodbye")),
    *remarks(ways("honesty | honestly | dishonest | missed call | last call | next time")),
)

PHRASES = Vocabulary(
    phrases=(*_other_numbers(), *_MOVES, *_REMARKS),
    before=ways("a | I have | I have a | I've got | I've got a | I got | I got a | I call | I say | make it"),
)
