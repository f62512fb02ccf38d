"""Lines as one stream of symbols, in which a word broken at a line end is whole again."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ocrfix.edits import Line
from ocrfix.jit import kernel
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.text.characters import (
    BLANK,
    BREAK,
    HYPHEN,
    LOWER,
    MARK,
    SPACE,
    TRAITS,
    Symbols,
    decode,
    encode,
)

FREE, LINE_END, BROKEN, KEPT, SEALED = range(5)
"""What may happen to a symbol. FREE: anything. LINE_END: it may only gain a break mark. BROKEN: a
break at a line end, which may only lose its mark. KEPT: it stays, but text may be put before it.
SEALED: it stays, with nothing put before it."""

SECTION = 1_000_000
"""The most symbols in a section, which bounds the memory that correction takes."""

_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_ENDS, _CONTINUES = 1, 2
_REPLACEMENT = 0xFFFD


@dataclass(frozen=True)
class Stream:
    """The symbols of a document: tokens, each followed by one space.

    Attributes
    ----------
    source
        The lines joined by line feeds, with locked words blanked out.
    line_starts
        The offset of each line in ``source``.
    origin
        The offset in ``source`` of each symbol, and one more for the end.
    freedom
        ``FREE``, ``LINE_END``, ``BROKEN``, ``KEPT`` or ``SEALED``, for each symbol.
    starts
        The first symbol of each token, and one more for the end.
    confidence
        The engine's confidence in each token, or NaN.
    """

    source: str
    line_starts: NDArray[np.int64]
    symbols: Symbols
    origin: NDArray[np.int64]
    freedom: NDArray[np.uint8]
    starts: NDArray[np.int64]
    confidence: NDArray[np.float64]

    @property
    def n_tokens(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def text(self) -> str:
        return decode(self.symbols)

    @cached_property
    def overlong(self) -> NDArray[np.int64]:
        """The tokens that are too long to be words."""
        return (self.starts[1:] - self.starts[:-1] > MAX_WORD_CHARACTERS + 1).nonzero()[0]

    def sections(self) -> Iterator["Stream"]:
        """Equal parts that are small enough to be studied at once."""
        n = -(-len(self.symbols) // SECTION)
        if n == 1:
            yield self
            return
        edges = np.searchsorted(self.starts, np.linspace(0, len(self.symbols), n + 1)).tolist()
        for first, end in pairwise(dict.fromkeys(edges)):
            low, high = self.starts[first], self.starts[end]
            yield replace(
                self,
                symbols=self.symbols[low:high],
                origin=self.origin[low : high + 1],
                freedom=self.freedom[low:high],
                starts=self.starts[first : end + 1] - low,
                confidence=self.confidence[first:end],
            )

    def tokens_matching(self, pattern: re.Pattern[str]) -> list[int]:
        """The tokens in which a match ends."""
        ends = [match.end() for match in pattern.finditer(self.text)]
        return (self.starts.searchsorted(ends) - 1).tolist() if ends else []

    def seal(self, tokens: Sequence[int] | NDArray[np.int64]) -> None:
        """Rule out every change to these tokens."""
        for token in tokens:
            self.freedom[self.starts[token] : self.starts[token + 1]] = SEALED


def stream_of(lines: Sequence[Line]) -> Stream:
    texts = [_without_locked(line) if line.locked else line.text for line in lines]
    source = "\n".join([*texts, ""])
    line_starts = np.array([0, *accumulate([len(text) + 1 for text in texts])])
    ends = np.zeros(len(source), np.uint8)
    ends[line_starts[1:] - 1] = [_CONTINUES if line.continues else _ENDS for line in lines]
    normal, offsets = _normalised(source)
    symbols, origin, freedom = _join(encode(normal), offsets, ends, TRAITS)
    starts = token_starts(symbols)
    confidence = _confidences(lines, line_starts, origin[starts[:-1]])
    stream = Stream(source, line_starts, symbols, origin, freedom, starts, confidence)
    stream.seal(stream.overlong)
    # A word whose second part is missing, as at the end of a file, cannot be judged.
    if len(symbols) and TRAITS["kind"][symbols[-2]] == HYPHEN:
        stream.seal([stream.n_tokens - 1])
    return stream


def stream_of_symbols(text: str) -> Stream:
    """The stream whose ``text`` this is, as if it were one line."""
    symbols = encode(text)
    starts = token_starts(symbols)
    freedom, unknown = np.zeros(len(symbols), np.uint8), np.full(len(starts) - 1, math.nan)
    stream = Stream(
        text, np.array([0]), symbols, np.arange(len(symbols) + 1), freedom, starts, unknown
    )
    stream.seal(stream.overlong)
    return stream


def end_to_end(streams: Sequence[Stream]) -> Stream:
    """One stream of passages that were cut from a text at spaces."""
    whole = stream_of_symbols("".join(stream.text for stream in streams))
    freedom = np.concatenate([stream.freedom for stream in streams])
    cuts = np.cumsum([len(stream.symbols) for stream in streams]) - 1
    freedom[cuts[freedom[cuts] == LINE_END]] = FREE
    return replace(
        whole, freedom=freedom, confidence=np.concatenate([s.confidence for s in streams])
    )


def symbols_of(text: str) -> Symbols:
    """The stream's symbols alone, for text that is only learned from."""
    normal = unicodedata.normalize("NFC", text)
    for ligature in _LIGATURES:
        normal = normal.replace(ligature, unicodedata.normalize("NFKC", ligature))
    points = encode(normal + "\n")
    ends = (points == ord("\n")).view(np.uint8)
    return _join(points, np.arange(len(points) + 1), ends, TRAITS)[0]


