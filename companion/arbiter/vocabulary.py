"""The words that are told apart at one moment: the running game's, the table's own, and any answers."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.arbiter.words import EXPLAIN, ROLL_CALL, UNDO, WHOSE_TURN
from companion.games.catalogue import GAMES
from companion.games.core.phrases import Meaning, Odds, Phrase, Vocabulary, remarks, spellings, ways


def _own(meaning: Meaning, listed: str, odds: Odds = Odds.USUAL, questioning: bool = False) -> Phrase:
    return Phrase(meaning, ways(listed), odds, questioning=questioning, follows_up=True)


_YES, _NO = "yes | yeah | yep | aye | that's right | correct", "no | nope | nay | that's wrong"
_NUMBERS = ways("{} | {} coins | no {} | it's {}")
_NAMES = ways("{} | it was {} | no {} | {} did | {} does | {} contests")
_TABLE = Vocabulary(
    phrases=(
        *remarks(ways("and you | I do | can do | I know | you know | oh | go | so")),
        _own(UNDO, "undo | undo that | un do | take that back", Odds.TAVERN_WORD),
        _own(ROLL_CALL, "roll call | role call | rollcall", Odds.TAVERN_WORD),
        _own(
            WHOSE_TURN, "whose turn is it | whose turn | whose go is it | who's turn is it", questioning=True
        ),
        _own(EXPLAIN, "how do we play | how do you play | what are the rules", questioning=True),
    ),
    before=ways("uh | um | right | right then | all right | alright | okay | let's say"),
    after=ways("you dog | you fool | my friend | mate | lads | beat that | take that | your turn | your go"),
)


def vocabulary_of(game: str | None, listening: Sequence[Meaning] = ()) -> Vocabulary:
    """`listening` is what counts now. Moves that do not are still told apart, lest they pass for others."""
    moves = GAMES[game].phrases if game else Vocabulary()
    answers = [each for each in listening if each["do"] == "answer"]
    return _TABLE + moves + Vocabulary(tuple(_answers(moves, answers)))


def _answers(moves: Vocabulary, answers: Sequence[Meaning]) -> Iterator[Phrase]:
    """While the box asks for a score, the words of a call are the answer."""
    for answer in answers:
        if "yes" in answer:
            yield Phrase(answer, ways(_YES if answer["yes"] else _NO), costly=True)
        elif "said" in answer:
            calls = (each for each in moves.phrases if (each.meaning or {}).get("said") == answer["said"])
            yield from (replace(call, meaning=answer, embellished=False) for call in calls)
        elif "number" in answer:
            numbers = spellings(answer["number"])
            yield Phrase(answer, tuple(form.format(number) for form in _NUMBERS for number in numbers))
        elif "player" in answer and (name := _in_latin_letters(answer["player"])):
            yield Phrase(answer, tuple(form.format(name) for form in _NAMES), Odds.RARE_WORD)


def _in_latin_letters(name: str) -> str:
    """As a model of English would write it: "Zoe" for "Zoë", and nothing for a name in another script."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().strip()
