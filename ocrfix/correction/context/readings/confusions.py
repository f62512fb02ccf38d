"""Each reading's own confusions, counted from the candidates as far as they are believed."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.correction.context.readings.misreadings import UNCOVERED, compare
from ocrfix.correction.context.readings.tally import Tally, groups_of, ledger_of, sums_by
from ocrfix.correction.context.section import Section
from ocrfix.model.confusions import BITS, SYMBOL_MASK, lookalikes, occurrences, pack
from ocrfix.text.characters import TRAITS, Symbols
from ocrfix.text.counts import Counts, joined

_PRIOR_RATE, _PRIOR_SYMBOLS = 0.02, 250.0
"""A reading is taken to misread this share of its symbols, with the weight of so many."""
_STRAY_SHARE = 0.25
"""The share of misreadings that are stray symbols, and so misread nothing that was printed."""
_RATE_PRIOR, _SHAPE_PRIOR, _OUTPUT_PRIOR = 1.0, 4.0, 20.0
"""The weights, in misreadings, of the priors: how often a letter is misread, as what it is then
read, and what the reading's misreadings look like in general."""
_ALIKE, _MOST_ALIKE, _P_AKIN = 40.0, 0.4, 0.001
"""A look-alike's share of its letter's misreadings is this multiple of its chance in the table.
The same letter with another accent or case counts as a look-alike."""
_LONGER = 0.05
"""How much less often a side of a misreading has more than one symbol."""


class Fit(NamedTuple):
    """For the document and each reading, by candidate: arrays of shape (n_readers, n_candidates).

    ``gain`` is how much likelier its text is if the candidate was printed than if the text as
    read was, as a log. ``width`` is the imprecision of the counts behind that.
    """

    gain: Floats
    width: Floats


class Confusions:
    """A misreading's chance is that its letter is misread at all, times its share of those."""

    def __init__(self, section: Section) -> None:
        self._section, self._comparison = section, compare(section)
        self._ledger, found = ledger_of(section), self._comparison.misreadings
        self._reader, self._owner, self._token, self._printed, self._read = (
            found[name].copy() for name in found.dtype.names or ()
        )
        readers, self._stray = self._ledger.readers[self._reader], self._printed == 0
        self._of_printed = joined(readers, self._printed)
        keys = (
            joined(self._of_printed, self._read),
            self._of_printed + np.uint64(1),
            joined(joined(readers, self._stray.astype(np.int64)), self._read) + np.uint64(2),
        )
        groups = np.tile(groups_of(section)[self._token], len(keys))
        self._tally = Tally(section, "misread", np.concatenate(keys), groups)
        covered = [collation.covered for collation in section.collations]
        self._coverage = np.mean([np.any(covered, axis=0), *covered], axis=1)
        self._counted = np.append((self._comparison.stance != UNCOVERED).any(axis=0), True)
        self._alike = alike(self._printed, self._read)

    def use_text(self, text: Symbols, copies: int = 1) -> None:
        """Take the chances to misread each letter from a text that holds the section so often."""
        found = occurrences(text, np.concatenate((self._printed, self._read))) / copies
        printed, read = found.reshape(2, -1)
        ledger, size = self._ledger, len(text) / copies
        self._sizes = ledger.total("size", ledger.readers, size * self._coverage)
        self._chances = ledger.total(
            "chances", self._of_printed, printed * self._coverage[self._reader]
        )
        usual = (0.4 * read / size + 0.004) * np.where(self._read >> BITS, _LONGER, 1.0)
        self._usual_output = np.where(self._read == 0, 0.2, usual)

    def fit(self, posterior: Floats, as_read: Floats) -> Fit:
        """``as_read`` is the probability that each token was printed as the document has it."""
        reader, owner, stray, n = self._reader, self._owner, self._stray, len(self._sizes)
        weights = np.where(owner < 0, as_read[self._token], np.append(posterior, 0.0)[owner])
        weights *= self._counted[owner]
        seen, of_letter, of_output = self._tally.others(np.tile(weights, 3)).reshape(3, -1)
        kind = reader + n * stray
        keys = np.append(self._ledger.readers, self._ledger.readers + np.uint64(1))
        totals = self._ledger.total("totals", keys, sums_by(kind, weights, 2 * n))
        rate = (totals[:n] + totals[n:] + _PRIOR_RATE * _PRIOR_SYMBOLS) / (
            self._sizes + _PRIOR_SYMBOLS
        )
        usual = np.append((1 - _STRAY_SHARE) * rate, _STRAY_SHARE * rate)[kind]
        usual *= np.where(self._printed >> BITS, _LONGER, 1.0)
        misread = (of_letter + _RATE_PRIOR) / (
            np.maximum(self._chances, of_letter) + _RATE_PRIOR / usual
        )
        output = (of_output + _OUTPUT_PRIOR * self._usual_output) / (totals[kind] + _OUTPUT_PRIOR)
        shape = np.where(
            stray, output, 0.6 * output + np.minimum(_ALIKE * self._alike, _MOST_ALIKE)
        )
        log_p = np.log(misread * (seen + _SHAPE_PRIOR * shape) / (of_letter + _SHAPE_PRIOR))
        width = np.log1p(min(self._section.s, 1e9) / (1 + seen))
        (gain, before), (own, theirs) = self._summed(log_p), self._summed(width)
        return Fit(gain - before, own + theirs)

    def _summed(self, values: Floats) -> tuple[Floats, Floats]:
        """Sums over the misreadings that each candidate implies, and that its span as read does."""
        comparison, n = self._comparison, self._section.candidates.n_candidates
        n_readers, n_tokens = len(self._sizes), self._section.stream.n_tokens
        place = np.where(self._owner < 0, n + 1 + self._token, self._owner)
        size = n + 1 + n_tokens
        sums = sums_by(self._reader * size + place, values, n_readers * size)
        sums = sums.reshape(n_readers, size)
        running, before = sums[1:, n:].cumsum(axis=1), np.zeros((n_readers, n))
        rows = np.arange(n_readers - 1)[:, None]
        before[1:] = running[rows, comparison.last + 1] - running[rows, comparison.first]
        before[1:] *= comparison.disputed
        return sums[:, :n], before


def alike(printed: Ints, read: Ints) -> Floats:
    """The chance of each misreading by the table of look-alikes, or 0."""
    single = (printed > 0) & (read > 0) & ((printed | read) >> BITS == 0)
    akin = single & (TRAITS["bare"][printed & SYMBOL_MASK] == TRAITS["bare"][read & SYMBOL_MASK])
    return np.maximum(_lookalikes()[joined(printed, read)], _P_AKIN * akin)


@cache
def _lookalikes() -> Counts:
    table = lookalikes() | {('"', "''"): 0.01}
    printed, read = (np.array([pack(confusion[k]) for confusion in table]) for k in (0, 1))
    return Counts.of(joined(printed, read), np.array([*table.values()]))
