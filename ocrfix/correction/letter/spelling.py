"""Writing readings in capitals back into a token, in its own case and between its own signs."""

import math
from itertools import chain, zip_longest

import regex

from ocrfix.corpus.normaliser import capitals
from ocrfix.correction.letter.decoder import MAX_CANDIDATES, Judgement

# A line end stands for the break in a broken word. Letters that touch a digit are a code.
RUN = regex.compile(r"(?<![\p{L}\p{M}\p{N}\n])\p{L}[\p{L}\p{M}\n]*+(?!\p{N})")
_GRAPHEME = regex.compile(r"\X")


def _respell(word: str, reading: str) -> str:
    """A reading in capitals, in the word's own case. Unchanged letters stay as they came."""
    if word.isascii() and word.isalpha():
        if word.isupper():
            return reading
        if word.islower():
            return reading.lower()
        if word.istitle():
            return reading[0] + reading[1:].lower()
    pieces, position = [], 0
    for grapheme in _GRAPHEME.findall(word):
        old = capitals(grapheme).strip("\n")
        new = reading[position : position + len(old)]
        position += len(old)
        pieces.append(grapheme if new == old else new.lower() if grapheme.islower() else new)
    return "".join(pieces)


def with_reading(token: str, run: regex.Match[str], reading: str) -> str:
    return token[: run.start()] + _respell(run[0], reading) + token[run.end() :]


def token_judgement(token: str, runs: list[tuple[regex.Match[str], Judgement]]) -> Judgement:
    """Put the runs' readings back between the punctuation. A candidate varies one run."""
    backwards = list(enumerate(runs))[::-1]

    def spelled(varied: int, reading: str) -> str:
        text = token
        for i, (run, judgement) in backwards:
            text = with_reading(text, run, reading if i == varied else judgement.text)
        return text

    variants = [[spelled(i, r) for r in run[1].candidates] for i, run in enumerate(runs)]
    candidates = dict.fromkeys(filter(None, chain(*zip_longest(*variants))))
    return Judgement(
        spelled(-1, ""),
        any(judgement.doubtful for _, judgement in runs),
        tuple(candidates)[:MAX_CANDIDATES],
        math.prod(judgement.score for _, judgement in runs),
    )


def word_judgement(word: str, judgement: Judgement) -> Judgement:
    """As `token_judgement`, for a token that is all letters."""
    text, doubtful, candidates, score = judgement
    spelled = _respell(word, text)
    if candidates == (text,):
        return Judgement(spelled, doubtful, (spelled,), score)
    candidates = tuple(dict.fromkeys([_respell(word, reading) for reading in candidates]))
    return Judgement(spelled, doubtful, candidates, score)
