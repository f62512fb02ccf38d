"""Find the words of a trie that a few rewrites turn into a form as read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints, Record, Records
from ocrfix.jit import bare_kernel, step
from ocrfix.model.confusions import BITS, SYMBOL_MASK, pack
from ocrfix.model.profile import FINAL, INITIAL, MEDIAL, Rewrite
from ocrfix.model.vocabulary import PREFIX
from ocrfix.text.characters import SHARP_S, SPACE, TRAITS, Symbols, Traits, describe, encode
from ocrfix.text.stream import token_starts

MAX_REWRITES = 4
PATH = np.dtype(
    [
        ("form", "i4"), ("p", "f4"), ("n", "i4"),
        ("at", "i4", MAX_REWRITES), ("rewrite", "i4", MAX_REWRITES),
        ("weight", "f4"), ("node", "i4"), ("end", "i4"), ("guess", "i8"),
    ]
)  # fmt: skip
"""A word with probability ``p`` gives a form by ``n`` rewrites, ``at`` these offsets in the form.

``weight``, ``node`` and ``end`` say how far a search has come. A path with a single guess has the
rewrite -1: the packed letters ``guess`` stand for the form's symbols from ``at[0]`` to ``end``.
"""

ANY_WORD = np.array([(0, 0, 0, 1.0, 1.0)], PREFIX)
"""A trie of one node stands for all words."""

_INDEXED = np.dtype(
    [*((n, "i8") for n in ("first", "number", "result", "source")), ("most", "f8"), ("p", "f8", 3)]
)
_BEAM, _LEAST_WEIGHT, _P_GUESSED = 3e-4, 1e-7, 1e-3
_POOL = 600
_S = ord("s")


class Forms(NamedTuple):
    """Words as read, each with a closing space, and where each starts."""

    symbols: Symbols
    starts: Ints

    @classmethod
    def of(cls, forms: Sequence[str]) -> "Forms":
        symbols = encode(" ".join([*forms, ""]))
        return cls(symbols, token_starts(symbols))


def index_rewrites(rewrites: Sequence[Rewrite], rates: Floats, used: Bools) -> Records:
    """Sort rewrites by the first symbol of their result and then by falling rate."""
    numbers = np.flatnonzero(used).tolist()
    describe("".join(rewrites[k].source for k in numbers))
    index = np.zeros(len(numbers) + 1, _INDEXED)
    listed, index["first"] = index[:-1], SYMBOL_MASK
    listed["number"], listed["p"] = numbers, rates[numbers]
    listed["result"] = [pack(rewrites[k].result) for k in numbers]
    listed["source"] = [pack(rewrites[k].source) for k in numbers]
    listed["first"], listed["most"] = listed["result"] & SYMBOL_MASK, listed["p"].max(axis=1)
    return index[np.lexsort((-index["most"], index["first"]))]


def paths_to(forms: Forms, trie: Records, index: Records, floors: Floats, guess: Ints) -> Records:
    """The ``PATH`` records to each form whose probability, rates included, reaches its floor.

    A form that is itself in the trie always has that path. ``guess`` is, for each form, the most
    letters that one guessed rewrite may put in.
    """
    openings, pool = index["first"].searchsorted(forms.symbols), np.zeros(_POOL, PATH)
    parts, form = [pool[:0]], 0
    while form < len(floors):
        found = np.empty(4 * len(floors) + 4 * _POOL, PATH)
        form, n = _search(forms, trie, TRAITS, index, openings, floors, guess, pool, found, form)
        parts.append(found[:n])
    return parts[1] if len(parts) == 2 else np.concatenate(parts)


@step
def _follow(trie: Records, traits: Traits, node: int, symbol: int) -> int:
    """The child of a node by a symbol as written, or -1."""
    letter = traits[symbol].folded
    for _ in range(1 + (letter == SHARP_S) if traits[symbol].bare and len(trie) > 1 else 0):
        node = trie[node].child
        while node and trie[node].symbol != (_S if letter == SHARP_S else letter):
            node = trie[node].sibling
        if not node:
            return -1
    return node


@step
def _rewrite(
    symbols: Symbols, trie: Records, traits: Traits, rewrite: Record, new: Record, start: int,
    floor: float,
) -> bool:  # fmt: skip
    """Undo a rewrite at the end of a path, if it fits there and can still reach the floor."""
    rest, at = rewrite.result, new.end
    while rest and symbols[new.end] == rest & SYMBOL_MASK:
        rest, new.end = rest >> BITS, new.end + 1
    if rest:
        return False
    place = INITIAL if at == start else FINAL if symbols[new.end] == SPACE else MEDIAL
    new.weight, rest = new.weight * rewrite.p[place], rewrite.source
    while rest and new.node >= 0:
        new.node, rest = _follow(trie, traits, new.node, rest & SYMBOL_MASK), rest >> BITS
    new.at[new.n], new.rewrite[new.n], new.n = at - start, rewrite.number, new.n + 1
    likely = new.node >= 0 and new.weight * trie[new.node].best >= floor
    return bool(likely and new.weight > _LEAST_WEIGHT)


@step
def _guess(
    symbols: Symbols, trie: Records, traits: Traits, path: Record, node: int, at: int, widest: int,
    least: float, found: Records,
) -> int:  # fmt: skip
    """Put up to ``widest`` letters for one symbol, or one for two or none. Returns the count."""
    n, here, one, two = 0, traits[symbols[at]].folded, node, node
    while two or not (one or node):
        letters = (
            trie[one].symbol * (one != node) | (np.int64(trie[two].symbol) * (two != one)) << BITS
        )
        single = one != node and two == one
        for end in range(at + (not single), at + 2 + single):
            if end > at and symbols[end - 1] == SPACE:
                break
            last = traits[symbols[end - 1]].folded
            if end > at and one != node and (trie[one].symbol == here or trie[two].symbol == last):
                continue
            rest, reached = end, two
            while reached >= 0 and symbols[rest] != SPACE:
                reached, rest = _follow(trie, traits, reached, symbols[rest]), rest + 1
            if reached >= 0 and trie[reached].p >= least and n < len(found):
                found[n] = path
                new, n = found[n], n + 1
                new.p, new.n, new.at[0], new.rewrite[0] = trie[reached].p, 1, at - path.end, -1
                new.end, new.guess = end - path.end, letters
        two = trie[two].child if two == one else trie[two].sibling
        if one == node or widest < 2 or not two or trie[two].best < least:
            one = two = trie[node].child if one == node else trie[one].sibling
            if not one or trie[one].best < least:
                break
    return n


@bare_kernel
def _search(
    forms: Forms, trie: Records, traits: Traits, index: Records, openings: Ints, floors: Floats,
    guess: Ints, pool: Records, found: Records, form: int,
) -> tuple[int, int]:  # fmt: skip
    """Search from a form on until ``found`` is full. Returns the next form and the paths written.

    Each path in the pool ends in a rewrite. It is followed along the rest of the form as read, and
    each rewrite that fits on the way starts another.
    """
    symbols, n = forms.symbols, 0
    while form < len(floors) and n + 2 * _POOL < len(found):
        start, floor, used, taken, room = forms.starts[form], floors[form], 1, 0, n + _POOL
        pool[0].form, pool[0].weight, pool[0].end = form, 1.0, start
        while taken < used:
            path, is_plain, taken = pool[taken], taken == 0, taken + 1
            node, at = path.node + 0, path.end + 0
            while node >= 0 and (is_plain or path.weight * trie[node].best >= floor):
                need = floor / (path.weight * trie[node].best)
                for side in range(2 if path.n < MAX_REWRITES else 0):
                    r, first = (openings[at], symbols[at]) if side else (0, 0)
                    while index[r].first == first and index[r].most >= need and used < _POOL:
                        pool[used] = path
                        pool[used].node, pool[used].end = node, at
                        used += _rewrite(symbols, trie, traits, index[r], pool[used], start, floor)
                        r += 1
                if is_plain and guess[form]:
                    least, free = floor / _P_GUESSED, found[n:room]
                    n += _guess(symbols, trie, traits, path, node, at, guess[form], least, free)
                if symbols[at] == SPACE:
                    if trie[node].p and (is_plain or path.weight * trie[node].p >= floor):
                        found[n] = path
                        found[n].p, n = trie[node].p, n + 1
                        floor = max(floor, _BEAM * path.weight * trie[node].p)
                    break
                node, at = _follow(trie, traits, node, symbols[at]), at + 1
        form += 1
    return form, n
