"""The character models as one mixture, walked a symbol at a time by compiled code.

The kernels here and in the search allocate nothing and trust their arguments.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Ints
from ocrfix.jit import bare_kernel, prefetch, step
from ocrfix.model.ngrams import Nodes
from ocrfix.text.characters import (
    BREAK,
    DIGIT,
    HYPHEN,
    LOWER,
    SHARP_S,
    SILENT,
    SPACE,
    STOP,
    UPPER,
    Symbols,
    Traits,
)

States = NDArray[np.int32]
"""Shape (n_rows, n_models + 1): the node that each model has reached, and then a case state."""

LOOKAHEAD = 5
"""How many symbols after a candidate count towards its score."""

# The case states: what precedes a letter. The models are blind to case, so the chance of a
# capital comes from these alone.
NEW_WORD, NEW_SENTENCE, AFTER_SMALL, AFTER_CAPITAL, AFTER_CAPITALS, AFTER_CAPITAL_WORD = range(6)
_P_CAPITAL = (0.14, 0.75, 0.001, 0.06, 0.97, 0.6)
_P_SILENT_HYPHEN, _P_SPLITTING_HYPHEN, _P_EACH_DIGIT = 0.004, 0.01, 0.2
_P_POINT, _P_SHARP_S = 0.1, 0.3
_S = ord("s")
P_FLOOR = 1e-7
_COMMON_SIGNS = tuple(map(ord, ",;:'-)"))
_FEW_NODES = 5000
"""The more nodes beyond these, the more it tells that a letter was never seen."""


class Mixture(NamedTuple):
    """The models that start at ``roots`` in ``nodes``, and last the document's ``own``.

    The first ``n_clean`` were counted on text without OCR errors.
    """

    nodes: Nodes
    own: Nodes
    roots: Ints
    listed: NDArray[np.bool_]
    weights: Floats
    n_clean: int


@step
def trie_of(mixture: Mixture, k: int) -> tuple[Nodes, int]:
    """The array that holds the k-th model, and its root there."""
    return (mixture.own, 0) if k == len(mixture.roots) else (mixture.nodes, mixture.roots[k])


@step
def bits_set(bits: int) -> int:
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return (bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@step
def predict(nodes: Nodes, root: int, node: int, symbol: int) -> tuple[float, int]:
    """The probability of a symbol after a node's n-gram, and the node that follows."""
    weight, bit = 1.0, 1 << (symbol & 31)
    while True:
        # Unsigned indices spare the test for negative ones.
        here = nodes[np.uint64(root + node)]
        if here.mask & bit:
            # Unless symbols share their bit, the mask tells the child's exact place.
            child = here.children + bits_set(here.mask & bit - 1)
            while child < nodes[np.uint64(root + node + 1)].children:
                found = nodes[np.uint64(root + child)]
                if found.symbol == symbol:
                    prefetch(nodes, root + found.children)
                    prefetch(nodes, root + found.suffix)
                    return weight * found.p, child
                child += 1
        if node == 0:
            return 0.0, 0
        weight, node = weight * here.backoff, here.suffix


@step
def _ask(
    mixture: Mixture, traits: Traits, k: int, node: int, symbol: int, last: int
) -> tuple[float, int]:
    """``predict`` for the k-th model, with stand-ins for the symbols that it has never seen.

    A letter's is its form without accents, and a sign's is the space.
    """
    (nodes, root), trait = trie_of(mixture, k), traits[np.uint32(symbol)]
    is_letter = (trait.kind >= LOWER) & (trait.kind <= DIGIT)
    if k == len(mixture.roots):
        direct = True
    else:
        repeats = (symbol == SPACE) & (nodes[np.uint64(root + node)].symbol == SPACE)
        direct = is_letter | (not (mixture.listed[k] | repeats))
    if direct:
        p, after = predict(nodes, root, node, symbol)
        if after or k == len(mixture.roots):
            return p, after
    if not trait.bare:  # A vowel point, which the model's text did without.
        return _P_POINT, node
    p, node = predict(
        nodes, root, node, _S if symbol == SHARP_S else trait.bare if is_letter else SPACE
    )
    if symbol == SHARP_S:
        second, node = predict(nodes, root, node, _S)
        return p * second * _P_SHARP_S, node
    if is_letter:
        return p * min(0.2, _FEW_NODES / len(nodes)), node
    if LOWER <= traits[last].kind <= DIGIT:
        common = trait.kind == STOP or symbol in _COMMON_SIGNS
        return p * (0.85 if symbol == SPACE else 0.03 if common else 0.0005), node
    return 0.7 if symbol == SPACE and last != SPACE else 0.005, node


