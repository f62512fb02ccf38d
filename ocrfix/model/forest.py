"""Boosted trees as plain arrays."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Matrix
from ocrfix.errors import ModelError
from ocrfix.jit import kernel
from ocrfix.model.features import Features, as_one

DEPTH = 6
N_LEAVES = 1 << DEPTH
SPLIT = np.dtype([("feature", "u4"), ("threshold", "f4")])

_BLOCK, _PART = 128, 1024


@dataclass(frozen=True)
class Forest:
    """Complete binary trees whose leaves add up to a change in log odds.

    Attributes
    ----------
    names
        The features that the splits number.
    splits : array of ``SPLIT``, shape (n_trees, N_LEAVES)
        Node 1 is the root. From node k, a value above the threshold leads to 2k + 1, others to 2k.
    leaves : array of float, shape (n_trees, N_LEAVES)
    """

    names: tuple[str, ...]
    splits: NDArray[np.void]
    leaves: NDArray[np.float32]

    def predict(self, *blocks: Features) -> Floats:
        """The blocks are joined a part at a time, which then stays in the processor's cache."""
        sums = np.empty(len(blocks[0].rows))
        for start in range(0, len(sums), _PART):
            part = slice(start, start + _PART)
            names, rows = as_one([Features(b.names, b.rows[part]) for b in blocks])
            sums[part] = _predict(rows, _columns(self.names, names), self.splits, self.leaves)
        return sums


NO_TREES = Forest((), np.zeros((0, N_LEAVES), SPLIT), np.zeros((0, N_LEAVES), np.float32))


@lru_cache(maxsize=8)
def _columns(wanted: tuple[str, ...], names: tuple[str, ...]) -> NDArray[np.int64]:
    if unknown := set(wanted) - set(names):
        raise ModelError(f"the model's ranker uses an unknown feature, {min(unknown)}")
    return np.array([names.index(name) for name in wanted])


@kernel
def _predict(
    rows: Matrix, columns: NDArray[np.int64], splits: NDArray[np.void], leaves: NDArray[np.float32]
) -> Floats:
    """Take a block of rows down each tree together, so that no step waits for another."""
    n, n_features = len(rows), len(columns)
    sums = np.zeros(n)
    block = np.empty(n_features * _BLOCK, np.float32)
    node = np.empty(_BLOCK, np.uint32)
    for start in range(0, n, _BLOCK):
        size = min(_BLOCK, n - start)
        for feature in range(n_features):
            for i in range(size):
                block[feature * _BLOCK + i] = rows[start + i, np.uint64(columns[feature])]
        for tree in range(len(splits)):
            node[:] = 1
            for _ in range(DEPTH):
                for i in range(size):
                    split = splits[tree, node[i]]
                    value = block[np.uint32(split.feature * _BLOCK + i)]
                    node[i] = 2 * node[i] + (value > split.threshold)
            for i in range(size):
                sums[start + i] += leaves[tree, np.uint32(node[i] - N_LEAVES)]
    return sums
