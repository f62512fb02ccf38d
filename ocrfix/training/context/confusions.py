"""Count the engine's confusions in aligned pairs."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from ocrfix.correction.context.section import Section
from ocrfix.model.confusions import (
    MAX_SIDE,
    Confusion,
    ConfusionTable,
    confusions_of,
    differences,
    occurrences,
    pack,
    table_of,
    unpack,
)
from ocrfix.text.characters import Symbols

_LIFT = 60.0
"""How many times its overall frequency a string can be expected to reach in its best context."""
_PRIOR_ERRORS = 0.3
"""An entry in a table of look-alikes weighs as much as this many counted misreadings."""


def confusions_in(ocr: str, truth: str) -> Iterator[Confusion]:
    """Each short stretch in which two texts differ, and letter by letter if it keeps its length."""
    for _, (printed, read) in differences(ocr, truth):
        if max(len(printed), len(read)) <= MAX_SIDE:
            yield printed, read
            if len(printed) == len(read) > 1:
                yield from zip(printed, read, strict=True)


def estimate_table(
    counts: Mapping[Confusion, float], text: Symbols, priors: Mapping[Confusion, float]
) -> ConfusionTable:
    """A table from the confusions counted against the true ``text``, and from prior chances."""
    kept = {
        (printed, read)
        for (printed, read), n in counts.items()
        # A long confusion must recur, most of all one that reads nothing and so applies anywhere.
        if max(len(printed), len(read)) == 1 or n > (1 if read else 4)
    }
    confusions = sorted(kept | {c for c in priors if max(map(len, c)) <= MAX_SIDE})
    # The language models do not tell a long s from a short one, so neither must the counts.
    plain = np.where(text == ord("ſ"), ord("s"), text).astype(np.int32)
    packed = [pack(printed.replace("ſ", "s")) for printed, _ in confusions]
    entries = {}
    for confusion, chances in zip(
        confusions, occurrences(plain, np.array(packed)).tolist(), strict=True
    ):
        n, prior = counts.get(confusion, 0), priors.get(confusion)
        if prior:
            p = (max(n - 0.5, 0) + _PRIOR_ERRORS) / (chances + _PRIOR_ERRORS / prior)
        else:
            p = (n - 0.5) / (chances + 20 + 200 / n**2)
        p = min(p, 0.9)
        entries[confusion] = p, p * min(1.0, _LIFT * (chances + 1) / (len(text) + 1)), float(n)
    return table_of(entries)


def adapted_table(counted: ConfusionTable, sections: Iterable[Section]) -> ConfusionTable:
    """The confusions as uncorrected documents bear them out, with the new ones that they show."""
    shown: dict[Confusion, tuple[float, float]] = {}
    for section in sections:
        changes, estimate = section.candidates.changes, section.estimate
        columns = changes["printed"], changes["read"], estimate.p, estimate.support
        found: dict[Confusion, tuple[float, float]] = {}
        for printed, read, p, support in set(
            zip(*(column.tolist() for column in columns), strict=True)
        ):
            confusion = unpack(printed), unpack(read)
            found[confusion] = min(found.get(confusion, (p, support)), (p, support))
        for confusion, (p, support) in found.items():
            shown[confusion] = max(shown.get(confusion, (p, support)), (p, support))
    table = confusions_of(counted)
    for confusion, (p, support) in shown.items():
        if confusion in table or support > 2:
            table[confusion] = p, p, table.get(confusion, (0, 0, 0))[2] + support
    return table_of(table)