def _shape_of(case: int, kind: int) -> tuple[float, int]:
    """The probability of what folding hides of a symbol, its case or digit, and the next state."""
    if kind == LOWER:
        return 1.0 - _P_CAPITAL[case], AFTER_SMALL
    if kind == UPPER:
        run = case in (AFTER_CAPITAL, AFTER_CAPITALS)
        return _P_CAPITAL[case], AFTER_CAPITALS if run else AFTER_CAPITAL
    p = _P_EACH_DIGIT if kind == DIGIT else 1.0
    if kind == STOP or (case == NEW_SENTENCE and not LOWER <= kind <= DIGIT):
        return p, NEW_SENTENCE
    return p, AFTER_CAPITAL_WORD if case >= AFTER_CAPITALS else NEW_WORD


_SHAPES = np.array([[_shape_of(case, kind) for kind in range(STOP + 1)] for case in range(6)])
_P_SHAPE, _NEXT_CASE = _SHAPES[..., 0].copy(), _SHAPES[..., 1].astype(np.int32)


@step
def _shape(traits: Traits, case: int, symbol: int, folded: int) -> tuple[float, int]:
    """``_shape_of``, but for hyphens, which may be silent or stand for a space."""
    kind = traits[np.uint32(symbol)].kind
    p, after = _P_SHAPE[np.uint32(case), kind], _NEXT_CASE[np.uint32(case), kind]
    if kind != HYPHEN:
        return p, after
    if folded == SILENT:
        return _P_SILENT_HYPHEN, case if symbol == BREAK else NEW_WORD
    return _P_SPLITTING_HYPHEN if folded == SPACE else p, after


@step
def advance_apart(
    mixture: Mixture, traits: Traits, states: States, rows: tuple[int, int], last: int,
    symbol: int, folded: int,
) -> tuple[float, float, float]:  # fmt: skip
    """Read a symbol in state ``rows[0]``, and put the next state into ``rows[1]``.

    Returns its weighted probability under the clean models and under the others, and the
    probability of its case or digit. ``last`` is the symbol before it.
    """
    before, after, n = np.uint64(rows[0]), np.uint64(rows[1]), len(mixture.weights)
    shape, states[after, n] = _shape(traits, states[before, n], symbol, folded)
    clean = other = 0.0
    for k in range(n):
        node = states[before, k]
        if mixture.weights[k]:
            p = 1.0
            if folded != SILENT:
                p, node = _ask(mixture, traits, k, node, folded, last)
            if k < mixture.n_clean:
                clean += mixture.weights[k] * p
            else:
                other += mixture.weights[k] * p
        states[after, k] = node
    return clean, other, shape


@step
def advance(
    mixture: Mixture, traits: Traits, states: States, rows: tuple[int, int], last: int,
    symbol: int, folded: int,
) -> float:  # fmt: skip
    """`advance_apart`, with its three results combined into one probability."""
    clean, other, shape = advance_apart(mixture, traits, states, rows, last, symbol, folded)
    return (clean + other + P_FLOOR) * shape


@step
def copy_state(target: States, to: int, source: States, row: int) -> None:
    for k in range(target.shape[1]):
        target[np.uint64(to), k] = source[np.uint64(row), k]


@bare_kernel
def source_probabilities(
    mixture: Mixture, traits: Traits, folded: Symbols, nodes: Ints, out: Floats
) -> None:
    """Fill ``out``, of shape (n_models, n_symbols), with probabilities. No symbol may be silent."""
    for at in range(len(folded)):
        for k in range(len(nodes)):
            out[k, at], nodes[k] = _ask(mixture, traits, k, nodes[k], folded[at], folded[at - 1])
