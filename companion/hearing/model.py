"""Runs the Moonshine speech model: one pass over the sound, and then one step for each token of text."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from companion.hearing import Floats

START, END = 1, 2  # the tokens that open and close a transcript


class SpeechModel:
    """The encoder, the decoder and the text of each token. It uses one thread."""

    def __init__(self, encoder: Path, decoder: Path, tokenizer: Path) -> None:
        import onnxruntime  # optional, and only ever loaded by the process that listens

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # an arena would keep the longest utterance's memory for good
        options.log_severity_level = 3
        self._tokenizer = tokenizer
        self._encoder = onnxruntime.InferenceSession(encoder, options)
        self._decoder = onnxruntime.InferenceSession(decoder, options)

    def read_tokens(self) -> dict[str, int]:
        """Each token's number, by its text."""
        return dict(json.loads(self._tokenizer.read_bytes())["model"]["vocab"])

    def begin(self, sound: Floats) -> "Transcripts":
        (encoded,) = self._encoder.run(None, {"input_values": sound[None]})
        return Transcripts(self._decoder, encoded)


class Transcripts:
    """Several unfinished transcripts of one sound, which all grow by a token in one step of the decoder.

    `next` has a row for each: the log probability of every token that could follow.
    It starts with one empty transcript.
    """

    def __init__(self, decoder: Any, encoded: Floats) -> None:
        self._decoder = decoder
        caches = [each for each in decoder.get_inputs() if each.name.startswith("past_key_values")]
        self._names = [cache.name for cache in caches]
        self._inputs = {c.name: np.zeros((1, c.shape[1], 0, c.shape[3]), np.float32) for c in caches}
        self._inputs["encoder_hidden_states"] = encoded
        self._of_text: dict[str, Floats] = {}
        # What the first step works out about the sound serves every later row: one copy is broadcast.
        self._inputs |= self._step([START], first=True)

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> None:
        """Replace the transcripts with these: each is an old row and one more token."""
        self._inputs |= {name: cache[list(rows)] for name, cache in self._of_text.items()}
        self._step(tokens, first=False)

    def _step(self, tokens: Sequence[int], first: bool) -> dict[str, Floats]:
        given = {"input_ids": np.array(tokens, np.int64)[:, None], "use_cache_branch": np.array([not first])}
        logits, *outputs = self._decoder.run(None, self._inputs | given)
        caches = dict(zip(self._names, outputs, strict=True))
        self._of_text = {name: cache for name, cache in caches.items() if ".decoder." in name}
        scores = logits[:, 0]
        if first:  # on short sounds the model is apt to say nothing at all, though someone spoke
            scores[:, END] = -np.inf
        scores -= scores.max(axis=1, keepdims=True)
        self.next: Floats = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return caches
