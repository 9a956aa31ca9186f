"""What people say for each move of Twelve Coins, and the remarks that only sound like one."""

from itertools import product

from companion.games.core.phrases import LARGEST_NUMBER, Odds, Phrase, Vocabulary, remarks, spellings, ways

_CLAIMS = ("I call {}", "I claim {}", "I call {} coins", "I claim {} coins", "I have {} coins")


def _claim(coins: int) -> Phrase:
    said = tuple(form.format(number) for form, number in product(_CLAIMS, spellings(coins)))
    return Phrase({"do": "claim", "coins": coins}, said, embellished=True)


def _cry(do: str, listed: str) -> Phrase:
    return Phrase({"do": do}, ways(listed), Odds.RARE_WORD, embellished=True, urgent=True)


PHRASES = Vocabulary(
    phrases=(
        *remarks(ways("probably | strawberry | Robert | rubbery | I confess | I protest | context")),
        *map(_claim, range(1, LARGEST_NUMBER + 1)),
        Phrase({"do": "look"}, ways("I look | I'll look | I'm looking | I look in my cup")),
        Phrase({"do": "swap"}, ways("I swap | I'll swap | I'm swapping"), Odds.TAVERN_WORD),
        Phrase(
            {"do": "tip"}, ways("I show my cup | I'll show my cup | I'm showing my cup"), Odds.TAVERN_WORD
        ),
        Phrase({"do": "rob"}, ways("robbery | a robbery | I rob | I'll rob | I'm robbing"), Odds.TAVERN_WORD),
        Phrase({"do": "contest"}, ways("I contest | I contest that | I'll contest"), Odds.TAVERN_WORD),
        _cry("thief", "thief | thief thief | stop thief | you thief"),
        _cry("peeker", "peeker | peaker | peeker peeker | you peeked | you're peeking"),
        Phrase(
            {"do": "dismiss"}, ways("false cry | a false cry | false alarm"), Odds.TAVERN_WORD, costly=True
        ),
        Phrase({"do": "punish", "with": "blindfold"}, ways("blindfold | the blindfold"), Odds.RARE_WORD),
        Phrase(
            {"do": "punish", "with": "off_hand"}, ways("off hand | offhand | the off hand"), Odds.RARE_WORD
        ),
        Phrase({"do": "punish", "with": "glass_cup"}, ways("glass cup | the glass cup"), Odds.RARE_WORD),
        Phrase(
            {"do": "nobody"},
            ways("nobody | no one | nobody else | nobody contests | that's all | only pretending"),
            costly=True,
            follows_up=True,
        ),
        Phrase({"do": "court"}, ways("the court | from the court"), Odds.TAVERN_WORD, follows_up=True),
    )
)
