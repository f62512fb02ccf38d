"""The names under which a browser files the decisions on a text.

They depend on the name and the lines of a document and not on its edits, so that a page made again
with a better model finds the earlier decisions. Browsers hold such names: they must never change.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from ocrfix.edits import Line

_MOST_UNCERTAIN = 8
_FEW_ENTRIES = 10


@dataclass(frozen=True, slots=True)
class FolderFile:
    """A document of a collection. ``text`` is its `serialised` form."""

    name: str | None
    text: bytes
    n_lines: int
    n_entries: int


def serialised(file: str | None, lines: Iterable[Line]) -> bytes:
    return json.dumps([file, [line.text for line in lines]]).encode()


def fingerprint(title: str, texts: Iterable[bytes]) -> str:
    whole = b"[%s, [%s]]" % (json.dumps(title).encode(), b", ".join(texts))
    return hashlib.sha256(whole).hexdigest()[:16]


def joint_fingerprints(title: str, files: Sequence[FolderFile]) -> dict[str, list[int]]:
    """What the first release may have filed a collection under, each with the files left out.

    It took one fingerprint of all the files that had entries. Which those were is not known, so
    the files that have the fewest now are tried both ways.
    """
    by_entries = sorted(range(len(files)), key=lambda k: (files[k].n_entries, -files[k].n_lines))
    few = [k for k in by_entries if files[k].n_entries < _FEW_ENTRIES and files[k].n_lines]
    uncertain = few[:_MOST_UNCERTAIN]
    unmarked = [k for k in by_entries if not files[k].n_entries and k not in uncertain]
    choices = (some for n in range(len(uncertain) + 1) for some in combinations(uncertain, n))
    return {
        fingerprint(title, (file.text for k, file in enumerate(files) if k not in absent)): [
            *absent
        ]
        for absent in (set(), *({*unmarked, *some} for some in choices))
    }
