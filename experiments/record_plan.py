"""Write `ocrfix/jit/plan.jsonl`, the list from which kernels are compiled on several cores.

    python -m experiments.record_plan

Run it after adding a kernel or changing the types of its arguments.
"""

import json
from collections import defaultdict
from typing import Any
from unittest import mock

import numba

from ocrfix.jit import Kernel
from ocrfix.jit.plan import PLAN, Entry, described
from ocrfix.pipeline.rehearsal import WORKS


def recorded_plan() -> list[Entry]:
    """What each kind of work calls. The size of a kernel's code stands for the time to compile."""
    works, call = defaultdict(set), Kernel.__call__

    def noting(kernel: Kernel, *arguments: Any) -> Any:
        works[kernel, tuple(map(numba.typeof, arguments))].add(name)
        return call(kernel, *arguments)

    with mock.patch.object(Kernel, "__call__", noting):
        for name in WORKS:
            WORKS[name]()
    sized = []
    for (kernel, types), names in works.items():
        compiled, function = kernel.for_python, kernel.py_func
        file = compiled._cache.file_name(types, compiled.targetctx.codegen())
        size = len(compiled._cache.stored(file) or b"").bit_length()
        where = f"{function.__module__}:{function.__name__}"
        sized.append((-size, Entry(where, sorted(names), list(map(described, types)))))
    return [entry for _, entry in sorted(sized, key=lambda pair: (pair[0], repr(pair[1])))]


if __name__ == "__main__":
    PLAN.write_text("".join(json.dumps(entry) + "\n" for entry in recorded_plan()), "utf-8")
