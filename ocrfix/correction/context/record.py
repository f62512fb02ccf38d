"""The ranker's record: how each kind of change, and each token, fared in the training pairs."""

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.mixture import Ints, Records, Traits
from ocrfix.correction.context.proposals import Readings
from ocrfix.jit import bare_kernel, kernel
from ocrfix.model.context.characters import TRAITS, Symbols
from ocrfix.model.context.tally import Floats, Keys, Tally, pair_key, salt, salted

RIGHT, EXPECTED = 1, 2
"""The salts under which a record counts how often something was right, and was expected to be."""

_N_WAYS = 5


def record_keys(analysis: Analysis) -> tuple[Keys, Ints]:
    """Keys for the ways in which a candidate recalls others, and the candidate of each.

    Each change has five: its rule alone, with the symbol before, after and on both sides, and with
    the kinds of two symbols on each side. Then each candidate has one for its whole text.
    """
    return _keys(analysis.readings, analysis.keys, analysis.stream.symbols, TRAITS)


def recall(rows: Records, record: Tally, analysis: Analysis) -> None:
    """Note how far each candidate's keys were right beyond expectation, and how new they are."""
    keys, owner = record_keys(analysis)
    _recall(rows, owner, record[salted(keys, RIGHT)], record[salted(keys, EXPECTED)])


def recall_tokens(rows: Records, record: Tally, analysis: Analysis) -> None:
    """Note how often each token was met as read, and in what share it was wrong."""
    keys = analysis.keys[: len(rows)]
    right, seen = record[salted(keys, RIGHT)], record[salted(keys, EXPECTED)]
    rows["token_wrong"], rows["token_seen"] = (seen - right + 0.2) / (seen + 1.5), seen


@kernel
def _keys(readings: Readings, texts: Keys, symbols: Symbols, traits: Traits) -> tuple[Keys, Ints]:
    n, n_candidates = _N_WAYS * len(readings.changes), len(readings.odds)
    keys, owner = np.empty(n + n_candidates, np.uint64), np.empty(n + n_candidates, np.int64)
    for i, change in enumerate(readings.changes):
        start, end, shape = change.at, change.at + change.length, 0
        for at in (min(end + 1, len(symbols) - 1), end, start - 1, start - 2):
            shape = 9 * shape + traits[symbols[at]].kind
        rule = pair_key(change.read, change.printed)
        before, after = pair_key(rule, symbols[start - 1]), pair_key(salt(rule, 3), symbols[end])
        ways = rule, before, after, pair_key(before, symbols[end]), pair_key(salt(rule, 4), shape)
        for way in range(_N_WAYS):
            keys[_N_WAYS * i + way], owner[_N_WAYS * i + way] = ways[way], readings.makers[i]
    for c in range(n_candidates):
        r = readings.n_originals + c
        keys[n + c], owner[n + c] = pair_key(texts[readings.original[r]], texts[r]), c
    return keys, owner


@bare_kernel
def _recall(rows: Records, owner: Ints, right: Floats, expected: Floats) -> None:
    def beyond(at: int) -> float:
        return float(np.log((right[at] + 0.5) / (expected[at] + 0.5)))

    n = len(owner) - len(rows)
    for at in range(0, n, _N_WAYS):
        row = rows[owner[at]]
        row.record_rule += beyond(at)
        row.record_before += beyond(at + 1)
        row.record_after += beyond(at + 2)
        row.record_between += beyond(at + 3)
        row.record_shape += beyond(at + 4)
        row.right_rule += 1 / (right[at] + 1)
    for c in range(len(rows)):
        rows[c].record_reading, rows[c].right_reading = beyond(n + c), 1 / (right[n + c] + 1)
