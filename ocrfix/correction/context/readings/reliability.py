"""What kind of witness each reading is, as the documents show without any truth."""

import numpy as np

from ocrfix.arrays import Bools, Floats
from ocrfix.correction.context.readings.misreadings import HAS_IT, UNCOVERED, compare
from ocrfix.correction.context.readings.tally import Tally, groups_of, ledger_of, word_keys
from ocrfix.correction.context.section import Section
from ocrfix.edits import REREAD
from ocrfix.text.counts import joined

_SURE = 0.8
"""From this probability on, by the document alone, a candidate shows an error of its engine."""
_USUALLY_REPEATED, _LEAST_REPEATED = 0.2, 0.03
_PRIOR_ERRORS = 5.0
_COMMON, _COMMON_SHARE = 3, 8.0
"""A word is common if the two texts agree on it so often, and in most of its places, or if its
``least_share`` is this: about one word in 30,000."""
_SPOILED = 0.001, 0.0025
"""A reading is a rewrite if it spoils less than the first share of those, and an engine's above the
second."""
_PRIOR_WORDS = 100.0
_RESPELLED = 0.08, 0.15
"""An engine's disputes undo a spelling less often than the first share, and an editor's more often
than the second."""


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

    An engine now and then makes no word of one that it mostly reads right, and a rewrite hardly
    ever does. With little to go by, a reading is taken for a rewrite, which is the careful guess.
    """
    candidates, ledger, n_words = (
        section.candidates,
        ledger_of(section),
        section.measures["n_words"],
    )
    covered = np.array([collation.covered for collation in section.collations])
    agreed = covered & np.array([collation.dispute < 0 for collation in section.collations])
    words = np.tile(word_keys(section), len(covered))
    keys = joined(ledger.readers[1:].repeat(candidates.n_tokens), words)
    often = ledger.by_key("agreed word", keys, agreed.ravel())
    common = (often >= _COMMON) & (2 * often > ledger.by_key("covered word", keys, covered.ravel()))
    listed = section.measures["least_share"][: candidates.n_tokens] > _COMMON_SHARE
    common = covered & (common.reshape(covered.shape) | listed)
    (first, last), proposed = candidates.spans, candidates.proposed
    spoils = (
        (first == last) & (n_words[first] == 1) & (n_words[proposed] == 1) & ~is_known[proposed]
    )
    spoiled = ((compare(section).stance == HAS_IT) & spoils & common[:, first]).sum(axis=1)
    share = (ledger.by_reading("spoiled", spoiled * 1.0) - 0.5) / (
        ledger.by_reading("common", common.sum(axis=1) * 1.0) + _PRIOR_WORDS
    )
    may_be = [not collation.name.startswith(REREAD) for collation in section.collations]
    return np.interp(share, _SPOILED, (1, 0)) * may_be


def modernising(section: Section, is_respelling: Bools) -> Floats:
    """For each reading, 1 if it has today's spelling for the printer's, 0 if not, or between.

    A later edition or a rewrite shows in that so many of its disputes undo a known spelling.
    """
    respelled = ((compare(section).stance == HAS_IT) & is_respelling).sum(axis=1)
    share = ledger_of(section).by_reading("respelled", respelled * 1.0) / (disputes(section) + 3)
    return np.interp(share, _RESPELLED, (0, 1))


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
