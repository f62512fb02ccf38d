"""Named columns of numbers: records to kernels, and one matrix to the trees."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Table(NamedTuple):
    names: tuple[str, ...]
    rows: Matrix


def row_type(names: str) -> np.dtype[Any]:
    """A record with a number for each name in the string."""
    return np.dtype([(name, "f4") for name in names.split()])


def names_of(row: np.dtype[Any], prefix: str = "") -> tuple[str, ...]:
    return tuple(prefix + name for name in row.names or ())


def matrix_of(records: NDArray[Any]) -> Matrix:
    """The same memory, with a column for each field."""
    return np.ndarray((len(records), records.itemsize // 4), np.float32, records)
