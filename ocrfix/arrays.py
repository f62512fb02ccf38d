"""Names for the kinds of array that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]
"""Hashes that stand for words, pairs of words and the like."""
Matrix = NDArray[np.float32]
Records = NDArray[Any]
"""A structured array."""
Record = Any
"""A row of a structured array. Compiled code reads its fields as attributes."""
