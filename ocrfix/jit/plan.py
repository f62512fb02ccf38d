"""Which kernels each kind of work calls, and with what types, so that they can be compiled early.

``plan.jsonl`` is only a hint: a kernel that it lacks or has wrong is compiled when it is called.
``python -m experiments.record_plan`` writes it anew.
"""

import functools
import json
import pkgutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types

PLAN = Path(__file__).with_name("plan.jsonl")


class Entry(NamedTuple):
    """A kernel as ``module:name``, the kinds of work that call it, and its described types."""

    kernel: str
    works: list[str]
    types: list[Any]


@functools.cache
def read_plan() -> list[Entry]:
    """The entries, those that take longest to compile first."""
    return [Entry(*json.loads(line)) for line in PLAN.read_text("utf-8").splitlines()]


def work_of(kernel: str) -> str | None:
    """The smallest kind of work that calls a kernel."""
    works = sorted(
        {work for entry in read_plan() if entry.kernel == kernel for work in entry.works}
    )
    return min(works, key=lambda work: len(entries_of(work)), default=None)


def entries_of(work: str | None) -> list[Entry]:
    """The entries of one kind of work, or of all."""
    return [entry for entry in read_plan() if work is None or work in entry.works]


def described(kind: Any) -> Any:
    """A type as JSON. Classes and record types go by name, and so may change their fields."""
    if isinstance(kind, types.Array):
        return ["array", described(kind.dtype), kind.ndim, kind.layout, not kind.mutable]
    if isinstance(kind, types.NamedTuple | types.NamedUniTuple):
        owner = kind.instance_class
        return [f"{owner.__module__}:{owner.__name__}", *map(described, kind)]
    if isinstance(kind, types.Tuple | types.UniTuple):
        return ["tuple", *map(described, kind)]
    return _name_of_record(kind) if isinstance(kind, types.Record) else kind.name


def built(description: Any) -> Any:
    """The type that was `described` so."""
    match description:
        case ["array", item, n_dimensions, layout, is_read_only]:
            return types.Array(built(item), n_dimensions, layout, readonly=is_read_only)
        case [name, *items]:
            owner = None if name == "tuple" else pkgutil.resolve_name(name)
            return types.BaseTuple.from_types(list(map(built, items)), owner)
        case "none":
            return types.none
        case name if ":" in name:
            return numba.from_dtype(pkgutil.resolve_name(name))
    return numba.from_dtype(np.dtype(description))


def _name_of_record(kind: Any) -> str:
    names = []
    for module in [name for name in sys.modules if name.startswith("ocrfix.")]:
        for name, value in vars(sys.modules[module]).items():
            if isinstance(value, np.ndarray):
                name, value = f"{name}.dtype", value.dtype
            if isinstance(value, np.dtype) and value.names and numba.from_dtype(value) == kind:
                names.append(f"{module}:{name}")
    return min(sorted(names), key=len, default=kind.name)
