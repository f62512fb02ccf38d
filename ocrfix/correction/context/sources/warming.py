"""Bring the nodes that a text will need into the processor's cache. No result depends on it.

A walk through a large model waits for memory at every symbol. Several walks in turn wait together.
"""

import numpy as np

from ocrfix.arrays import Records
from ocrfix.correction.context.sources.mixture import Mixture, predict, trie_of
from ocrfix.jit import step
from ocrfix.text.characters import Symbols

WALK = np.dtype([("node", "i8"), ("at", "i8"), ("end", "i8")])
N_WALKS = 8
STRETCH = 40 * N_WALKS
_RUN_UP = 6
_LEAST_NODES = 40_000
"""A smaller model stays in the cache by itself."""


@step
def is_large(mixture: Mixture, k: int) -> bool:
    return bool(mixture.weights[k] and len(trie_of(mixture, k)[0]) > _LEAST_NODES)


@step
def walk_together(mixture: Mixture, k: int, folded: Symbols, walks: Records) -> None:
    """Take each walk through the k-th model to its end."""
    (nodes, root), busy = trie_of(mixture, k), True
    while busy:
        busy = False
        for i in range(N_WALKS):
            walk = walks[i]
            if walk.at < walk.end:
                walk.node = predict(nodes, root, walk.node, folded[np.uint64(walk.at)])[1]
                walk.at, busy = walk.at + 1, True


@step
def warm_stretch(mixture: Mixture, folded: Symbols, start: int, walks: Records) -> None:
    """Prepare for reading the ``STRETCH`` symbols from ``start``."""
    for k in range(len(mixture.weights)):
        if is_large(mixture, k):
            for i in range(N_WALKS):
                walk, at = walks[i], start + i * (STRETCH // N_WALKS)
                walk.node, walk.at = 0, max(at - _RUN_UP, 0)
                walk.end = min(at + STRETCH // N_WALKS, len(folded))
            walk_together(mixture, k, folded, walks)
