"""Sets of real OCR with its truth, as the experiments read them.

A set is a folder with train.jsonl and dev.jsonl, which have an ``ocr`` and a ``truth`` on each
line. Its name starts with the code of its language, as in ``de-nzz``.
"""

from argparse import ArgumentTypeError
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from ocrfix.io.files import read_text
from ocrfix.io.json_lines import json_records

FEW_WORDS = 2_000
"""About seven pages: what someone types up in an afternoon."""

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class PairSet:
    name: str
    train: Pairs
    dev: Pairs

    @property
    def language(self) -> str:
        return self.name.partition("-")[0]


def sets_in(name: str) -> list[PairSet]:
    """The sets in a folder, or the one set that it is. For argparse's ``type``."""
    folders = sorted(path.parent for path in Path(name).resolve().glob("**/dev.jsonl"))
    if not folders:
        raise ArgumentTypeError(f"there is no dev.jsonl in or below {name}")
    return [
        PairSet(folder.name, _read(folder / "train.jsonl"), _read(folder / "dev.jsonl"))
        for folder in folders
    ]


def _read(path: Path) -> Pairs:
    records = json_records(read_text(path), str(path), ("ocr", "truth"))
    return [(" ".join(r["ocr"].split()), " ".join(r["truth"].split())) for _, r in records]


def first_words(pairs: Pairs, n_words: int) -> Pairs:
    """Whole pairs from the start, until their truth has that many words."""
    before = accumulate((len(truth.split()) for _, truth in pairs), initial=0)
    return [pair for pair, count in zip(pairs, before, strict=False) if count < n_words]


def words_in(pairs: Pairs) -> int:
    return sum(len(truth.split()) for _, truth in pairs)
