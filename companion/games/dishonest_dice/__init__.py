"""Dishonest Dice: call a better score, true or not, or lift the cup."""

from pathlib import Path

from companion.games.core.protocol import Game
from companion.games.dishonest_dice import keys, listening, messages, phrases, roles, rules, speech, view
from companion.games.dishonest_dice.state import Round

GAME = Game(
    name=Round.game,
    title="Dishonest Dice",
    folder=Path(__file__).parent,
    usual_wager=5,
    rules=messages.HouseRules,
    commands=messages.COMMANDS,
    begin=rules.begin,
    decide=rules.decide,
    view=view.view,
    awaiting=rules.awaiting,
    keys=keys.keys,
    seats_characters=True,
    start_button="dishonesty",
    as_player=roles.as_player,
    speak=speech.speak,
    listens_for=listening.listens_for,
    phrases=phrases.PHRASES,
)
