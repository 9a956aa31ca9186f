"""What synthetic voices are given to say: commands as people word them, and the talk around a table."""

import random
from itertools import product

FACES = dict(zip("123456", ("one", "two", "three", "four", "five", "six"), strict=True))
TENS = dict(zip("23456", ("twenty", "thirty", "forty", "fifty", "sixty"), strict=True))

# Short enough to reach the speech model, and many of them one sound away from a command.
REMARKS = (
    *("Five more.", "Me too.", "For me?", "I'm free.", "Six beers.", "Your turn.", "Go on then.", "No way!"),
    *("Honestly?", "That's honest.", "Dishonest man.", "It's cold.", "I told you.", "I called.", "Hold on."),
    *(
        "Ada folds.",
        "Don't fold.",
        "Seventy three.",
        "Five seven.",
        "Ninety two.",
        "Four oh two.",
        "Fifteen.",
    ),
    *(
        "Six.",
        "Three.",
        "Forty.",
        "One, two, three.",
        "Table four.",
        "Another one.",
        "Want two?",
        "Which one?",
    ),
    *("Double or nothing.", "A pair of shoes.", "I have no idea.", "Cheers!", "Yes.", "No.", "Plenty more."),
    *("Number five.", "After six.", "Two pints.", "Was it five three?", "He said forty two.", "Fix it."),
    *(
        "My round.",
        "Another round!",
        "Last call!",
        "Your call.",
        "Fourteen.",
        "Sixty.",
        "Six thirty.",
        "Ten four.",
    ),
)
SENTENCES = (
    "I'll get the next round if somebody carries the glasses.",
    "She had fifty three last time, and nobody believed her.",
    "We should have left at twenty five past six.",
    "Has anyone seen where the other die went?",
    "That is the worst bluff I have ever heard in my life.",
    "Two pints of bitter and a packet of crisps, please.",
    "My brother used to play this every Friday night.",
    "If I fold now, I still owe you for the last game.",
    "The last bus goes from outside the church, I think.",
    "You can't call that, it doesn't beat a double four.",
)


def wording(said: str, chance: random.Random) -> str:
    """One way of calling these two digits."""
    first, second = (FACES[digit] for digit in said)
    ways = [f"{first} {second}"] * 2
    if said[0] in TENS:
        ways += [f"{TENS[said[0]]}-{second}"] * 2
    if first == second:
        ways += [f"double {first}", f"a pair of {first}{'es' if first == 'six' else 's'}"] * 2
    lead_in = chance.choice(("", "", "", "", "I have ", "I've got "))
    return f"{lead_in}{chance.choice(ways)}{chance.choice('..!')}"


def lines(chance: random.Random) -> list[tuple[str, str | None]]:
    """One voice's words, each with what it means: two digits, another command's name, or None for talk."""
    calls = chance.sample(["".join(pair) for pair in product(FACES, repeat=2)], 16)
    return [
        *((wording(said, chance), said) for said in calls),
        *(
            ("Dishonesty!", "challenge"),
            ("Dishonesty.", "challenge"),
            ("I fold.", "fold"),
            ("I fold!", "fold"),
        ),
        *(("Next round.", "next_round"), ("Miscall!", "miscall")),
        *((talk, None) for talk in (*chance.sample(REMARKS, 14), *chance.sample(SENTENCES, 2))),
    ]
