"""The language of the text that the readings bear out together."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.readings.conventions import plain_symbol
from ocrfix.correction.context.readings.tally import Tally, groups_of, ledger_of
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.mixture import predict
from ocrfix.jit import kernel, step
from ocrfix.model.ngrams import Nodes, build_ngrams
from ocrfix.text.characters import BREAK, Symbols
from ocrfix.text.words import words_in

ORDER = 5
_AHEAD = 3
"""How many symbols after a row count towards its score."""
_P_UNSEEN, _P_EACH_DIGIT = 1e-6, 0.2
_ZERO, _NINE = ord("0"), ord("9")
_PER_LETTER, _PER_SIGN = 2.0, 3.0
"""The nats that each letter of a word that nobody knows costs, and that each sign does."""
_KNOWN_SHARE = 3e-7
"""Word lists hold misreadings too, below about this frequency."""


class Draft(NamedTuple):
    """A section with some candidates taken, in plain symbols. Token t starts at ``starts[t]``."""

    symbols: Symbols
    starts: Ints


def draft_with(candidates: Candidates, taken: Bools) -> Draft:
    """Of candidates that overlap, the first is taken."""
    symbols = np.empty(len(candidates.symbols), np.int32)
    starts = np.empty(candidates.n_tokens + 1, np.int64)
    _write(candidates, taken, symbols, starts)
    return Draft(symbols[: starts[-1]], starts)


def ngrams_of(text: Symbols) -> Nodes:
    """Unlike the other character models it keeps case, which is often all that is in dispute."""
    return build_ngrams(text, ORDER, leave_one_out=True)


def log_probabilities(ngrams: Nodes, candidates: Candidates, draft: Draft, rows: Ints) -> Floats:
    """Of some rows, each in the place of its tokens in the draft; the other rows get 0."""
    found = np.zeros(len(candidates.first))
    _score(ngrams, candidates, draft, rows, found)
    return found


class BelievedWords:
    """The words of each row, counted in the clean sources and wherever else they are believed."""

    def __init__(self, section: Section) -> None:
        candidates, sources = section.candidates, section.language.sources
        words = words_in(candidates.symbols, section.language.count)
        self._row = candidates.bounds.searchsorted(words.start, "right") - 1
        self._n_rows, self._n_longer = len(candidates.first), candidates.n_originals
        self._share = sources.clean_count(words.key) / max(sources.clean_size, 1.0)
        self._spelled = 0.2 * np.exp(-_PER_LETTER * (words.end - words.start + 1))
        self._signs = _PER_SIGN * (section.measures["signs"] + section.measures["hyphens"])
        groups = groups_of(section)[candidates.first[self._row]]
        self._tally = Tally(section, "words", words.key, groups)
        ledger, n_tokens = ledger_of(section), np.array([float(candidates.n_tokens)])
        self._size = ledger.total("tokens", ledger.readers[:1], n_tokens)
        agreed = np.all([c.covered & (c.dispute < 0) for c in section.collations], axis=0)
        weights = np.append(agreed, np.zeros(self._n_rows - len(agreed)))[self._row]
        found = Tally(section, "agreed", words.key, groups).others(weights)
        unknown = (self._share < _KNOWN_SHARE) & (found < 1)
        self.is_known = np.bincount(self._row, unknown, self._n_rows) == 0
        """Whether each row's words are all listed, or agreed on elsewhere."""

    def log_probabilities(self, posterior: Floats, as_read: Floats) -> Floats:
        weights = np.concatenate((as_read, np.zeros(self._n_longer - len(as_read)), posterior))
        p = self._share + self._tally.others(weights[self._row]) / self._size + self._spelled
        return np.bincount(self._row, np.log(p / 2), self._n_rows) - self._signs


@step
def _seen_as(symbol: int) -> int:
    return _ZERO if _ZERO <= symbol <= _NINE else plain_symbol(symbol)


@kernel
def _write(candidates: Candidates, taken: Bools, symbols: Symbols, starts: Ints) -> None:
    token = c = n = 0
    while token < len(candidates.drafts):
        row = token
        while c < len(taken) and candidates.first[candidates.n_originals + c] <= token:
            if taken[c] and row == token == candidates.first[candidates.n_originals + c]:
                row = candidates.n_originals + c
            c += 1
        start = n
        for at in range(candidates.bounds[row], candidates.bounds[row + 1]):
            symbols[n] = _seen_as(candidates.symbols[at])
            n += candidates.symbols[at] != BREAK
        for inner in range(token, candidates.last[row] + 1):
            starts[inner] = min(start + candidates.bounds[inner] - candidates.bounds[token], n)
        token = candidates.last[row] + 1
    starts[token] = n


@kernel
def _score(ngrams: Nodes, candidates: Candidates, draft: Draft, rows: Ints, out: Floats) -> None:
    for r in rows:
        start, end = draft.starts[candidates.first[r]], draft.starts[candidates.last[r] + 1]
        node, total = 0, 1.0
        for at in range(max(start - ORDER + 1, 0), start):
            node = predict(ngrams, 0, node, draft.symbols[at])[1]
        for at in range(candidates.bounds[r], candidates.bounds[r + 1]):
            symbol = _seen_as(candidates.symbols[at])
            if symbol != BREAK:
                p, node = predict(ngrams, 0, node, symbol)
                p = (p + _P_UNSEEN) * (_P_EACH_DIGIT if symbol == _ZERO else 1.0)
                total = max(total * p, 1e-280)
        for at in range(end, min(end + _AHEAD, len(draft.symbols))):
            p, node = predict(ngrams, 0, node, draft.symbols[at])
            total *= p + _P_UNSEEN
        out[r] = np.log(total)
