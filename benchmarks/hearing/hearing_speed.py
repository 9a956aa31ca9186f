"""What a call costs beside a plain transcription by the same model, and what silence and talk cost.

All times are of one core. With no FOLDER the voices are synthetic.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks.hearing.clips import crowd_of, load_clips
from benchmarks.hearing.rooms import LIVELY
from benchmarks.hearing.script import DICE
from companion.arbiter.vocabulary import vocabulary_of
from companion.downloads import HEARING, default_folder
from companion.hearing import RATE, Floats
from companion.hearing.files import hear_sound
from companion.hearing.framing import prepared
from companion.hearing.grammar import Grammar
from companion.hearing.model import END, SpeechModel
from companion.hearing.recogniser import Recogniser
from companion.hearing.utterances import FRAME, UtteranceCutter

CALLS = 40
TALK_SECONDS = 60
MOST_TOKENS = 14


def cpu_seconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


def transcribe(model: SpeechModel, sound: Floats) -> None:
    transcripts = model.begin(prepared(sound))
    for _ in range(MOST_TOKENS):
        if (token := int(transcripts.next[0].argmax())) == END:
            return
        transcripts.extend([0], [token])


def first_cut(sound: Floats) -> tuple[Floats, float] | None:
    """The first utterance of sound that is fed as a microphone would, and the time at which it is cut out."""
    cutter = UtteranceCutter()
    for start in range(0, len(sound), FRAME):
        for utterance in cutter.feed(sound[start : start + FRAME]):
            return utterance.sound, cutter.seconds
    return None


def time_calls(recogniser: Recogniser, grammar: Grammar, calls: list[Floats]) -> None:
    """Each call ends one second before its sound does."""
    tokenizer, encoder, published, _ = HEARING.paths(default_folder())
    jobs: dict[str, Callable[[Floats], object]] = {
        "hearing a call": partial(recogniser.recognise, grammar=grammar),
        "transcribing it, as published": partial(transcribe, SpeechModel(encoder, published, tokenizer)),
        "transcribing it, with the converted decoder": partial(transcribe, recogniser.model),
    }
    times: dict[str, list[float]] = {name: [] for name in jobs}
    answers = []
    for sound in calls:
        if cut := first_cut(sound):
            for name, job in jobs.items():
                times[name].append(cpu_seconds(partial(job, cut[0])))
            answers.append(cut[1] - (len(sound) / RATE - 1) + times["hearing a call"][-1])
    for name, each in times.items():
        ratio = statistics.median(each) / statistics.median(times["hearing a call"])
        print(f"{name}: median {1000 * statistics.median(each):.0f} ms ({ratio:.2f} times)")
    median, ninetieth, worst = np.percentile(answers, [50, 90, 100])
    print(f"from a call's end to its answer: {median:.2f} s, 9 in 10 by {ninetieth:.2f}, worst {worst:.2f}")


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path | None) -> None:
    clips, chance = load_clips(folder), np.random.default_rng(0)
    recogniser, crowd = Recogniser(default_folder()), crowd_of(clips)
    grammar = recogniser.grammar(vocabulary_of(DICE))
    calls = [clip.sound for clip in clips if clip.meaning and clip.meaning.isdigit()]
    in_room = [LIVELY.around(each, crowd, chance) for each in calls[:: max(1, len(calls) // CALLS)]]
    time_calls(recogniser, grammar, in_room)

    talk = [clip.sound for clip in clips if clip.meaning is None]
    remarks = [np.pad(talk[n] / talk[n].std() / 20, (0, RATE // 2)) for n in chance.permutation(len(talk))]
    hiss = chance.standard_normal(TALK_SECONDS * RATE, np.float32) / 1000
    for name, sound in (
        ("silence", hiss),
        ("steady talk", hiss + np.resize(np.concatenate(remarks), len(hiss))),
    ):
        share = cpu_seconds(partial(hear_sound, recogniser, grammar, sound.astype(np.float32))) / TALK_SECONDS
        print(f"{name}: {share:.1%} of a core")


if __name__ == "__main__":
    main()
