"""The built-in weighing of the evidence, which needs no ground truth."""

from typing import NamedTuple

import numpy as np

from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.mixture import Record, Records, Traits
from ocrfix.correction.context.moves import GUESS
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import around
from ocrfix.jit import bare_kernel, kernel, step
from ocrfix.model.context.characters import (
    BREAK,
    HYPHEN,
    LOWER,
    MARK,
    OTHER,
    SPACE,
    TRAITS,
    UPPER,
    Symbols,
)
from ocrfix.model.context.rules import SYMBOL_MASK
from ocrfix.model.context.stream import FREE, Stream
from ocrfix.model.context.table import Matrix, matrix_of, row_type
from ocrfix.model.context.tally import Floats

_VOWELS = tuple(map(ord, "aeiouyjvæøаеиоуыэюяαεηιουω"))
"""Old and new spellings differ most in their vowels, which once included j and v."""

_RARE = 3.0
"""A ``least_share`` below this is rarer than about one word in three million."""

WEIGHTS = {
    # The language: how much likelier the candidate is than the text as read.
    "mixed": 0.2,
    "clean": 0.14,
    "document": 0.2,
    "after": -0.15,
    "words": 0.13,
    "pairs": 0.3,
    "token": 0.11,
    "shape": 0.4,
    "unknown": -0.5,
    "trusted_unlisted": 0.7,
    "was_word": -1.3,
    # One known confusion makes a far commoner word. In a short text, a repeat is no defence.
    "obvious": 0.35,
    "obvious_twice": 0.4,
    # A document with spellings of its own is held less to the clean text's.
    "habit_clean": -0.11,
    "habit_word": -1.4,
    # The kind of change.
    "changes": 1.55,
    "guess": -0.5,
    "length": -0.25,
    "inner_letter": -0.5,
    "vowel": -0.6,
    "recase": -1.1,
    "accent_on_capital": -2.0,
    "split": -0.4,
    "join": 0.8,
    "join_at_break": -6.0,
    "hyphen": -1.2,
    "edge": -0.3,
    "name": -0.1,
    "number": -0.6,
    # A few pages mislead by chance, and a large corpus by being of another kind.
    "bias": -1.35,
    "little_clean": -0.5,
    "much_text": -0.05,
}
"""What each term adds to a candidate's log odds against the text as read."""

TERMS = row_type(" ".join(WEIGHTS))
_WEIGHTS = np.array([*WEIGHTS.values()])


class _Setting(NamedTuple):
    """What holds for a whole document, each from 0 to 1."""

    trust: float
    much_clean: float
    little_clean: float
    much_text: float
    short: float
    keeps_breaks: float


def weigh_terms(
    stream: Stream, knowledge: Knowledge, readings: Readings, measures: Records
) -> tuple[Records, Floats]:
    """The ``TERMS`` of each candidate, and the log odds that they add up to."""
    library, much_clean = knowledge.library, _much(knowledge.library.clean_size)
    # A long document makes up for a small clean text.
    little = bool(library.clean) * (1 - much_clean) * (1 - 0.8 * _much(10 * knowledge.own_size))
    # Where a text keeps its old line breaks, a gap in a word may be one that lost its hyphen.
    kept = np.count_nonzero((stream.symbols == BREAK) & (stream.freedom == FREE))
    setting = _Setting(
        trust=knowledge.trust,
        much_clean=much_clean,
        little_clean=little,
        much_text=_much(library.running_size),
        short=1 - _much(50 * knowledge.own_size),
        keeps_breaks=min(1.0, (int(kept) + 1) / (0.004 * stream.n_tokens + 1)),
    )
    # Words that the document repeats and the clean text lacks, counted where that text is large.
    as_read = measures[: stream.n_tokens]
    own_words = (as_read["unlisted"] > 0) & (as_read["unknown"] == 0)
    habit = around(own_words * (15 * much_clean), 100.0, 0.0, 100.0)
    terms = np.zeros(readings.n_candidates, TERMS)
    _fill(terms, readings, measures, stream.symbols, TRAITS, setting, habit)
    return terms, _weighted_sum(matrix_of(terms), _WEIGHTS)


