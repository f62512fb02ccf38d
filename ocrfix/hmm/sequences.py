"""Many sequences of codes in one flat array, so that a batch costs no Python loop."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ocrfix.arrays import Ints
from ocrfix.errors import UsageError


class Sequences:
    """Sequences of symbols or of states, laid end to end.

    Parameters
    ----------
    codes : array of int, shape (total length,)
    lengths : array of int, shape (n_sequences,)
        Sequence ``i`` is ``codes[offsets[i]:offsets[i + 1]]``, and may be empty.
    """

    def __init__(self, codes: ArrayLike, lengths: ArrayLike) -> None:
        self.codes = _integers(codes)
        self.lengths = _integers(lengths)
        self.offsets: Ints = np.concatenate(([0], self.lengths.cumsum()))
        if self.lengths.min(initial=0) < 0 or self.offsets[-1] != len(self.codes):
            raise UsageError(
                f"the lengths must be 0 or more and add up to the {len(self.codes)} codes"
            )

    @classmethod
    def of(cls, sequences: "Batch") -> "Sequences":
        """Gather a list of sequences, or the rows of a matrix."""
        if isinstance(sequences, Sequences):
            return sequences
        if isinstance(sequences, np.ndarray) and sequences.ndim == 2:
            return cls(sequences.ravel(), np.full(len(sequences), sequences.shape[1]))
        parts = [_integers(sequence) for sequence in sequences]
        return cls(np.concatenate(parts) if parts else [], [len(part) for part in parts])

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: int) -> Ints:
        index = range(len(self))[index]
        return self.codes[self.offsets[index] : self.offsets[index + 1]]

    def __iter__(self) -> Iterator[Ints]:
        return (self.codes[start:stop] for start, stop in pairwise(self.offsets.tolist()))

    def __repr__(self) -> str:
        return f"Sequences(codes={self.codes!r}, lengths={self.lengths!r})"

    def take(self, indices: Ints) -> "Sequences":
        """The sequences with these numbers."""
        lengths = self.lengths[indices]
        shifts = self.offsets[:-1][indices] - (lengths.cumsum() - lengths)
        return Sequences(self.codes[np.arange(lengths.sum()) + shifts.repeat(lengths)], lengths)

    def check_range(self, n_codes: int, what: str) -> None:
        """Refuse a code that a kernel would use to read outside its tables."""
        for code in (self.codes.min(initial=0), self.codes.max(initial=0)):
            if not 0 <= code < n_codes:
                raise UsageError(f"the model has {what}s 0 to {n_codes - 1}, but got {code}")


Batch = Sequences | Iterable[ArrayLike]


def _integers(values: ArrayLike) -> Ints:
    array = np.asarray(values)
    if array.ndim != 1:
        raise UsageError(
            "expected a list of sequences of integers; pass one sequence as [sequence]"
        )
    if array.size and array.dtype.kind not in "iub":
        raise UsageError(f"expected a sequence of integers, but got {array.dtype} values")
    return array.astype(np.int64)
