"""What a user should know about their pairs: what was left out, and sides that look swapped."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ocrfix.text.alignment import Passage

_QUOTED = 5
_SAMPLE = 300
_WORD = re.compile(r"[^\W\d_]{4,}")
"""Shorter runs of letters are often the pieces of a split word, which pass for words by chance."""


class Stretch(NamedTuple):
    """Words of one side that have no match on the other."""

    n_words: int
    place: str


def stretches(text: str, gaps: Sequence[range], name: str) -> Iterator[Stretch]:
    """Describe each range of the text's words by its line and its first words."""
    lines = enumerate(text.split("\n") if gaps else (), 1)
    words = [(number, word) for number, line in lines for word in line.split()]
    for gap in gaps:
        opening = " ".join(word for _, word in words[gap.start : gap.stop][:_QUOTED])
        yield Stretch(len(gap), f"{name}, line {words[gap.start][0]:,}, from {opening[:60]!r}")


def look_swapped(passages: Sequence[Passage]) -> bool:
    """Whether, where the sides differ, it is mostly the OCR that has a word known from elsewhere.

    A word is known if both sides agree on it somewhere. A misreading rarely is.
    """
    agreed: set[str] = set()
    only_ocr: Counter[str] = Counter()
    only_truth: Counter[str] = Counter()
    for passage in passages[:: len(passages) // _SAMPLE + 1]:
        ocr, truth = _words(passage.ocr), _words(passage.truth)
        agreed.update(ocr & truth)
        only_ocr.update(ocr - truth)
        only_truth.update(truth - ocr)
    in_ocr, in_truth = (sum(side[word] for word in agreed) for side in (only_ocr, only_truth))
    return in_ocr - in_truth > max(2 * math.sqrt(in_ocr + in_truth), in_truth)


def _words(text: str) -> Counter[str]:
    whole = re.sub(r"[-¬⸗\u00ad]\s*", "", unicodedata.normalize("NFKC", text).casefold())
    return Counter(_WORD.findall(whole))
