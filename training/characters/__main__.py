"""Makes companion/characters/policy.npz, in about two minutes on one core and with no randomness.

python -m training.characters
"""

import numpy as np

from companion.characters import policy
from training.characters.self_play import LAST_ONE_IN, solve

LARGEST_TABLE = 8
STEPS = 200
WEIGHT = 100  # a move is kept to the nearest hundredth, which also drops what is left of the random start


def main() -> None:
    tables = {}
    for rule in policy.RULES:
        wins, strategies = LAST_ONE_IN, []
        for players in range(2, LARGEST_TABLE + 1):
            strategy, wins = solve(rule, wins, STEPS)
            strategies.append(np.round(strategy * WEIGHT).astype(np.uint8))
            print(
                f"{rule}, {players} players: from the opener, seats win", (wins @ policy.HAND_ODDS).round(3)
            )
        tables[rule] = np.stack(strategies)
    np.savez_compressed(policy.FILE, allow_pickle=False, **tables)


if __name__ == "__main__":
    main()
