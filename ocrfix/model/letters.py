"""The letter model: counts of first letters, letter pairs and misreadings (section 5.4.3)."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ocrfix.errors import InputError, ModelError
from ocrfix.limits import MAX_LETTERS

if TYPE_CHECKING:
    from ocrfix.corpus.tables import Confusions
    from ocrfix.hmm import ImpreciseHMM

Counts = Mapping[str, float]
_KEY_LENGTHS = {"marginal": 1, "transition": 2, "emission": 2, "forbidden": 2}
_STRAY_SHARE = 1e-4


@dataclass(frozen=True)
class LetterCounts:
    """Counts by capital letter, held sparsely so that any script fits.

    Attributes
    ----------
    marginal
        ``marginal["A"]`` words start with A.
    transition
        ``transition["AE"]`` times E follows A.
    emission
        ``emission["AH"]`` times a printed A was read as H. A table gives fractions.
    forbidden
        The transitions that cannot occur.
    """

    marginal: Counts = field(default_factory=dict)
    transition: Counts = field(default_factory=dict)
    emission: Counts = field(default_factory=dict)
    forbidden: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if seen := sorted(self.forbidden & self.transition.keys()):
            raise InputError(
                f"cannot forbid {', '.join(seen[:10])}: the training text holds "
                + ("these letter pairs" if seen[1:] else "this letter pair")
            )

    def __add__(self, other: LetterCounts) -> LetterCounts:
        return LetterCounts(
            Counter(self.marginal) + Counter(other.marginal),
            Counter(self.transition) + Counter(other.transition),
            Counter(self.emission) + Counter(other.emission),
            self.forbidden | other.forbidden,
        )

    @cached_property
    def alphabet(self) -> str:
        """The letters seen on either side, in order. They are both the states and the symbols."""
        return "".join(sorted(set("".join([*self.marginal, *self.transition, *self.emission]))))

    def _printed(self) -> dict[str, float]:
        """How often each letter stands in the truth."""
        printed = dict(self.marginal)
        for pair, count in self.transition.items():
            printed[pair[1]] = printed.get(pair[1], 0) + count
        return printed

    def without_strays(self) -> LetterCounts:
        """These counts, less the letters that are neither printed nor read once in 10,000 letters.

        The rows of a stray letter are all but vacuous. Beside a large text, a run of such letters
        is an undominated reading of almost any word, which makes doubt meaningless and the search
        for readings slow. The dissertation's text is too short to have strays.
        """
        printed, read = self._printed(), dict.fromkeys(self.alphabet, 0.0)
        for pair, count in self.emission.items():
            read[pair[1]] += count
        least = _STRAY_SHARE * sum(printed.values())
        strays = {c for c in self.alphabet if least > max(1, printed.get(c, 0), read[c])}

        def kept(counts: Counts) -> Counts:
            return {key: count for key, count in counts.items() if strays.isdisjoint(key)}

        return LetterCounts(
            kept(self.marginal), kept(self.transition), kept(self.emission), self.forbidden
        )

    def expected_emissions(self, confusions: Confusions) -> Counts:
        """The emission counts to expect if the counted text were read as the table says."""
        from ocrfix.corpus.normaliser import WORD, capitals

        chances: dict[str, dict[str, float]] = {}
        for (printed, read), chance in sorted(confusions.items()):
            pair = capitals(printed + read)
            if len(printed) == len(read) == 1 and WORD.fullmatch(pair) and len(set(pair)) == 2:
                row = chances.setdefault(pair[0], {})
                row[pair] = max(chance, row.get(pair, 0))
        emission: dict[str, float] = {}
        for letter, count in self._printed().items():
            row = chances.get(letter, {})
            row[letter * 2] = 1 - sum(row.values())
            emission |= {pair: count * chance for pair, chance in row.items() if chance > 0}
        return emission

    def completed(self) -> LetterCounts:
        """These counts, with emissions from Table 5.1 if only clean text was counted."""
        from ocrfix.corpus.tables import read_table

        if self.emission:
            return self
        return self + LetterCounts(emission=self.expected_emissions(read_table()))

    def dense(self, counts: Counts, ndim: int = 2) -> NDArray[np.float64]:
        """Counts as an array with one axis over the alphabet for each letter of a key."""
        index = {letter: i for i, letter in enumerate(self.alphabet)}
        array = np.zeros((len(index),) * ndim)
        for key, count in counts.items():
            if all(letter in index for letter in key):
                array[tuple(index[letter] for letter in key)] = count
        return array

    def hmm(self, s: float | None) -> ImpreciseHMM:
        """The imprecise Dirichlet models of the counts, or for ``None`` their frequencies."""
        if not self.marginal:
            raise ModelError(
                "the model has no letter counts; train it on a corpus or on pairs, "
                "or use --method context"
            )
        if len(self.alphabet) > MAX_LETTERS:
            raise ModelError(
                f"the model has {len(self.alphabet):,} letters, and the word-by-word methods "
                f"take at most {MAX_LETTERS}; use --method context"
            )
        from ocrfix.hmm import CredalSet, ImpreciseHMM

        def local(counts: NDArray[np.float64], mask: NDArray[np.bool_] | None = None) -> CredalSet:
            if s is None:
                return CredalSet.frequencies(counts, mask)
            return CredalSet.idm(counts, s, mask)

        return ImpreciseHMM(
            local(self.dense(self.marginal, ndim=1)),
            local(self.dense(self.transition), self.dense(dict.fromkeys(self.forbidden, 1)) > 0),
            local(self.dense(self.emission)),
        )

    def describe(self) -> dict[str, object]:
        """What was learned, for `ocrfix info`."""
        misread = [(pair, count) for pair, count in self.emission.items() if pair[0] != pair[1]]
        misread.sort(key=lambda item: (-item[1], item[0]))
        return {
            "words": round(sum(self.marginal.values())),
            "alphabet": self.alphabet,
            "letter_pairs": len(self.transition),
            "forbidden": sorted(self.forbidden),
            "confusions": [
                {"truth": pair[0], "ocr": pair[1], "count": round(count)}
                for pair, count in misread[:10]
            ],
        }

    def to_arrays(self) -> dict[str, np.ndarray]:
        tables = vars(self) | {"forbidden": dict.fromkeys(self.forbidden, 1)}
        arrays: dict[str, np.ndarray] = {}
        for name, length in _KEY_LENGTHS.items():
            keys = sorted(tables[name])
            codes = np.array([ord(letter) for key in keys for letter in key], np.uint32)
            arrays[f"{name}_letters"] = codes.reshape(-1, length)
            arrays[f"{name}_counts"] = np.array([tables[name][key] for key in keys], np.float64)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> LetterCounts:
        """The inverse of `to_arrays`, for arrays that may come from anywhere."""
        tables = {}
        for name, length in _KEY_LENGTHS.items():
            codes, counts = arrays.get(f"{name}_letters"), arrays.get(f"{name}_counts")
            if (
                codes is None
                or counts is None
                or (codes.dtype, counts.dtype) != (np.uint32, np.float64)
                or (counts.ndim, codes.shape) != (1, (counts.size, length))
                or not np.all((counts > 0) & (counts < 1e18))
                or np.any((codes <= ord(" ")) | (codes > sys.maxunicode))
                or np.any((codes >= 0xD800) & (codes < 0xE000))
            ):
                raise ModelError(f"its {name} counts are malformed")
            keys = ("".join(map(chr, key)) for key in codes.tolist())
            tables[name] = dict(zip(keys, counts.tolist(), strict=True))
        forbidden = frozenset(tables.pop("forbidden"))
        return cls(**tables, forbidden=forbidden)
