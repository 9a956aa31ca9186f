"""False alarms an hour: how often a long stream of talk is taken for a move of either game.

The stream has all the real talk in FOLDER, if one is given, and then small talk by synthetic voices, which is
full of numbers. Speakers take turns with short gaps in the lively room, so that most of it reaches the model.
"""

import random
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks.hearing import script, voices
from benchmarks.hearing.clips import load_clips
from benchmarks.hearing.hearing_calls import label
from benchmarks.hearing.rooms import LIVELY, levelled
from companion.arbiter.vocabulary import vocabulary_of
from companion.downloads import default_folder
from companion.games.core.phrases import ways
from companion.hearing import RATE, Floats
from companion.hearing.files import hear_sound
from companion.hearing.recogniser import Recogniser

OPENINGS = ways("| | | | Well, | Oh, | Yeah, | No, | I mean, | To be honest, | So | Right,")
SAYINGS = ways(
    "it was {n} quid | she's {n} next week | about {n} of them | we got there at {f} | I had {f} of those"
    " | the bus is at {f} {n} | number {n} is empty | it's {f} miles | they lost {f} nil | exactly"
    " | give me {f} minutes | I don't know | that's what I said | he never did | you're joking | lovely"
    " | I'll get these | same again | did you call her | I went out | it's all right | not for me"
    " | I like it | is that yours | he's lying down | we sold the car | I told him twice | how old is he"
    " | it's your round | could be | {f} or {f} of us | {n} years ago | I'm off soon | where's the dog"
)


def small_talk(chance: random.Random) -> Iterator[Floats]:
    says = [partial(voices.flite, voice) for voice in voices.FLITE]
    while True:
        saying = chance.choice(SAYINGS).format(n=chance.randrange(12, 70), f=chance.randrange(1, 10))
        words = f"{chance.choice(OPENINGS)} {saying}{chance.choice('..?!')}"
        yield chance.choice(says)(chance.choice(script.SENTENCES) if chance.random() < 0.1 else words)


def minute_of(turns: Iterator[Floats], chance: np.random.Generator) -> Floats:
    parts: list[Floats] = []
    while sum(map(len, parts)) < 60 * RATE:
        turn = levelled(next(turns)) * np.float32(10 ** chance.uniform(-1.7, -1.2))
        parts.append(np.pad(turn, (0, round(chance.uniform(0.1, 1.2) * RATE))))
    sound = LIVELY.echoed(np.concatenate(parts), chance)
    return np.asarray(sound + chance.standard_normal(len(sound), np.float32) / 1000, np.float32)


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--minutes", default=120)
@click.option("--game", type=click.Choice([script.DICE, script.COINS]), default=script.DICE)
def main(folder: Path | None, minutes: int, game: str) -> None:
    recogniser, chance = Recogniser(default_folder()), np.random.default_rng(0)
    grammar = recogniser.grammar(vocabulary_of(game))
    real = [clip.sound for clip in load_clips(folder) if clip.meaning is None] if folder else []
    turns = (turn for source in (real, small_talk(random.Random(0))) for turn in source)
    seconds, spent, sure, asked = 0.0, 0.0, 0, 0
    while seconds < 60 * minutes:
        sound, began = minute_of(turns, chance), time.process_time()
        for utterance, heard in hear_sound(recogniser, grammar, sound):
            sure, asked = sure + heard.sure, asked + (not heard.sure)
            if heard.sure:
                print(f"  at {seconds + utterance.start:.0f} s: {label(heard.command)}", flush=True)
        seconds, spent = seconds + len(sound) / RATE, spent + time.process_time() - began
    print(f"{seconds / 60:.0f} minutes: {sure} sure ({3600 * sure / seconds:.1f} an hour), {asked} unsure.")
    print(f"Hearing it took {spent / seconds:.1%} of a core.")


if __name__ == "__main__":
    main()
