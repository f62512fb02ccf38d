"""What the document's profile adds: for mending its engine's habits, against modernising."""

import re
from functools import cache

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.correction.context.profile.rewrites import known_spellings
from ocrfix.correction.context.propose.profiled import profiled_forms
from ocrfix.correction.context.score.kinds import is_letter, kinds_of, summed
from ocrfix.correction.context.section import Section, once
from ocrfix.correction.context.spans import around
from ocrfix.model.confusions import BITS, MAX_SIDE, SYMBOL_MASK, lookalikes, pack
from ocrfix.text.characters import LOWER
from ocrfix.text.counts import Counts, joined

_AGAINST_KNOWN, _AGAINST_BARING = 4.0, 1.0
"""The log odds against undoing a known spelling or an elision, and against taking off an accent."""
_AGAINST_RANKED = 1.5
_ELIDED, _AGAINST_ELIDED = re.compile(r"['’](?<=[a-z]{3}.)(?:[dnt]|st|r[a-z]*)\b"), 3.0
"""As in ``wou'd`` or ``glitt'ring``, whose parts are no words."""
_OLD_WEIGHT, _AGAINST_OLD = 20.0, 3.0
"""The log odds against an accent or a guess, by the share of old spellings nearby, and at most."""
_RESPELLED_WEIGHT, _MOST_RESPELLED, _MOST_DOUBTED = 0.5, 6.0, 2.0
_SLIGHT, _ENDING_WEIGHT = ((-3, 0, 3), (-0.6, 0.6, 1.1)), 0.5
"""The shift at three log odds of the profile, for a rare confusion, and its share for an ending."""
_HALF_HABIT, _HABIT_WEIGHT, _MOST_LOG_ODDS = 0.12, 0.7, 6.0
"""At this rate a confusion is half a habit, which closes this share of the gap to the profile."""
_COMMON_CONFUSION, _AGAINST_COPY = 0.03, 3.0


@once
def for_spelling(section: Section) -> Floats | float:
    """The log odds against candidates that would change the printer's spelling to today's."""
    if not (profiled := section.profiled):
        return 0.0
    kinds, changes = kinds_of(section), section.candidates.changes
    elision = (changes["length"] == 1) & (kinds.read["folded"] == ord("'"))
    elision &= is_letter(kinds.printed["kind"]) & (kinds.before == LOWER) & (kinds.after == LOWER)
    against = _AGAINST_KNOWN * elision
    elided = np.zeros(section.stream.n_tokens)
    elided[section.stream.tokens_matching(_ELIDED)] = _AGAINST_ELIDED
    against += kinds.lettered * elided[kinds.token]
    # Amid old spellings, a strange ending or what no look-alike explains is more likely one more.
    old = around(profiled.is_respelled.astype(float), 20.0, 0.0, 3.0)[kinds.token]
    ending = (kinds.before == LOWER) & ~is_letter(kinds.after)
    unlike = kinds.accent | ((kinds.guess | ending) & kinds.lettered)
    against += unlike * np.minimum(_OLD_WEIGHT * old, _AGAINST_OLD)
    against += _AGAINST_BARING * (kinds.accent & (kinds.printed["folded"] == kinds.printed["bare"]))
    respelled = _RESPELLED_WEIGHT * np.minimum(profiled.respelled[kinds.token], _MOST_RESPELLED)
    spelled = summed(
        section, _AGAINST_KNOWN * _is_known_spelling(section) + kinds.lettered * respelled
    )
    # Where the profile has weighed both explanations, its odds set a limit.
    most = _MOST_DOUBTED + np.log1p(1 / (_profile_odds(section)[0] + 1e-30))
    return -summed(section, against) - np.minimum(spelled, most)


def for_spelling_with_ranker(section: Section) -> Floats | float:
    """Typed text often has today's spelling for the printer's, and a ranker learns that too."""
    if not section.ranker:
        return 0.0
    return np.where(summed(section, _is_known_spelling(section)) > 0, -_AGAINST_RANKED, 0.0)


@once
def _profile_odds(section: Section) -> tuple[Floats, Floats]:
    """For each candidate, the profile's odds or 0, and the rate of its likeliest misreading."""
    profiled, number, n = section.profiled, section.proposed[profiled_forms], len(section.terms)
    assert profiled
    (kept,), (odds, rate) = (number >= 0).nonzero(), np.zeros((2, n))
    np.add.at(odds, number[kept], [profiled.proposals[k].odds for k in kept.tolist()])
    rate[number[kept]] = profiled.rate[kept]
    return odds, rate


def for_profile(section: Section) -> Floats | float:
    """For the candidates that the profile proposed, and against others that copy a habit.

    The built-in weights know more of a rare confusion than the profile does. But they take a form
    that recurs for a spelling, so where a confusion is a habit the profile's odds prevail.
    """
    if not section.profiled:
        return 0.0
    (odds, rate), kinds = _profile_odds(section), kinds_of(section)
    log_odds = np.minimum(np.log(odds + 1e-30), _MOST_LOG_ODDS)
    habit = rate**2 / (rate**2 + _HALF_HABIT**2)
    built_in = section.estimate.log_odds - for_spelling(section)
    ending = summed(section, kinds.lettered & (kinds.before == LOWER) & ~is_letter(kinds.after)) > 0
    slight = np.interp(log_odds, *_SLIGHT) * np.where(ending, _ENDING_WEIGHT, 1)
    shift = (1 - habit) * slight + habit * _HABIT_WEIGHT * (
        log_odds - np.minimum(built_in, _MOST_LOG_ODDS)
    )
    # Printers left accents off capitals, which no word list shows.
    shift = np.where(section.terms["accent_on_capital"] > 0, np.minimum(shift, 0), shift)
    # The end of a word has its own letter shapes, and the profile counts it apart.
    copies = summed(
        section, kinds.lettered & (section.estimate.p > _COMMON_CONFUSION) & ~is_letter(kinds.after)
    )
    return np.where(odds > 0, shift, -_AGAINST_COPY * (copies > 0))


def _is_known_spelling(section: Section) -> Bools:
    """Whether each change undoes a known spelling, alone or with a letter next to it."""
    changes, symbols, table = section.candidates.changes, section.stream.symbols, _spellings()
    read, printed = changes["read"], changes["printed"]
    before = symbols[changes["at"] - 1].astype(np.int64)
    after = symbols[changes["at"] + changes["length"]].astype(np.int64)

    def followed(side: Ints) -> Ints:
        return side | after << np.where(side > SYMBOL_MASK, 2 * BITS, BITS * (side > 0))

    short = np.maximum(read, printed) >> BITS * (MAX_SIDE - 1) == 0
    beside = table[joined(before | printed << BITS, before | read << BITS)]
    beside += table[joined(followed(printed), followed(read))]
    return table[joined(printed.copy(), read.copy())] + beside * short > 0


@cache
def _spellings() -> Counts:
    """The table's spellings of letters, in each case, but for those that are look-alikes too."""
    pairs = {
        (case(modern), case(old))
        for modern, old in known_spellings()
        for case in (str.lower, str.capitalize, str.upper)
        if modern
    }
    sides = np.array([(pack(a), pack(b)) for a, b in sorted(pairs - set(lookalikes()))]).T
    return Counts.of(joined(sides[0].copy(), sides[1].copy()))