def symbol_text(text: str) -> str:
    return decode(symbols_of(text))


def _without_locked(line: Line) -> str:
    text = line.text
    for start, end in line.locked:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _normalised(source: str) -> tuple[str, NDArray[np.int64]]:
    """The text composed and without ligatures, and where each of its characters came from."""
    if unicodedata.is_normalized("NFC", source) and not any(c in source for c in _LIGATURES):
        return source, np.arange(len(source) + 1)
    import regex

    parts, offsets, done = [], [], 0
    for cluster in regex.finditer(
        rf"[{_LIGATURES}]|(?=\S\p{{M}}|\p{{NFC_QC=N}}|\p{{Hangul}})\X", source
    ):
        normal = unicodedata.normalize("NFKC" if cluster[0] in _LIGATURES else "NFC", cluster[0])
        if normal != cluster[0]:
            parts += [source[done : cluster.start()], normal]
            offsets += [*range(done, cluster.start()), *[cluster.start()] * len(normal)]
            done = cluster.end()
    return "".join(parts) + source[done:], np.array([*offsets, *range(done, len(source) + 1)])


def _confidences(
    lines: Sequence[Line], line_starts: NDArray[np.int64], token_origins: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The lowest confidence among the words of each token."""
    offsets, values = [], []
    for line, line_start in zip(lines, line_starts.tolist(), strict=False):
        if not line.confidences:
            continue
        at = 0
        for word, value in zip(line.text.split(), line.confidences, strict=False):
            at = line.text.index(word, at)
            if not any(start <= at < end for start, end in line.locked):
                offsets.append(line_start + at)
                values.append(value)
            at += len(word)
    confidence = np.full(len(token_origins), math.nan)
    if offsets:
        np.fmin.at(confidence, np.searchsorted(token_origins, offsets, "right") - 1, values)
    return confidence


@kernel
def token_starts(symbols: Symbols) -> NDArray[np.int64]:
    """The first symbol of each token, and one more for the end."""
    starts, n = np.empty(len(symbols) + 1, np.int64), 1
    starts[0] = 0
    for at in range(len(symbols)):
        starts[n] = at + 1
        n += symbols[at] == SPACE
    return starts[:n].copy()


@kernel
def _join(
    points: Symbols, offsets: NDArray[np.int64], ends: NDArray[np.uint8], traits: NDArray[np.void]
) -> tuple[Symbols, NDArray[np.int64], NDArray[np.uint8]]:
    """Turn each run of white space into one ``SPACE``, or into a ``BREAK`` inside a word."""
    symbols = np.empty(len(points), np.int32)
    origin = np.empty(len(points) + 1, np.int64)
    freedom = np.zeros(len(points), np.uint8)
    i = n = 0
    while i < len(points):
        origin[n] = offsets[i]
        if traits[points[i]].kind != BLANK:
            symbols[n] = points[i] if points[i] > BREAK else _REPLACEMENT
            # Symbols that share one written character stand or fall together.
            if i > 0 and offsets[i] == offsets[i - 1]:
                freedom[n] = SEALED
            elif offsets[i] == offsets[i + 1] or symbols[n] == _REPLACEMENT:
                freedom[n] = KEPT
            i, n = i + 1, n + 1
            continue
        first, end = i, 0
        while i < len(points) and traits[points[i]].kind == BLANK:
            end = max(end, ends[offsets[i]])
            i += 1
        if n == 0:
            continue
        plain = i == first + 1 and points[first] == SPACE
        goes_on = i < len(points) and LOWER <= traits[points[i]].kind <= MARK
        marked = (
            n > 1
            and traits[symbols[n - 1]].kind == HYPHEN
            and LOWER <= traits[symbols[n - 2]].kind <= MARK
        )
        said_to = end == _CONTINUES and i < len(points)
        if marked and (said_to or (goes_on and (plain or end != 0))):
            symbols[n - 1] = BREAK
            freedom[n - 1] = FREE if plain else KEPT if said_to else BROKEN
        else:
            symbols[n] = BREAK if said_to else SPACE
            freedom[n] = FREE if plain else LINE_END if end != 0 and not said_to else KEPT
            n += 1
    origin[n] = offsets[len(points)]
    return symbols[:n].copy(), origin[: n + 1], freedom[:n]
