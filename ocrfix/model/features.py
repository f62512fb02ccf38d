"""Named columns of numbers: records to kernels, and one matrix to the trees."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ocrfix.arrays import Ints, Matrix, Records


class Features(NamedTuple):
    names: tuple[str, ...]
    rows: Matrix

    @classmethod
    def of(cls, records: Records) -> "Features":
        """The same memory as records of `columns`, seen as a matrix."""
        names = records.dtype.names or ()
        return cls(names, np.ndarray((len(records), len(names)), np.float32, records))

    def take(self, rows: Ints) -> "Features":
        return Features(self.names, self.rows.take(rows, 0))


def columns(**definitions: str) -> np.dtype[Any]:
    """A record type with a number for each name. The definitions are for the reader."""
    return np.dtype([(name, "f4") for name in definitions])


def as_one(blocks: Sequence[Features]) -> Features:
    names = tuple(name for block in blocks for name in block.names)
    return Features(names, np.concatenate([block.rows for block in blocks], axis=1))
