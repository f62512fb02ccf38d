"""Weigh the explanations of each form: it was printed so, or is a misreading of another form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.correction.context.profile.known import Known
from ocrfix.correction.context.profile.paths import MAX_REWRITES, PATH, Forms
from ocrfix.jit import kernel
from ocrfix.model.profile import FINAL, INITIAL, MEDIAL, MISREADING, OTHER_SPELLING, Rewrite
from ocrfix.text.counts import joined, numbered, salted

_FLATTENING, _SATURATION = 0.72, 0.3
"""Exponents that raise the probability of rare words, and let the document outweigh common ones."""
_SPREAD, _RARITY, _RARE_MISREADING = 0.7, 0.7, 0.02
_ODD_CASING = 3e-4
_LEAST_SIZE, _COMMON = 3000, 1e-4
_LEAST_KEPT, _HABIT = 0.02, 0.1
_MOST_EXCESS, _ANY_FEW = 30.0, 10.0
"""Without a word list, only the counts show that the common ``de`` is no misread ``dé``. A form may
be this many times as frequent as its source and the rate lead one to expect, and so many more."""


class Weighed(NamedTuple):
    """The outcome of one E step.

    Attributes
    ----------
    odds : shape (n_routes,)
        Against the form having been printed as read.
    share : shape (n_routes,)
        The share of its form's occurrences that each route explains.
    made : shape (n_steps,)
        The share of its form's occurrences in which each rewrite was made.
    respelled : shape (n_forms,)
        How many times likelier the printer's spelling makes each form.
    """

    odds: Floats
    share: Floats
    made: Floats
    respelled: Floats


def casing(form: str) -> float:
    """The rough chance that a word is written with these capitals."""
    if form.lower() == form:
        return 0.7
    return 0.25 if form[1:].lower() == form[1:] else 0.05 if form.isupper() else _ODD_CASING


class Explanations:
    """The paths to some forms, grouped into routes.

    A *step* is one rewrite on a path. A *route* is a printed form with the misreadings that made it
    the form read; its paths differ in the known word and the spelling behind the printed form.
    Route k, for each form k, is that form printed as read.
    """

    def __init__(
        self, known: Known, forms: Sequence[str], paths: Records, rewrites: Sequence[Rewrite]
    ) -> None:
        plain = np.zeros(len(forms), PATH)
        plain["form"] = np.arange(len(forms))
        paths = np.concatenate((plain, paths))
        self.forms, self._rewrites = forms, rewrites
        self._path, slot = np.nonzero(np.arange(MAX_REWRITES) < paths["n"][:, None])
        self.rewrite, at = paths["rewrite"][self._path, slot], paths["at"][self._path, slot]
        self.step_form = paths["form"][self._path]
        kinds = np.array([rewrite.kind for rewrite in rewrites], int)[self.rewrite]
        end = at + np.array([len(rewrite.result) for rewrite in rewrites], int)[self.rewrite]
        closes = end == np.array(list(map(len, forms)))[self.step_form]
        self.place = np.where(at == 0, INITIAL, np.where(closes, FINAL, MEDIAL))
        misreads = kinds == MISREADING
        keys = salted(paths["form"].astype(np.uint64) + 1, 1)
        steps = joined(self.rewrite.astype(np.int64), at.astype(np.int64))
        np.add.at(keys, self._path[misreads], steps[misreads])
        leads, self._route = np.unique(numbered(keys), return_inverse=True)
        self.form = paths["form"][leads]
        self.misreadings = np.flatnonzero(
            misreads & (leads[self._route] == np.arange(len(paths)))[self._path]
        )
        self._spellings, self.step_route = np.flatnonzero(~misreads), self._route[self._path]
        self.printed = self._spelled_out(at)
        entries = [known.profile.forms.get(form, (1, form)) for form in forms]
        self._count = np.array([count for count, _ in entries], float)
        # A word that is rare in today's text may be less so in this.
        listed = np.maximum(paths["p"], _COMMON * (paths["p"] / _COMMON) ** _FLATTENING)
        self._listed = listed * self._consistency(known, paths, at, kinds)
        self._is_unaided = not known.listed
        self._unchanged = paths["n"] == 0
        self._measure(known, [draft for _, draft in entries])

    def _undone(self, text: str, rewrite: int, at: int) -> str:
        source, result, _ = self._rewrites[rewrite]
        return text[:at] + source + text[at + len(result) :]

    def _spelled_out(self, at: Ints) -> list[str]:
        texts, steps = [self.forms[k] for k in self.form.tolist()], self.misreadings[::-1]
        columns = self.step_route[steps], self.rewrite[steps], at[steps]
        for route, rewrite, offset in zip(*(column.tolist() for column in columns), strict=True):
            texts[route] = self._undone(texts[route], rewrite, offset)
        return texts

    def _consistency(self, known: Known, paths: Records, at: Ints, kinds: Ints) -> Floats:
        """A printer who has today's spelling of a word has no unheard-of one for it too."""
        modern, steps = np.zeros(len(paths)), np.flatnonzero(kinds == OTHER_SPELLING)
        columns = self.step_form[steps], self.rewrite[steps], at[steps]
        counts = [
            known.caseless.get(self._undone(self.forms[form], rewrite, offset).casefold(), 0)
            for form, rewrite, offset in zip(*(column.tolist() for column in columns), strict=True)
        ]
        np.maximum.at(modern, self._path[steps], counts)
        return self._count[paths["form"]] / (self._count[paths["form"]] + modern)

    def _measure(self, known: Known, drafts: Sequence[str]) -> None:
        """Count each route's printed form in the document, leaving out the form to be explained."""
        read = [self.forms[k] for k in self.form.tolist()]
        own = self._count[self.form] * [form in known.profile.forms for form in read]
        pairs = list(zip(self.printed, [drafts[k] for k in self.form.tolist()], strict=True))
        exact = [known.printed.get(text, 0) for text in self.printed]
        caseless = [known.caseless.get(text.casefold(), 0) for text in self.printed]
        self._elsewhere = exact - own * [text == draft for text, draft in pairs]
        self._recased = (
            caseless - own * [a.casefold() == b.casefold() for a, b in pairs] - self._elsewhere
        )
        self._casing = np.array(list(map(casing, self.printed)))
        differs = [text != form for text, form in zip(self.printed, read, strict=True)]
        self._casing[len(self.forms) :] *= ((self._casing > _ODD_CASING) & differs)[
            len(self.forms) :
        ]
        self._texts, self._size = Forms.of(self.printed), max(known.profile.size, _LEAST_SIZE)
        self._by_letters = known.by_letters(self._texts)
        if known.listed:  # The commoner a word is, the less likely it is that no list has it.
            self._by_letters /= self._count[self.form] ** _RARITY
        self._kept = self._log_kept(known)

    def _log_kept(self, known: Known) -> Floats:
        """For each path, the log chance that the printer respelled none of its other letters."""
        profile, (symbols, starts) = known.profile, self._texts
        habits = np.flatnonzero((known.kinds != MISREADING) & (profile.rates.max(axis=1) > _HABIT))
        respelled: dict[str, Floats] = {}
        for k in habits.tolist():
            if len(source := profile.rewrites[k].source) == 1:
                respelled[source] = respelled.get(source, 0) + profile.rates[k]
        place, each = np.full(len(symbols), MEDIAL), np.zeros(len(symbols))
        place[starts[1:] - 2], place[starts[:-1]] = FINAL, INITIAL
        by_result = np.zeros((len(self._rewrites), 3))
        for letter, rates in respelled.items():
            logs, at = np.log(np.maximum(1 - rates, _LEAST_KEPT)), symbols == ord(letter)
            each[at] = logs[place[at]]
            by_result[[rewrite.result == letter for rewrite in self._rewrites]] = logs
        steps = self._spellings
        results = by_result[self.rewrite[steps], self.place[steps]]
        made = np.bincount(self._path[steps], results, len(self._route))
        return np.minimum(np.add.reduceat(each, starts[:-1])[self._route] - made, 0)

    def weigh(self, rates: Floats) -> Weighed:
        n, logs = len(self.forms), np.log(rates[self.rewrite, self.place])
        spellings, misreadings = self._spellings, self.misreadings
        by_path = np.bincount(self._path[spellings], logs[spellings], len(self._route))
        by_path = self._listed * np.exp(by_path + self._kept)
        listed = np.bincount(self._route, by_path)
        mean = self._size * (self._by_letters + listed)
        prior, recased = (
            mean / (1 + mean) ** _SATURATION * self._casing,
            self._recased * self._casing,
        )
        rate = np.exp(np.bincount(self.step_route[misreadings], logs[misreadings], len(prior)))
        # The same form with other capitals is no witness against a habit, which strikes it too.
        itself = prior[self.form] + recased[self.form] * (rate < _RARE_MISREADING)
        odds = misread_odds(
            prior + recased, itself, self._elsewhere, self._count[self.form], rate, _SPREAD
        )
        if self._is_unaided:
            credible = _MOST_EXCESS * (self._elsewhere + 1) * rate / (1 - rate + 1e-9)
            odds *= np.minimum((credible + _ANY_FEW) / self._count[self.form], 1) ** 2
        odds[:n] = 1
        share, made = odds / np.bincount(self.form, odds)[self.form], np.zeros(len(logs))
        made[misreadings] = share[self.step_route[misreadings]]
        total = listed + self._by_letters + 1e-300
        made[spellings] = (by_path * (share / total)[self._route])[self._path[spellings]]
        plain = np.bincount(self._route, by_path * self._unchanged)[:n] + self._by_letters[:n]
        return Weighed(odds, share, made, total[:n] / (plain + 1e-300))


