"""How a character chooses its move and its words: from the public view and its own dice, and nothing else."""

from dataclasses import dataclass
from random import Random

from companion.characters import policy
from companion.characters.character import Character, Habits
from companion.games.core.protocol import View
from companion.games.dishonest_dice.messages import Play
from companion.games.dishonest_dice.scores import LADDER, Score, spoken

CHALLENGE, FOLD = "challenge", "fold"
# How often a call is made with one of the character's `bluff` lines. The gap is what a player can learn.
BLUSTER_WHEN_LYING, BLUSTER_WHEN_HONEST = 0.7, 0.08
FIDGETS = 0.4  # of the calls without a tell
MOST_GRUDGE = 0.6
SMALL_RAISE = 3  # steps up the ladder

Dice = tuple[int, ...]


@dataclass(frozen=True)
class Situation:
    """All that a character knows on its turn. `lies` counts those that it caught the caller in tonight."""

    view: View
    dice: Dice
    lies: int = 0

    @property
    def ladder(self) -> list[Score]:
        """The calls that are open to it, worst first."""
        return [Score.of(call) for call in self.view["ladder"]]

    @property
    def caller_leads(self) -> bool:
        nets = {player["name"]: player["net"] for player in self.view["players"]}
        caller = nets.pop(self.view["caller"], None)
        return caller is not None and caller > max(nets.values())

    @property
    def neighbour(self) -> str:
        """Who plays next."""
        names = [player["name"] for player in self.view["players"] if player["in"]]
        return str(names[(names.index(self.view["turn"]) + 1) % len(names)])


@dataclass(frozen=True)
class Choice:
    """A call such as "53", a challenge or a fold; and the dice, if one was turned first."""

    move: str
    turned: Dice | None = None


def choose(habits: Habits, situation: Situation, random: Random) -> Choice:
    if random.random() < habits.skill:
        return Choice(_by_policy(situation, random))
    held, ladder = Score.of(situation.dice), situation.ladder
    suspicion = min(MOST_GRUDGE, habits.grudges * (situation.lies + situation.caller_leads / 2))
    doubt = suspicion + (habits.doubts if held in ladder else 0)
    if not ladder or (situation.view["to_beat"] and random.random() < doubt):
        return Choice(CHALLENGE)
    if held not in ladder:
        return _cornered(habits, situation, random)
    higher = [score for score in ladder if score.beats(held)]
    return Choice(_lie(habits, higher, random) if higher and random.random() < habits.boasts else str(held))


def play_of(character: Character, situation: Situation, choice: Choice, random: Random) -> Play:
    """The command that makes this move, in the character's own words."""
    line, gesture = words(character, situation, choice, random)
    dice, turned = list(situation.dice), list(choice.turned) if choice.turned else None
    player = situation.view["turn"]
    return Play(player=player, dice=dice, move=choice.move, turned=turned, line=line, gesture=gesture)


def words(character: Character, situation: Situation, choice: Choice, random: Random) -> tuple[str, str]:
    """What it says as it moves, and what it is seen to do."""
    view = situation.view
    if choice.move == FOLD:
        return character.line("fold", random), ""
    if choice.move == CHALLENGE:
        reasons = {"grudge": situation.lies > 0, "envy": situation.caller_leads}
        occasion = next((each for each in reasons if reasons[each] and each in character.lines), CHALLENGE)
        return character.line(occasion, random, call=spoken(view["to_beat"]), player=view["caller"]), ""
    lying = Score.of(choice.move) != Score.of(choice.turned or situation.dice)
    blusters = random.random() < (BLUSTER_WHEN_LYING if lying else BLUSTER_WHEN_HONEST)
    occasion = "bluff" if blusters and "bluff" in character.lines else "call"
    line = character.line(occasion, random, call=spoken(choice.move), player=situation.neighbour)
    if choice.turned:
        return line, character.line("tell", random)
    return line, character.line("fidget", random) if random.random() < FIDGETS else ""


def _by_policy(situation: Situation, random: Random) -> str:
    view = situation.view
    players = sum(player["in"] for player in view["players"])
    *_, before, standing = (0, 0, *(Score.of(call).rank + 1 for call in view["calls"]))
    weights = policy.table(view["rules"]["honest"], players)[before, standing, Score.of(situation.dice).rank]
    return random.choices([CHALLENGE, *map(str, LADDER)], weights.tolist())[0]


def _cornered(habits: Habits, situation: Situation, random: Random) -> Choice:
    """Its dice do not beat the standing call."""
    ladder = situation.ladder
    turned = [
        (kept, face) for kept in situation.dice for face in range(1, 7) if Score.of((kept, face)) in ladder
    ]
    if turned and random.random() < habits.cheats:
        dice = random.choice(turned)
        return Choice(str(Score.of(dice)), dice)
    if random.random() < habits.bluffs:
        return Choice(_lie(habits, ladder, random))
    return Choice(FOLD if random.random() < habits.folds else CHALLENGE)


def _lie(habits: Habits, ladder: list[Score], random: Random) -> str:
    doubles = [score for score in ladder if score.high == score.low]
    return str(random.choice(doubles if random.random() < habits.leaps else ladder[:SMALL_RAISE]))
