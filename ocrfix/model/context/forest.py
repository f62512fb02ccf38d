"""Boosted trees as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocrfix.errors import ModelError
from ocrfix.jit import kernel
from ocrfix.model.context.tally import Floats

DEPTH = 6
N_LEAVES = 1 << DEPTH
SPLIT = np.dtype([("feature", "u4"), ("threshold", "f4")])

_BLOCK = 128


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

    def predict(self, features: Mapping[str, Floats]) -> Floats:
        try:
            columns = np.array([features[name] for name in self.names], np.float32)
        except KeyError as error:
            unknown = error.args[0]
            raise ModelError(f"the model's ranker uses an unknown feature, {unknown}") from None
        return _predict(columns, self.splits, self.leaves)


@kernel
def _predict(
    columns: NDArray[np.float32], splits: NDArray[np.void], leaves: NDArray[np.float32]
) -> Floats:
    """Take a block of rows down each tree together, so that no step waits for another."""
    n_features, n = columns.shape
    sums = np.zeros(n)
    block = np.empty(n_features * _BLOCK, np.float32)
    node = np.empty(_BLOCK, np.uint32)
    for start in range(0, n, _BLOCK):
        size = min(_BLOCK, n - start)
        for feature in range(n_features):
            for i in range(size):
                block[feature * _BLOCK + i] = columns[feature, start + i]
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
