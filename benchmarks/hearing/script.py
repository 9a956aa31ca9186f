"""What synthetic voices are given to say: commands as people word them, and the talk around a table."""

import random
from itertools import product
from pathlib import Path

DICE, COINS = "dishonest_dice", "twelve_coins"
FACES = dict(zip("123456", ("one", "two", "three", "four", "five", "six"), strict=True))
TENS = dict(zip("23456", ("twenty", "thirty", "forty", "fifty", "sixty"), strict=True))

# Many are one sound away from a command. Every other one, and the first nine, helped to choose the bars.
REMARKS = Path(__file__).with_name("remarks.txt").read_text().splitlines()[10::2]
DICE_MOVES = {
    "challenge": ("Dishonesty!", "Liar!", "You lie!"),
    "fold": ("I fold.", "I'm out."),
    "66": ("Boxcars!",),
    "61": ("Sixty-one, you dog!",),
    "54": ("By my beard, fifty-four!",),
    "amend 61": ("No, six-one.",),
    "miscall": ("Miscall!",),
    "next_round": ("Next round.",),
    "undo": ("Undo.",),
    "whose_turn": ("Whose turn is it?",),
    "roll_call": ("Roll call.",),
}
COIN_MOVES = {
    "rob": ("Robbery!",),
    "thief": ("Thief!",),
    "peeker": ("Peeker!",),
    "claim 23": ("I call twenty-three.",),
    "claim 16": ("I call sixteen.",),
    "contest": ("I contest!",),
    "nobody": ("Nobody.",),
    "punish blindfold": ("The blindfold!",),
    "punish glass_cup": ("Glass cup!",),
}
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


def lines(chance: random.Random) -> list[tuple[str, str | None, str]]:
    """One voice's words, each with what it means (None for talk) and the game in which it is said."""
    calls = chance.sample(["".join(pair) for pair in product(FACES, repeat=2)], 8)
    return [
        *((wording(said, chance), said, DICE) for said in calls),
        *((words, meaning, DICE) for meaning, each in DICE_MOVES.items() for words in each),
        *((words, meaning, COINS) for meaning, each in COIN_MOVES.items() for words in each),
        *((talk, None, DICE) for talk in (*chance.sample(REMARKS, 60), *chance.sample(SENTENCES, 3))),
    ]
