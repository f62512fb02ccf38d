"""What kind of witness each reading is, as the documents show without any truth."""

import numpy as np

from ocrfix.arrays import Bools, Floats
from ocrfix.correction.context.readings.misreadings import HAS_IT, UNCOVERED, compare
from ocrfix.correction.context.readings.tally import Tally, groups_of, ledger_of
from ocrfix.correction.context.section import Section
from ocrfix.text.counts import joined

_SURE = 0.8
"""From this probability on, by the document alone, a candidate shows an error of its engine."""
_USUALLY_REPEATED, _LEAST_REPEATED = 0.2, 0.03
_PRIOR_ERRORS = 5.0
_SPOILED_SHARE, _SPOILED_RATE = (0.12, 0.3), (0.0015, 0.0035)
"""A reading is a rewrite below the first of each pair, and an engine's above the second of either:
the share of its changes to known words that leave no word, and their number for each token."""


def repeats_errors(section: Section) -> tuple[Floats, Floats]:
    """The chance that each reading repeats an error: any, and that which each candidate mends.

    Engines with the same fault agree on it, and so does a rewrite with whatever it left alone.
    Errors that are plain from the document alone show how often that is, for each confusion.
    """
    comparison, ledger, candidates = compare(section), ledger_of(section), section.candidates
    probability, stance = section.probability, comparison.stance
    sure = (stance != UNCOVERED) * np.where(probability > _SURE, probability, 0.0)
    repeated = sure * (comparison.shared >= 0)
    overall = (
        ledger.by_reading("repeated", repeated.sum(axis=1)) + _USUALLY_REPEATED * _PRIOR_ERRORS
    ) / (ledger.by_reading("sure", sure.sum(axis=1)) + _PRIOR_ERRORS)
    expected = ledger.by_reading("expected", ((stance != UNCOVERED) * probability).sum(axis=1))
    # A reading that disputes less than the document has errors must repeat the rest.
    overall = np.maximum(overall, 1 - disputes(section) / (expected + 1e-9))
    first = candidates.change_bounds[candidates.n_originals : -1]
    change = np.where(comparison.shared >= 0, comparison.shared, first).ravel()
    confusions = joined(candidates.changes["read"], candidates.changes["printed"])[change]
    keys = joined(ledger.readers[1:].repeat(len(first)), confusions)
    groups = np.tile(groups_of(section)[candidates.spans[0]], 2 * len(stance))
    tally = Tally(section, "repeats", np.append(keys, keys + np.uint64(1)), groups)
    repeated, sure = tally.others(np.append(repeated, sure)).reshape(2, *stance.shape)
    chance = (repeated + _PRIOR_ERRORS * overall[:, None]) / (sure + _PRIOR_ERRORS)
    return overall, np.maximum(chance, _LEAST_REPEATED)


def disputes(section: Section) -> Floats:
    counts = [float(len(collation.first)) for collation in section.collations]
    return ledger_of(section).by_reading("disputes", np.array(counts))


def fluency(section: Section, is_known: Bools) -> Floats:
    """For each reading, 1 if it is a language model's rewrite, 0 if an engine's, or between.

    An engine's errors mostly leave no word, and a rewrite's hardly ever do. With little to go by,
    a reading is taken for a rewrite, which is the more careful guess.
    """
    candidates, measures, ledger = section.candidates, section.measures, ledger_of(section)
    original, proposed = candidates.original[candidates.proposed], candidates.proposed
    letters, n_words = measures["small"], measures["n_words"]
    respelled = (
        (compare(section).stance == HAS_IT)
        & is_known[original]
        & (np.minimum(letters[original], letters[proposed]) > 2)
        & (n_words[original] == n_words[proposed])
        & (measures["unigram"][original] != measures["unigram"][proposed])
    )
    spoiled = ledger.by_reading("spoiled", (respelled & ~is_known[proposed]).sum(axis=1) * 1.0)
    changed = ledger.by_reading("changed", respelled.sum(axis=1) * 1.0)
    covered = ledger.by_reading(
        "covered", np.array([c.covered.sum() * 1.0 for c in section.collations])
    )
    return np.minimum(
        np.interp(spoiled / (changed + 2), _SPOILED_SHARE, (1, 0)),
        np.interp(spoiled / (covered + 1000), _SPOILED_RATE, (1, 0)),
    )


def disputes_won(section: Section, posterior: Floats) -> tuple[Floats, Floats]:
    """For each reading, how often only the document is wrong, and how often only the reading is."""
    comparison, ledger = compare(section), ledger_of(section)
    won = ((comparison.stance == HAS_IT) * posterior).sum(axis=1)
    neither = (comparison.disputed * posterior).sum(axis=1) - won
    own = np.array([len(collation.first) for collation in section.collations])
    return ledger.by_reading("won", won), ledger.by_reading(
        "lost", np.maximum(own - won - neither, 0)
    )


def independence(section: Section) -> Floats:
    """For each reading, 1 over the number of readings that are all but copies of it."""
    has = compare(section).stance == HAS_IT
    both = (has[:, None] & has).sum(axis=2)
    either = both.diagonal()[:, None] + both.diagonal() - both
    likeness = both / (either + _PRIOR_ERRORS)
    np.fill_diagonal(likeness, 1.0)
    return 1 / (likeness**4).sum(axis=1)
