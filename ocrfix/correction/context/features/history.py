"""How each kind of change, and each token, fared in the pairs that the ranker was fitted on."""

import numpy as np

from ocrfix.arrays import Floats, Ints, Keys, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.section import Section
from ocrfix.jit import bare_kernel, kernel
from ocrfix.model.features import Features, columns
from ocrfix.text.characters import (
    TRAITS,
    Symbols,
    Traits,
)
from ocrfix.text.counts import pair_key, salt, salted

RIGHT, EXPECTED = 1, 2
"""The salts under which a history counts how often something was right, and was expected to be."""

_N_WAYS = 5
_COLUMNS = columns(
    history_change="log of how much more often than expected its changes were right",
    history_before="the same after the same symbol",
    history_after="the same before the same symbol",
    history_between="the same between the same two symbols",
    history_shape="the same among the same kinds of character",
    history_text="the same for this very text in place of this text as read",
    new_change="the sum over its changes of 1 / (1 + how often they were right)",
    new_text="1 / (1 + how often this very candidate was right)",
)


def history_keys(section: Section) -> tuple[Keys, Ints]:
    """The keys that candidates are counted under, and the candidate of each.

    First come five for each change, in the order of the columns, and then one for each text.
    """
    return _keys(section.candidates, section.keys, section.stream.symbols, TRAITS)


def history(section: Section) -> Features:
    rows, (keys, owner) = np.zeros(section.candidates.n_candidates, _COLUMNS), history_keys(section)
    _fill(rows, owner, *_counted(section, keys))
    return Features.of(rows)


def token_history(section: Section) -> tuple[Floats, Floats]:
    """For each token as read, the share in which it was wrong, and how often it was met."""
    right, seen = _counted(section, section.keys[: section.stream.n_tokens])
    return (seen - right + 0.2) / (seen + 1.5), seen


def _counted(section: Section, keys: Keys) -> tuple[Floats, Floats]:
    assert section.ranker
    counts = section.ranker.history
    return counts[salted(keys, RIGHT)], counts[salted(keys, EXPECTED)]


@kernel
def _keys(
    candidates: Candidates, texts: Keys, symbols: Symbols, traits: Traits
) -> tuple[Keys, Ints]:
    n, n_candidates = _N_WAYS * len(candidates.changes), len(candidates.odds)
    keys, owner = np.empty(n + n_candidates, np.uint64), np.empty(n + n_candidates, np.int64)
    for i, change in enumerate(candidates.changes):
        start, end, shape = change.at, change.at + change.length, 0
        for at in (min(end + 1, len(symbols) - 1), end, start - 1, start - 2):
            shape = 9 * shape + traits[symbols[at]].kind
        alone = pair_key(change.read, change.printed)
        before, after = pair_key(alone, symbols[start - 1]), pair_key(salt(alone, 3), symbols[end])
        ways = alone, before, after, pair_key(before, symbols[end]), pair_key(salt(alone, 4), shape)
        for way in range(_N_WAYS):
            keys[_N_WAYS * i + way], owner[_N_WAYS * i + way] = ways[way], candidates.owner[i]
    for c in range(n_candidates):
        r = candidates.n_originals + c
        keys[n + c], owner[n + c] = pair_key(texts[candidates.original[r]], texts[r]), c
    return keys, owner


@bare_kernel
def _fill(rows: Records, owner: Ints, right: Floats, expected: Floats) -> None:
    def beyond(at: int) -> float:
        return float(np.log((right[at] + 0.5) / (expected[at] + 0.5)))

    n = len(owner) - len(rows)
    for at in range(0, n, _N_WAYS):
        row = rows[owner[at]]
        row.history_change += beyond(at)
        row.history_before += beyond(at + 1)
        row.history_after += beyond(at + 2)
        row.history_between += beyond(at + 3)
        row.history_shape += beyond(at + 4)
        row.new_change += 1 / (right[at] + 1)
    for c in range(len(rows)):
        rows[c].history_text, rows[c].new_text = beyond(n + c), 1 / (right[n + c] + 1)
