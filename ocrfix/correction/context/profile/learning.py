"""Fit a profile to the word forms of a text."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.correction.context.profile.explanations import Explanations, Weighed, casing
from ocrfix.correction.context.profile.known import Known
from ocrfix.correction.context.profile.paths import Forms
from ocrfix.correction.context.profile.rewrites import FORM, guessed, prior_rewrites
from ocrfix.model.confusions import MAX_SIDE, Confusion, occurrences, pack, unpack
from ocrfix.model.profile import (
    FINAL,
    INITIAL,
    KNOWN_SPELLING,
    MISREADING,
    Profile,
    Rewrite,
)
from ocrfix.model.vocabulary import Vocabulary
from ocrfix.text.characters import BREAK, encode

_LONGEST_FORM = 40
_ROUNDS = 3
_MOST_WEIGHT = 20
_GUESSED_ENDING = 0.1
"""A last letter that differs from a known word's is more often an inflection than a misreading."""
_SPELLING_PRIOR = 0.2
"""The weight of a spelling's prior, in occurrences. A printer is consistent, so a few settle it."""
_LEAST_FORMS = 2.5
"""A guessed rewrite is kept if it explains this many forms."""
_ONE_LETTER = str.maketrans("ſς", "sσ")


def is_word(form: str) -> bool:
    """Numbers are left out: no list could tell a right one from a wrong one."""
    return len(form) < _LONGEST_FORM and (
        form.isalpha() or form == "&" or 2 * sum(map(str.isalpha, form)) >= len(form)
    )


def learn_profile(
    text: str, listed: Sequence[Vocabulary], confusions: Mapping[Confusion, float]
) -> tuple[Profile, Explanations, Weighed] | None:
    """Fit in two stages, and return the last one's explanations too. ``None`` without words.

    The first stage guesses at rewrites that no table has. The second searches with the fitted
    rates, and so reaches forms with many rewrites, and it counts the forms as they were printed.
    """
    counted = Counter(FORM.findall(text.replace(chr(BREAK), ""))).most_common()
    if not (counts := {form: count for form, count in counted if is_word(form)}):
        return None
    forms, n = list(counts), np.array(list(counts.values()), float)
    # A common form counts for less than its occurrences, since they are misread alike.
    weights = np.ceil(n / (1 + n / _MOST_WEIGHT) - 0.2)
    sample = "".join(f" {form}" * int(k) for form, k in zip(forms, weights, strict=True)) + " "
    letters = set().union(*(vocabulary.letters() for vocabulary in listed))
    priors = prior_rewrites(confusions, set(sample), letters)
    rates = np.array([*priors.values()])[:, None].repeat(3, axis=1)
    unread = {form: (count, form) for form, count in counts.items()}
    profile, n_listed = Profile(list(priors), rates, np.zeros(len(priors)), unread), len(priors)
    encoded, casings = Forms.of(forms), np.array(list(map(casing, forms)))
    for guessing in (True, False):
        known = Known(profile, listed)
        paths = known.paths(encoded, casings, guessing)
        if guessing:
            paths = _name_guesses(paths, forms, priors)
        explanations, fit = (
            Explanations(known, forms, paths, list(priors)),
            _Fit(priors, n_listed, sample),
        )
        rates = fit.prior if guessing else profile.rates
        for _ in range(_ROUNDS):
            rates = fit.rates(
                explanations, explanations.weigh(rates).made * weights[explanations.step_form]
            )
        weighed = explanations.weigh(rates)
        rewrite, made = explanations.rewrite, weighed.made
        kept = np.bincount(rewrite, made, len(priors)) >= _LEAST_FORMS * guessing
        kept[:n_listed] = True
        total = np.bincount(rewrite, made * n[explanations.step_form], len(priors)).astype(float)
        priors = {r: p for (r, p), keep in zip(priors.items(), kept, strict=True) if keep}
        drafts = zip(counts.values(), _likeliest(explanations, weighed.share), strict=True)
        profile = Profile(
            list(priors), rates[kept], total[kept], dict(zip(forms, drafts, strict=True))
        )
    return profile, explanations, weighed


