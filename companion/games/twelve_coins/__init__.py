"""Twelve Coins: look, swap, rob or call your coins. The box never knows what is in a cup."""

from pathlib import Path

from companion.games.core.protocol import Game
from companion.games.twelve_coins import keys, listening, messages, phrases, roles, rules, speech, view
from companion.games.twelve_coins.state import Match

GAME = Game(
    name=Match.game,
    title="Twelve Coins",
    folder=Path(__file__).parent,
    usual_wager=rules.USUAL_WAGER,
    rules=messages.HouseRules,
    commands=messages.COMMANDS,
    begin=rules.begin,
    decide=rules.decide,
    view=view.view,
    awaiting=rules.awaiting,
    keys=keys.keys,
    start_button="robbery",
    as_player=roles.as_player,
    as_scorekeeper=roles.as_scorekeeper,
    speak=speech.speak,
    listens_for=listening.listens_for,
    phrases=phrases.PHRASES,
)
