"""A character n-gram model with interpolated Kneser-Ney smoothing, laid out as a trie."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.jit import kernel
from ocrfix.text.characters import N_SYMBOLS, SILENT, SPACE, Symbols

NODE = np.dtype(
    [
        ("symbol", "i4"),
        ("mask", "u4"),
        ("children", "u4"),
        ("suffix", "u4"),
        ("p", "f4"),
        ("backoff", "f4"),
    ]
)
"""An n-gram.

It holds its last symbol, a mask with a bit for the lowest five bits of each child's symbol, its
first child, the node of the n-gram without its first symbol, the probability of the last symbol
after the others, and the weight of the shorter context.

Node 0 is the empty n-gram. Children are sorted by those five bits, and end where those of the
next node begin, so one more node closes the array.
"""

Nodes = NDArray[np.void]

_PRUNING_STEP = 4_000_000
"""For every so many symbols of text, n-grams of six or more must occur once more to be kept."""


def build_ngrams(
    folded: Symbols,
    order: int,
    *,
    leave_one_out: bool = False,
    weights: NDArray[np.float32] | None = None,
) -> Nodes:
    """Count the n-grams of a folded text, up to ``order`` symbols long.

    Parameters
    ----------
    leave_one_out
        Take one occurrence off every count, so that a word of this same text gets no credit for
        itself.
    weights
        For a list of words between spaces, the count of the word that each symbol belongs to.
        No n-gram then reaches across a space.
    """
    heard = folded != SILENT
    text = folded[heard]
    rare_from, rare = (2, 1) if leave_one_out else (6, min(len(text) // _PRUNING_STEP, 4))
    counted = np.empty(0, np.float32) if weights is None else weights[heard]
    symbol, parent, suffix, count, dropped, levels = _count(text, counted, order, rare_from, rare)
    nodes = np.zeros(len(symbol) + 1, NODE)
    _smooth(nodes, symbol, parent, suffix, count, dropped, levels, float(leave_one_out))
    return nodes


@kernel
def is_sound(nodes: Nodes) -> bool:
    """Whether every walk through a trie from a file stays inside it and comes to an end."""
    n = len(nodes) - 1
    if n < 1 or nodes[0].children != 1 or nodes[n].children > n:
        return False
    for k in range(n):
        node = nodes[k]
        if not (
            0 <= node.symbol < N_SYMBOLS
            and node.children <= nodes[k + 1].children
            and (node.suffix < k or k == 0)
            and 0 <= node.p <= 2
            and 0 <= node.backoff <= 1
        ):
            return False
    return True


@kernel
def _count(
    text: Symbols, weights: NDArray[np.float32], order: int, rare_from: int, rare: int
) -> tuple[NDArray[Any], ...]:
    """List the n-grams by length and then in the trie's order, with one radix pass a length.

    An n-gram's count is the number of distinct symbols before it, or else its frequency.
    ``dropped`` counts a node's children that were left out: from length ``rare_from`` on,
    those that occur ``rare`` times or less.
    """
    n, listed = len(text), len(weights) > 0
    first = np.zeros((text.max() if n else 0) + 2, np.int64)
    rank = np.zeros(len(first), np.int32)
    for at in range(n):
        rank[text[at]] = 1
    n_ranks = 0
    for low_bits in range(32):
        for s in range(low_bits, len(rank), 32):
            rank[s], n_ranks = n_ranks, n_ranks + rank[s]
    most = order * n + 1  # Only the pages that are written take memory.
    symbol, parent, suffix = (
        np.empty(most, np.int32),
        np.empty(most, np.int32),
        np.empty(most, np.int32),
    )
    count, before, dropped = (
        np.empty(most, np.float32),
        np.empty(most, np.float32),
        np.empty(most, np.float32),
    )
    symbol[0] = parent[0] = suffix[0] = count[0] = before[0] = dropped[0] = 0
    levels = np.ones(order + 1, np.int64)
    node, longer = np.zeros(n + 1, np.int32), np.empty(n + 1, np.int32)
    sorted_at, resorted = np.empty(n + 1, np.int32), np.empty(n + 1, np.int32)
    for at in range(n + 1):
        sorted_at[at] = at
    alive, size = n + 1, 1
    for length in range(1, order + 1):
        first[: n_ranks + 1] = 0
        kept = 0
        for i in range(alive):
            at = sorted_at[i] - 1
            if at < 0 or (listed and length > 2 and text[at + 1] == SPACE):
                continue
            if node[at] < 0:
                before[node[at + 1]] += 1
            else:
                first[rank[text[at]] + 1] += 1
                sorted_at[kept], kept = at, kept + 1
        for r in range(n_ranks):
            first[r + 1] += first[r]
        for i in range(kept):
            r = rank[text[sorted_at[i]]]
            resorted[first[r]] = sorted_at[i]
            first[r] += 1
        longer[:] = -1
        i = alive = 0
        while i < kept:
            at, j, total = resorted[i], i, 0.0
            while (
                j < kept and text[resorted[j]] == text[at] and node[resorted[j] + 1] == node[at + 1]
            ):
                total += weights[resorted[j] + length - 1] if listed else 1.0
                j += 1
            before[node[at + 1]] += 1
            if length >= rare_from and j - i <= rare:
                dropped[node[at]] += 1
            else:
                symbol[size], parent[size], suffix[size] = (
                    text[at + length - 1],
                    node[at],
                    node[at + 1],
                )
                count[size], before[size], dropped[size] = total, 0, 0
                for k in range(i, j):
                    longer[resorted[k]], sorted_at[alive] = size, resorted[k]
                    alive += 1
                size += 1
            i = j
        node, longer = longer, node
        levels[length] = size
    for i in range(size):
        if before[i] > 0:
            count[i] = before[i]
    return symbol[:size], parent[:size], suffix[:size], count[:size], dropped[:size], levels


@kernel
def _smooth(
    nodes: Nodes,
    symbol: NDArray[np.int32],
    parent: NDArray[np.int32],
    suffix: NDArray[np.int32],
    count: NDArray[np.float32],
    dropped: NDArray[np.float32],
    levels: NDArray[np.int64],
    left_out: float,
) -> None:
    """Fill in the links and probabilities, shorter n-grams first."""
    child, length = 1, 0
    for node in range(len(symbol) + 1):
        nodes[node].children, nodes[node].backoff = child, 1.0
        length += length < len(levels) and node == levels[length]
        singles = dropped[node] if node < len(symbol) else 0.0
        end, total = child, singles
        while end < len(symbol) and parent[end] == node:
            total += count[end]
            end += 1
        spare = left_out if node else 0.0
        total = max(total - spare, 1.0)
        ceded = max(singles - spare, 0.0) * _discount(1.0, length)
        for c in range(child, end):
            own = max(count[c] - spare - _discount(count[c] - spare, length), 0.0)
            nodes[c].symbol, nodes[c].suffix, nodes[c].p = symbol[c], suffix[c], own / total
            nodes[node].mask |= 1 << (symbol[c] & 31)
            ceded += _discount(count[c], length)
        rest = min(ceded / total, 1.0) if end > child else 1.0
        for c in range(child, end):
            nodes[c].p += rest * (nodes[suffix[c]].p if node else 1.0 / (end - child))
        nodes[node].backoff, child = rest, end


@kernel
def _discount(count: float, context_length: int) -> float:
    """What a count cedes to shorter contexts: more when it is large or its context long."""
    single = min(0.55 + 0.05 * context_length, 0.9)
    return min(count, single * (1.0 if count <= 1 else 1.55 if count <= 2 else 2.0))