def _name_guesses(paths: Records, forms: Sequence[str], priors: dict[Rewrite, float]) -> Records:
    """Add the guessed rewrites to ``priors``, and drop the paths of those that make no sense."""
    (rows,) = ((paths["n"] > 0) & (paths["rewrite"][:, 0] < 0)).nonzero()
    guesses, n_listed = paths[rows], len(priors)
    numbers = {rewrite: k for k, rewrite in enumerate(priors)}
    named: dict[tuple[int, str, bool, bool, bool], int] = {}

    def number(letters: int, read: str, listed: bool, opens: bool, inside: bool) -> int:
        known = unpack(letters)
        known = known.capitalize() if opens and read[:1].isupper() else known
        found = guessed(known, read, listed, inside) if len(known) <= MAX_SIDE else None
        in_tables = (MISREADING, KNOWN_SPELLING, found[0].kind if found else MISREADING)
        if not found or any(
            numbers.get(Rewrite(known, read, k), n_listed) < n_listed for k in in_tables
        ):
            return -1
        priors.setdefault(*found)
        return numbers.setdefault(found[0], len(numbers))

    columns = (
        guesses["form"],
        guesses["at"][:, 0],
        guesses["end"],
        guesses["guess"],
        guesses["p"] > 0,
    )
    found = []
    for form, at, end, letters, listed in zip(*(c.tolist() for c in columns), strict=True):
        key = letters, forms[form][at:end], listed, at == 0, end < len(forms[form])
        found.append(named[key] if key in named else named.setdefault(key, number(*key)))
    paths["rewrite"][rows, 0] = found
    return paths[(paths["n"] == 0) | (paths["rewrite"][:, 0] >= 0)]


def _likeliest(explanations: Explanations, share: Floats) -> list[str]:
    order = np.lexsort((-share, explanations.form))
    firsts = explanations.form[order].searchsorted(np.arange(len(explanations.forms)))
    return [explanations.printed[route] for route in order[firsts].tolist()]


class _Fit:
    """The M step. The first ``n_listed`` rewrites are from tables, and ``sample`` is the text."""

    def __init__(self, priors: Mapping[Rewrite, float], n_listed: int, sample: str) -> None:
        sources = [rewrite.source.translate(_ONE_LETTER) for rewrite in priors]
        symbols = encode(sample.translate(_ONE_LETTER))
        packed = [
            pack(shape.format(s)[:MAX_SIDE]) for shape in (" {}", "{}", "{} ") for s in sources
        ]
        first, anywhere, last = occurrences(symbols, np.array(packed, np.int64)).reshape(3, -1)
        self._chances = np.stack((first, np.maximum(anywhere - first - last, 0), last), axis=1)
        self._source: Ints = np.unique(sources, return_inverse=True)[1]
        self._overall = np.array([*priors.values()])
        self._scale = np.ones((len(priors), 3))
        misreads = np.array([rewrite.kind == MISREADING for rewrite in priors], bool)
        self._scale[misreads & (np.arange(len(priors)) >= n_listed), FINAL] = _GUESSED_ENDING
        self._weight = np.where(misreads, 1.0, _SPELLING_PRIOR)
        # Whether a word starts with a capital depends on where it stands.
        self._scale[[r.source == r.result.lower() for r in priors], INITIAL] = 1e-6
        self.prior = self._overall[:, None] * self._scale

    def rates(self, explanations: Explanations, made: Floats) -> Floats:
        """No form vouches for itself: each count leaves out the form that adds most to it."""
        cell, n_cells, k = (
            explanations.rewrite * 3 + explanations.place,
            self._chances.size,
            self._weight,
        )
        pairs, of_pair = np.unique(
            explanations.step_form * np.int64(n_cells) + cell, return_inverse=True
        )
        most = np.zeros(n_cells)
        np.maximum.at(most, pairs % n_cells, np.bincount(of_pair, made, len(pairs)))
        count = (np.bincount(cell, made, n_cells) - most).reshape(-1, 3).clip(0)
        lost = np.stack([np.bincount(self._source, c)[self._source] for c in count.T], axis=1)
        chances = self._chances + lost
        overall = (count.sum(axis=1) + k) / (chances.sum(axis=1) + k / self._overall)
        return np.minimum((count + 1) / (chances + 1 / overall[:, None]), 0.97) * self._scale
