"""The process that holds a Piper voice. It answers words with WAV sound."""

import json
import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np

from companion.helper import answer_questions
from hardware.audio.waveform import Samples, as_wav, without_silence

PACE = 0.8  # of the voice's own length: these voices were recorded reading books
PAUSE_SECONDS = 0.12
SENTENCES_KEPT = 48  # about 5 MB


def load_voice(path: bytes) -> Callable[[bytes], bytes]:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    model = os.fsdecode(path)
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # they keep the peak's memory for good
    # Optimising would widen a converted voice's weights for good, and saves only a tenth of the time.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(session=onnxruntime.InferenceSession(model, options), config=config)
    # Left to itself, Piper draws each sound at random: some verdicts overrun their 3 s, or are slurred.
    pace = SynthesisConfig(length_scale=config.length_scale * PACE, noise_scale=0.0, noise_w_scale=0.0)
    pause = np.zeros(round(PAUSE_SECONDS * config.sample_rate), np.float32)

    @lru_cache(SENTENCES_KEPT)  # a table hears the same few all night, and a Pi 4 is slow to make them
    def say_sentence(sentence: str) -> Samples:
        parts = [without_silence(chunk.audio_float_array) for chunk in voice.synthesize(sentence, pace)]
        return np.concatenate([*parts, pause])

    def say(words: bytes) -> bytes:
        sentences = re.split(r"(?<=[.!?]) +", words.decode().strip())
        return as_wav(np.concatenate([say_sentence(each) for each in sentences]), config.sample_rate)

    return say


if __name__ == "__main__":
    answer_questions(load_voice)
