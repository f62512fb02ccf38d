"""The measures that the character models give."""

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Record, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.sources.mixture import (
    LOOKAHEAD,
    P_FLOOR,
    Mixture,
    States,
    advance,
    advance_apart,
    copy_state,
)
from ocrfix.correction.context.sources.warming import (
    N_WALKS,
    STRETCH,
    WALK,
    is_large,
    walk_together,
    warm_stretch,
)
from ocrfix.jit import bare_kernel, step
from ocrfix.text.characters import (
    CASELESS,
    DIGIT,
    HYPHEN,
    LOWER,
    MARK,
    OTHER,
    SPACE,
    STOP,
    TRAITS,
    UPPER,
    Symbols,
    Traits,
)

_P_FLOOR_APART = 1e-5
_TINY = 1e-300


def measure_symbols(
    measures: Records, mixture: Mixture, candidates: Candidates, folded: Symbols
) -> NDArray[np.float32]:
    """Fill in the measures of each row. Returns the probability of each symbol of the rows."""
    each = np.empty(len(folded), np.float32)
    states = np.zeros((candidates.n_tokens + 1, len(mixture.weights) + 1), np.int32)
    drafted = np.empty((len(folded), 3), np.float32)
    walks = np.empty(N_WALKS, WALK)
    _score(mixture, TRAITS, candidates, folded, states, drafted, each, measures, walks)
    return each


@bare_kernel
def _score(
    mixture: Mixture, traits: Traits, candidates: Candidates, folded: Symbols, states: States,
    drafted: NDArray[np.float32], each: NDArray[np.float32], measures: Records, walks: Records,
) -> None:  # fmt: skip
    """Score each row between the drafts of the tokens around it."""
    symbols, bounds, drafts = candidates.symbols, candidates.bounds, candidates.drafts
    clean_weight = other_weight = _TINY
    for k in range(len(mixture.weights)):
        clean_weight += mixture.weights[k] * (k < mixture.n_clean)
        other_weight += mixture.weights[k] * (k >= mixture.n_clean)
    _read_drafts(mixture, traits, candidates, folded, states, drafted, walks)
    rows = len(drafts), len(drafts)
    for r in range(len(measures)):
        if r >= len(drafts) and r % N_WALKS == 0:
            _warm_rows(mixture, candidates, folded, states, r, walks)
        copy_state(states, rows[0], states, candidates.first[r])
        at, end, token, previous = bounds[r], bounds[r + 1], candidates.last[r], SPACE
        letters = shaped = after = clean = other = least = 1.0
        inside, beyond, is_draft = True, 0, drafts[candidates.first[r]] == r
        while beyond < LOOKAHEAD:
            if at == end:
                inside, token = False, token + 1
                if token == len(drafts):
                    break
                at, end = bounds[drafts[token]], bounds[drafts[token] + 1]
            if is_draft:
                p_clean, p_other, shape = drafted[at, 0], drafted[at, 1], drafted[at, 2]
            else:
                p_clean, p_other, shape = advance_apart(
                    mixture, traits, states, rows, previous, symbols[at], folded[at]
                )
            p = p_clean + p_other + P_FLOOR
            clean = max(clean * (p_clean / clean_weight + _P_FLOOR_APART), _TINY)
            other = max(other * (p_other / other_weight + _P_FLOOR_APART), _TINY)
            if inside:
                letters, shaped = max(letters * p, _TINY), max(shaped * shape, _TINY)
                each[at], least = p, min(least, p)
                _count_kind(measures[r], traits[symbols[at]].kind)
            else:
                after, beyond = max(after * p * shape, _TINY), beyond + 1
            previous, at = symbols[at], at + 1
        row = measures[r]
        row.letters, row.shape, row.after = _log(letters), _log(shaped), _log(after)
        row.clean, row.document, row.least_letter = _log(clean), _log(other), _log(least)
        row.length = bounds[r + 1] - bounds[r] - 1


@step
def _read_drafts(
    mixture: Mixture, traits: Traits, candidates: Candidates, folded: Symbols, states: States,
    drafted: NDArray[np.float32], walks: Records,
) -> None:  # fmt: skip
    """Keep the state before each token's draft, and what ``advance_apart`` says of its symbols."""
    advance(mixture, traits, states, (0, 0), SPACE, SPACE, SPACE)
    cold = 0
    for token, draft in enumerate(candidates.drafts):
        if cold < candidates.bounds[token + 1]:
            warm_stretch(mixture, folded, cold, walks)
            cold += STRETCH
        rows, previous = (token, token + 1), SPACE
        for at in range(candidates.bounds[draft], candidates.bounds[draft + 1]):
            drafted[at, 0], drafted[at, 1], drafted[at, 2] = advance_apart(
                mixture, traits, states, rows, previous, candidates.symbols[at], folded[at]
            )
            rows, previous = (token + 1, token + 1), candidates.symbols[at]


@step
def _warm_rows(
    mixture: Mixture, candidates: Candidates, folded: Symbols, states: States, first: int,
    walks: Records,
) -> None:  # fmt: skip
    """Prepare for scoring ``N_WALKS`` rows from ``first`` on, and the symbols after each."""
    bounds, last = candidates.bounds, len(candidates.first) - 1
    for k in range(len(mixture.weights)):
        for beyond in range(2 * is_large(mixture, k)):
            for i in range(N_WALKS):
                walk, r = walks[i], min(first + i, last)
                if beyond:
                    walk.at = bounds[candidates.last[r] + 1]
                    walk.end = min(walk.at + LOOKAHEAD, len(folded))
                else:
                    walk.node = states[candidates.first[r], k]
                    walk.at, walk.end = bounds[r], bounds[r + 1]
            walk_together(mixture, k, folded, walks)


@step
def _count_kind(row: Record, kind: int) -> None:
    row.small += (kind == LOWER) | (kind == CASELESS) | (kind == MARK)
    row.capitals += kind == UPPER
    row.digits += kind == DIGIT
    row.hyphens += kind == HYPHEN
    row.signs += (kind == OTHER) | (kind == STOP)


@step
def _log(p: float) -> float:
    return float(np.log(min(p, 1.0)))
