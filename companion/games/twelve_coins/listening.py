"""Which spoken moves count at this point of a game. Names and numbers come as answers to prompts."""

from companion.games.core.phrases import LARGEST_NUMBER
from companion.games.core.waits import Heard
from companion.games.twelve_coins import claim
from companion.games.twelve_coins.keys import CONTESTS, COURT, SHOW, SWAP
from companion.games.twelve_coins.state import Match

_PUNISHMENTS = {"blindfold": "The blindfold", "off_hand": "The off hand", "glass_cup": "The glass cup"}
_FALSE_CRY = Heard({"do": "dismiss"}, if_unsure="A false cry?")


def listens_for(state: Match, _: bool) -> list[Heard]:
    """The two cries are the arbiter's, which knows when they are in time."""
    match state.phase:
        case "turn":
            return _turn(state)
        case "claim":
            return [_contest(state), Heard({"do": "nobody"}, {"do": "close_claim"}, if_unsure="Nobody else?")]
        case "caught":
            nobody = Heard({"do": "nobody"}, keys=("out",), if_unsure="Nobody?")
            return [_FALSE_CRY, nobody, Heard({"do": "court"}, keys=(COURT,))]
        case "accusing":
            return [_FALSE_CRY]
        case "vote":  # people shout their wishes, so the box asks what the hands showed
            return [
                _FALSE_CRY,
                *(
                    Heard({"do": "punish", "with": punishment}, ask=f"{words}, by a show of hands?")
                    for punishment, words in _PUNISHMENTS.items()
                ),
            ]
        case "bonus_swap":
            return [Heard({"do": "swap"}, keys=(SWAP,))]
    return []


def _turn(state: Match) -> list[Heard]:
    name = state.name(state.turn)
    return [
        Heard({"do": "look"}),
        Heard({"do": "swap"}, keys=(SWAP,)),
        Heard({"do": "tip"}, keys=(SHOW,)),
        Heard({"do": "rob"}, if_unsure="A robbery?"),
        *(
            Heard({"do": "claim", "coins": coins}, if_unsure=f"{name} calls {coins}?")
            for coins in range(1, LARGEST_NUMBER + 1)
        ),
    ]


def _contest(state: Match) -> Heard:
    """The box does not know voices apart, so it asks who that was, unless only one player is left to."""
    undecided = claim.undecided(state)
    if len(undecided) == 1:
        return Heard({"do": "contest"}, {"do": "contest", "player": state.name(undecided[0])})
    return Heard({"do": "contest"}, keys=(CONTESTS,))
