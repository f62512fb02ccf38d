"""A document's profile: how its engine misreads, and how its printer spelled."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats
from ocrfix.model.confusions import MAX_SIDE

MISREADING, KNOWN_SPELLING, OTHER_SPELLING = range(3)
"""The kinds of rewrite. A known spelling is in the built-in table; any other is a conjecture."""
INITIAL, MEDIAL, FINAL = range(3)
"""The places in a word. A long s is never final, and a u may be set as v only when initial."""

_NOTABLE_RATE, _NOTABLE_COUNT = 0.03, 5


class Rewrite(NamedTuple):
    """``source`` was printed and read as ``result``, or is today's spelling of that."""

    source: str
    result: str
    kind: int

    def __str__(self) -> str:
        source, result = self.source or "nothing", self.result or "nothing"
        if self.kind != MISREADING:
            return f"spelling kept: {result} for {source}"
        return f"{'long s' if (source, result) == ('s', 'f') else source} read as {result}"


@dataclass(frozen=True, eq=False)
class Profile:
    """What was learned from the word forms of some documents.

    Attributes
    ----------
    rates : shape (n_rewrites, 3)
        The chance of each rewrite where it could apply, by its place in the word.
    counts : shape (n_rewrites,)
        How often each was made.
    forms
        For each form as read, its count and the form that was most likely printed.
    """

    rewrites: list[Rewrite]
    rates: Floats
    counts: Floats
    forms: dict[str, tuple[int, str]]

    @cached_property
    def size(self) -> int:
        return sum(count for count, _ in self.forms.values())

    def findings(self, counts: Floats) -> dict[str, int]:
        """These counts of the rewrites, for those that are habits of the engine or the printer."""
        notable = (self.rates.max(axis=1) > _NOTABLE_RATE) & (self.counts >= _NOTABLE_COUNT)
        found: Counter[str] = Counter()
        for k in np.flatnonzero(notable & (counts >= 0.5)).tolist():
            if self.rewrites[k].kind != OTHER_SPELLING:
                found[str(self.rewrites[k])] += round(counts[k])
        return dict(found.most_common())

    def pack(self) -> NDArray[np.uint8]:
        held = [self.rewrites, self.rates.tolist(), self.counts.tolist(), self.forms]
        return np.frombuffer(json.dumps(held).encode(), np.uint8)

    @classmethod
    def unpack(cls, packed: NDArray[np.uint8]) -> "Profile":
        """Raises ``ValueError`` or ``TypeError`` if the bytes are no profile."""
        listed, rates, counts, forms = json.loads(packed.tobytes())
        rewrites = [Rewrite(str(source), str(result), int(kind)) for source, result, kind in listed]
        profile = cls(
            rewrites,
            np.array(rates, float).reshape(len(rewrites), 3),
            np.array(counts, float).reshape(len(rewrites)),
            {form: (int(n), str(draft)) for form, (n, draft) in dict(forms).items()},
        )
        if not (
            all(_is_word(side) and len(side) <= MAX_SIDE for r in rewrites for side in r[:2])
            and _are_forms(profile.forms)
            and ((profile.rates > 0) & (profile.rates < 1)).all()
            and np.isfinite(profile.counts).all()
        ):
            raise ValueError("the profile is out of range")
        return profile


def _is_word(text: str) -> bool:
    return min(text, default="!") > " "


def _are_forms(forms: Mapping[str, tuple[int, str]]) -> bool:
    return all(0 < n < 10**7 and draft and _is_word(draft) for n, draft in forms.values())