@kernel
def misread_odds(
    source: Floats, itself: Floats, n_source: Floats, n_read: Floats, rate: Floats, spread: float
) -> Floats:
    """The odds that an occurrence of a form is a misreading of another form, its source.

    Words recur in a document as in a Pólya urn, in which the two forms start with the weights
    ``itself`` and ``source``. Misreadings recur too: the rate for one word is drawn around the
    document's ``rate`` with the shape ``spread``. So repeats defend a form against a rare
    confusion, and hardly against a common one. The sum is over how many of the ``n_read``
    occurrences were misread, beside the ``n_source`` in which the source was read rightly.
    """
    odds = np.empty(len(rate))
    for i in range(len(rate)):
        n, term, wrong, right = n_read[i], 1.0, 0.0, 1.0
        for k in range(1, int(n) + 1):
            printed = n_source[i] + (k - 1)
            term *= (n - k + 1) / k * (source[i] + printed) / (itself[i] + (n - k) + 1e-100)
            term *= (spread + k - 1) / (spread / rate[i] + printed)
            wrong, right = wrong + term * k / n, right + term * (n - k) / n
            if term > 1e100:
                term, wrong, right = term * 1e-100, wrong * 1e-100, right * 1e-100
            elif term < 1e-200:
                break
        odds[i] = min(wrong / (right + 1e-300), 1e9) if source[i] else 0.0
    return odds
