"""The terms that the built-in weights apply to, which are a block of the ranker's too."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Record, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.channel import GUESS
from ocrfix.correction.context.spans import around
from ocrfix.jit import bare_kernel, step
from ocrfix.model.confusions import SYMBOL_MASK
from ocrfix.model.features import columns
from ocrfix.text.characters import (
    BREAK,
    HYPHEN,
    LOWER,
    MARK,
    OTHER,
    SPACE,
    TRAITS,
    UPPER,
    Symbols,
    Traits,
)
from ocrfix.text.stream import FREE

_VOWELS = tuple(map(ord, "aeiouyjvæøаеиоуыэюяαεηιουω"))
"""Old and new spellings differ most in their vowels, which once included j and v."""

_RARE = 3.0
"""A ``least_share`` below this is rarer than about one word in three million."""

TERMS = columns(
    mixed="gain in log probability of the symbols and those after, under the whole mixture",
    clean="the same under the clean models, as far as they are trusted",
    document="the same under the documents' models, as far as the clean ones are not",
    after="the part of `mixed` that comes from the symbols after",
    words="gain in the measure `words`",
    pairs="gain in how well it goes with the words on either side",
    token="gain in the log counts of the exact text",
    shape="gain in log probability of case, digits and hyphens",
    unknown="how many of its words occur nowhere else",
    trusted_unlisted="words as read that the clean sources lack, times the trust in those",
    was_word="1 if a common word of four letters or more becomes a far commoner one",
    obvious="how much commoner a rare word becomes by one known confusion, not of vowels",
    obvious_twice="the same for a repeated word in a short text, where a repeat is no defence",
    habit_clean="gain under the clean models, times how much the document has its own spellings",
    habit_word="1 for a repeated word, times the same",
    changes="the number of changes",
    guess="changes that the table of confusions lacks",
    length="gain in length",
    inner_letter="letters added or dropped inside a word",
    vowel="vowels that become other vowels",
    recase="first letters that change case",
    accent_on_capital="capitals that change their accent",
    split="spaces put inside a word",
    join="spaces dropped between two pairs of letters",
    join_at_break="the same, times how much the text keeps its old line breaks",
    hyphen="hyphens changed",
    edge="signs and spaces dropped at the edge of a word",
    name="1 if the text as read is capitalised",
    number="1 if the text as read has more digits than small letters",
    bias="always 1",
    little_clean="how small the clean text is, from 0 to 1: a few pages mislead by chance",
    much_text="how large it is: a large corpus misleads by being of another kind",
)


class _Setting(NamedTuple):
    """What holds for a whole document, each from 0 to 1."""

    trust: float
    much_clean: float
    little_clean: float
    much_text: float
    short: float
    keeps_breaks: float


def terms_of(section: Section) -> Records:
    """The ``TERMS`` of each candidate."""
    stream, language, candidates = section.stream, section.language, section.candidates
    measures = section.measures
    sources, much_clean = language.sources, _much(language.sources.clean_size)
    # A long document makes up for a small clean text.
    little = bool(sources.clean) * (1 - much_clean) * (1 - 0.8 * _much(10 * language.own_size))
    # Where a text keeps its old line breaks, a gap in a word may be one that lost its hyphen.
    kept = np.count_nonzero((stream.symbols == BREAK) & (stream.freedom == FREE))
    setting = _Setting(
        trust=language.trust,
        much_clean=much_clean,
        little_clean=little,
        much_text=_much(sources.running_size),
        short=1 - _much(50 * language.own_size),
        keeps_breaks=min(1.0, (int(kept) + 1) / (0.004 * stream.n_tokens + 1)),
    )
    # Words that the document repeats and the clean text lacks, counted where that text is large.
    as_read = measures[: stream.n_tokens]
    own_words = (as_read["unlisted"] > 0) & (as_read["unknown"] == 0)
    habit = around(own_words * (15 * much_clean), 100.0, 0.0, 100.0)
    terms = np.zeros(candidates.n_candidates, TERMS)
    _fill(terms, candidates, measures, stream.symbols, TRAITS, setting, habit)
    return terms


def _much(n_words: float) -> float:
    return n_words / (n_words + 50_000)


@bare_kernel
def _fill(
    terms: Records, candidates: Candidates, measures: Records, symbols: Symbols, traits: Traits,
    setting: _Setting, habit: Floats,
) -> None:  # fmt: skip
    for i in range(len(candidates.changes)):
        _count_change(terms[candidates.owner[i]], candidates.changes[i], symbols, traits)
    for c in range(len(terms)):
        term, r = terms[c], candidates.n_originals + c
        now, was = measures[r], measures[candidates.original[r]]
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
        term.habit_clean = habit[candidates.first[r]] * (now.clean - was.clean)
        term.habit_word = habit[candidates.first[r]] * repeated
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
    term.guess += change.confusion == GUESS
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
