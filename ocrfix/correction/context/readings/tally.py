"""Expected counts from one section, on top of those that a model has stored."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Ints, Keys
from ocrfix.correction.context.section import Section, once
from ocrfix.text.characters import encode
from ocrfix.text.counts import Counts, joined, numbered, salted
from ocrfix.text.words import span_keys

_LEAST_STORED = 0.01


def sums_by(index: Ints, weights: NDArray[Any], n: int) -> Floats:
    """For each number below n, the sum of the weights that have it as their index."""
    return np.bincount(index, weights, n).astype(float, copy=False)


class Ledger:
    """Hands out a section's counts, and remembers the latest of each kind for training to store."""

    def __init__(self, section: Section) -> None:
        names = ["", *(f"{collation.name} " for collation in section.collations)]
        ends = np.cumsum([0, *map(len, names)])
        self.readers = span_keys(encode("".join(names)), ends[:-1], ends[1:])
        """A key for the document's own engine, and one for each other reading."""
        self.stored = section.learned.counts if section.learned else None
        self._latest: dict[str, tuple[Keys, Floats]] = {}

    def total(self, kind: str, keys: Keys, own: Floats) -> Floats:
        """The section's ``own`` count of each key, which is no sum over repeats, and the stored."""
        keys = _of_kind(keys, kind)
        self._latest[kind] = keys, own
        return own + self.stored[keys] if self.stored else own

    def by_key(self, kind: str, keys: Keys, weights: NDArray[Any]) -> Floats:
        """For each item, the weight of all with its key, here and in what was stored."""
        first = numbered(keys)
        return self.total(kind, keys, sums_by(first, weights, len(first))[first])

    def by_reading(self, kind: str, own: Floats) -> Floats:
        return self.total(kind, self.readers[1:], own)

    def counts(self, tallies: list["Tally"]) -> Counts:
        keys, counts = [], []
        for each, own in [*self._latest.values(), *(p for t in tallies for p in t.latest())]:
            kept = (numbered(each) == np.arange(len(each))) & (own >= _LEAST_STORED)
            keys.append(each[kept])
            counts.append(own[kept].astype(float))
        return Counts.of(np.concatenate(keys), np.concatenate(counts))


@once
def ledger_of(section: Section) -> Ledger:
    return Ledger(section)


class Tally:
    """Sums of weights by key, in which no item gets support from its own group.

    A group is a word as read: the same dispute many times over is still one piece of evidence.
    """

    def __init__(self, section: Section, kind: str, keys: Keys, groups: Keys) -> None:
        self._keys = keys = _of_kind(keys, kind)
        self._in_group = in_group = joined(keys, groups)
        self._by_key, self._by_group = numbered(keys), numbered(in_group)
        stored = ledger_of(section).stored
        self._stored = np.maximum(stored[keys] - stored[in_group], 0) if stored else 0.0
        self._sums: tuple[Floats, Floats] = np.zeros(len(keys)), np.zeros(len(keys))
        tallies_of(section).append(self)

    def others(self, weights: Floats) -> Floats:
        """For each item, the weight of the items with its key in all other groups."""
        self._sums = every, own = (
            sums_by(self._by_key, weights, len(weights))[self._by_key],
            sums_by(self._by_group, weights, len(weights))[self._by_group],
        )
        return np.maximum(every - own, 0.0) + self._stored

    def latest(self) -> list[tuple[Keys, Floats]]:
        return [(self._keys, self._sums[0]), (self._in_group, self._sums[1])]


@once
def tallies_of(section: Section) -> list[Tally]:
    return []


def learned_counts(section: Section) -> Counts:
    """All that the section has counted, to be stored."""
    return ledger_of(section).counts(tallies_of(section))


def word_keys(section: Section) -> Keys:
    """For each token, the key of its first word as read or, without any, of the next."""
    words, starts = section.language.words, section.stream.starts
    return np.append(words.key, np.uint64(1))[words.start.searchsorted(starts[:-1])]


@once
def groups_of(section: Section) -> Keys:
    """For each token, its word as read and whether another reading disputes it."""
    disputed = np.max([collation.dispute for collation in section.collations], axis=0) >= 0
    return joined(word_keys(section), disputed.astype(np.int64))


def _of_kind(keys: Keys, kind: str) -> Keys:
    return salted(keys, int.from_bytes(kind.encode(), "little") % 1_000_000_007)
