"""Counts of hashed things: words, pairs of words, edits in their surroundings."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Keys
from ocrfix.jit import inline, kernel, prefetch

SLOT = np.dtype([("key", "u8"), ("count", "f4")])


@dataclass(frozen=True)
class Counts:
    """An open-addressing table of 64-bit keys, in which key 0 marks a free slot."""

    slots: NDArray[np.void]

    @classmethod
    def of(cls, keys: Keys, weights: Floats | None = None) -> "Counts":
        slots = np.zeros(2 * len(keys) + 1, SLOT)
        _add(slots, keys, weights)
        return cls(slots)

    @property
    def is_empty(self) -> bool:
        return len(self.slots) == 1

    def compact(self) -> "Counts":
        """The same counts in a table sized for the distinct keys, to be stored."""
        used = self.slots[self.slots["key"] != 0]
        return Counts.of(used["key"].copy(), used["count"].astype(np.float64))

    def __getitem__(self, keys: Keys) -> Floats:
        return _get(self.slots, keys)


@kernel
def joined(first: NDArray[Any], second: NDArray[Any]) -> Keys:
    """One key for each ordered pair of keys or integers."""
    keys = np.empty(len(first), np.uint64)
    for i in range(len(first)):
        keys[i] = pair_key(first[i], second[i])
    return keys


@kernel
def salted(keys: Keys, role: int) -> Keys:
    others = np.empty(len(keys), np.uint64)
    for i in range(len(keys)):
        others[i] = salt(keys[i], role)
    return others


@inline
def salt(key: np.uint64, role: int) -> np.uint64:
    """Another key for the same thing, so that one table can count it in several roles."""
    return key * (np.uint64(2 * role) + np.uint64(0x9E3779B97F4A7C15))


@inline
def pair_key(first: Any, second: Any) -> np.uint64:
    key = (np.uint64(first) + np.uint64(1)) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ (key >> np.uint64(31)) ^ np.uint64(second)) * np.uint64(0x94D049BB133111EB)
    return (key ^ (key >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)


@inline
def _home_of(slots: NDArray[np.void], key: np.uint64) -> Any:
    return np.int64(((key >> np.uint64(32)) * np.uint64(len(slots))) >> np.uint64(32))


@inline
def _fetch_ahead(slots: NDArray[np.void], keys: Keys, i: int) -> None:
    """Have the slot of a later key on its way from memory while the i-th is dealt with."""
    prefetch(slots, _home_of(slots, keys[min(i + 16, len(keys) - 1)]))


@inline
def slot_of(slots: NDArray[np.void], key: np.uint64) -> int:
    """Where a key is, or else the free slot that it would take."""
    at = _home_of(slots, key)
    while slots[at].key != key and slots[at].key != 0:
        at = at + 1 if at + 1 < len(slots) else np.int64(0)
    return int(at)


@inline
def count_in(slots: NDArray[np.void], key: np.uint64) -> float:
    """One key's count in the ``slots`` of a `Counts`, for kernels."""
    return np.float64(slots[slot_of(slots, key)]["count"])


@kernel
def _add(slots: NDArray[np.void], keys: Keys, weights: Floats | None) -> None:
    for i in range(len(keys)):
        _fetch_ahead(slots, keys, i)
        slot = slots[slot_of(slots, keys[i])]
        slot["key"] = keys[i]
        if keys[i]:
            slot["count"] += 1.0 if weights is None else weights[i]


@kernel
def _get(slots: NDArray[np.void], keys: Keys) -> Floats:
    counts = np.empty(len(keys))
    for i in range(len(keys)):
        _fetch_ahead(slots, keys, i)
        counts[i] = count_in(slots, keys[i])
    return counts


@kernel
def numbered(keys: Keys) -> NDArray[np.int64]:
    """For each key, the index of its first occurrence."""
    slots = np.zeros(2 * len(keys) + 1, SLOT)
    first = np.zeros(len(slots), np.int64)
    numbers = np.empty(len(keys), np.int64)
    for i in range(len(keys)):
        _fetch_ahead(slots, keys, i)
        at = slot_of(slots, keys[i])
        if slots[at].key == 0:
            slots[at].key, first[at] = keys[i], i
        numbers[i] = first[at]
    return numbers
