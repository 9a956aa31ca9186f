"""The processor time that a character takes to choose a move and its words.

    python -m benchmarks.characters.move_time

Twelve characters, three of each kind, play whole rounds through the real rules. A move's time has the drawing
of the public view in it, and leaves out storing the move, which costs the same as a person's.
"""

import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness.figures import spread
from companion.characters.cast import Cast
from companion.characters.luck import Luck
from companion.characters.mind import Situation, choose, play_of
from companion.games import sitting
from companion.games.dishonest_dice.messages import NextRound
from companion.games.dishonest_dice.state import Round
from companion.games.messages import Start, Wager

MOVES = 3000


def main() -> None:
    with TemporaryDirectory() as folder:
        cast, luck = Cast(Path(folder)), Luck(Path(folder))
    kinds = dict(zip("ABCDEFGHIJKL", cycle(cast.characters)))
    game, seconds = sitting.Sitting(), list[float]()
    wager = Wager(amount=1, unit="gold")
    game.play(Start(game=Round.game, players=list(kinds), characters=kinds, wager=wager))
    while len(seconds) < MOVES and isinstance(state := game.state, Round):
        if not state.in_play:
            game.play(NextRound())
            continue
        began = time.thread_time()
        character, random = cast[kinds[state.name(state.turn)]], luck.for_the_turn(state, 1)
        situation = Situation(sitting.view(state), luck.dice(state, 1, state.turn))
        play = play_of(character, situation, choose(character.habits, situation, random), random)
        seconds.append(time.thread_time() - began)
        game.play(play)
    print(f"A move: {spread(seconds)}")


if __name__ == "__main__":
    main()
