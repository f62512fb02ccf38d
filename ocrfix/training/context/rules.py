"""Count the engine's confusions in aligned pairs."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.confusions import occurrences
from ocrfix.model.context.characters import Symbols
from ocrfix.model.context.rules import (
    MAX_RULE,
    Confusion,
    Rules,
    confusions_of,
    pack,
    rules_of,
    unpack,
)

_LIFT = 60.0
"""How many times its overall frequency a string can be expected to reach in its best context."""
_PRIOR_ERRORS = 0.3
"""An entry in a table of look-alikes weighs as much as this many counted misreadings."""


def differences(ocr: str, truth: str) -> Iterator[Confusion]:
    """Each stretch in which two texts differ, and letter by letter too if it keeps its length."""
    printed = read = ""
    for tag, a, a_end, b, b_end in [
        *Levenshtein.opcodes(ocr, truth).as_list(),
        ("equal", 0, 0, 0, 0),
    ]:
        if tag != "equal":
            printed, read = printed + truth[b:b_end], read + ocr[a:a_end]
        elif printed or read:
            if max(len(printed), len(read)) <= MAX_RULE:
                yield printed, read
                if len(printed) == len(read) > 1:
                    yield from zip(printed, read, strict=True)
            printed = read = ""


def estimate_rules(
    counts: Mapping[Confusion, float], text: Symbols, priors: Mapping[Confusion, float]
) -> Rules:
    """Rules from the confusions counted against the true ``text``, and from a table."""
    kept = {
        (printed, read)
        for (printed, read), n in counts.items()
        # A longer rule has to recur, most of all one that reads nothing and so applies anywhere.
        if max(len(printed), len(read)) == 1 or n > (1 if read else 4)
    }
    confusions = sorted(kept | {c for c in priors if max(map(len, c)) <= MAX_RULE})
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
    return rules_of(entries)


def adapted_rules(rules: Rules, analyses: Iterable[Analysis]) -> Rules:
    """The rules as uncorrected documents bear them out, with the new ones that they show."""
    shown: dict[Confusion, tuple[float, float]] = {}
    for analysis in analyses:
        changes, adapted = analysis.readings.changes, analysis.adapted
        columns = changes["printed"], changes["read"], adapted.p, adapted.support
        found: dict[Confusion, tuple[float, float]] = {}
        for printed, read, p, support in set(
            zip(*(column.tolist() for column in columns), strict=True)
        ):
            confusion = unpack(printed), unpack(read)
            found[confusion] = min(found.get(confusion, (p, support)), (p, support))
        for confusion, (p, support) in found.items():
            shown[confusion] = max(shown.get(confusion, (p, support)), (p, support))
    table = confusions_of(rules)
    for confusion, (p, support) in shown.items():
        if confusion in table or support > 2:
            table[confusion] = p, p, table.get(confusion, (0, 0, 0))[2] + support
    return rules_of(table)