def _much(n_words: float) -> float:
    return n_words / (n_words + 50_000)


@kernel
def _weighted_sum(rows: Matrix, weights: Floats) -> Floats:
    """Unlike a matrix product, this adds in the same order on every machine."""
    sums = np.zeros(len(rows))
    for i in range(len(rows)):
        for k in range(len(weights)):
            sums[i] += weights[k] * rows[i, k]
    return sums


@bare_kernel
def _fill(
    terms: Records, readings: Readings, measures: Records, symbols: Symbols, traits: Traits,
    setting: _Setting, habit: Floats,
) -> None:  # fmt: skip
    for i in range(len(readings.changes)):
        _count_change(terms[readings.makers[i]], readings.changes[i], symbols, traits)
    for c in range(len(terms)):
        term, r = terms[c], readings.n_originals + c
        now, was = measures[r], measures[readings.original[r]]
        common, repeated = was.least_share > _RARE, was.least_document > 0
        term.after, term.words = now.after - was.after, now.words - was.words
        term.mixed, term.shape = now.letters - was.letters + term.after, now.shape - was.shape
        term.clean = (now.clean - was.clean) * min(1.0, 10 * setting.trust)
        term.document = (now.document - was.document) * (1 - setting.trust)
        term.pairs = now.pair_left + now.pair_right - was.pair_left - was.pair_right
        term.token = now.token_clean + now.token_document - was.token_clean - was.token_document
        term.unknown, term.trusted_unlisted = now.unknown, was.unlisted * setting.trust
        term.was_word = common and was.shortest > 3 and now.unigram - was.unigram > 4
        if term.changes == 1 and not (term.guess or term.vowel or common) and was.length > 2:
            term.obvious = max(now.least_share - was.least_share - 7, 0.0) * setting.much_clean
        term.obvious_twice = term.obvious * repeated * setting.short
        term.habit_clean = habit[readings.first[r]] * (now.clean - was.clean)
        term.habit_word = habit[readings.first[r]] * repeated
        term.length, term.join_at_break = now.length - was.length, term.join * setting.keeps_breaks
        term.name, term.number = was.capitals == 1 and was.small > 1, was.digits > was.small
        term.bias, term.little_clean, term.much_text = 1, setting.little_clean, setting.much_text


@step
def _count_change(term: Record, change: Record, symbols: Symbols, traits: Traits) -> None:
    """Count the kinds of change that are often a matter of spelling or style, not of misreading."""
    start, end = change.at, change.at + change.length
    read, printed = traits[change.read & SYMBOL_MASK], traits[change.printed & SYMBOL_MASK]
    sign = change.read != 0 and (read.kind == OTHER or read.kind >= HYPHEN)
    space = change.read == SPACE or change.printed == SPACE
    same, akin = read.folded == printed.folded, read.bare == printed.bare
    follows, dropped = _is_letter(symbols, traits, start - 1), change.printed == 0
    inside = follows and _is_letter(symbols, traits, end)
    deep = (
        inside and _is_letter(symbols, traits, start - 2) and _is_letter(symbols, traits, end + 1)
    )
    term.changes += 1
    term.guess += change.rule == GUESS
    term.vowel += not akin and read.bare in _VOWELS and printed.bare in _VOWELS
    term.inner_letter += inside and change.length + (not dropped) == 1 and not (sign or space)
    term.recase += same and not follows
    term.accent_on_capital += read.kind == UPPER and akin and not same
    term.split += change.printed == SPACE and inside
    term.join += change.read == SPACE and dropped and deep
    term.hyphen += read.kind == HYPHEN and change.read != BREAK
    term.edge += (sign or space) and dropped and not inside


@step
def _is_letter(symbols: Symbols, traits: Traits, at: int) -> bool:
    return bool(0 <= at < len(symbols) and LOWER <= traits[symbols[at]].kind <= MARK)
