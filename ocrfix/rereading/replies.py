"""Reducing a language model's reply to what could be a reading of the passage."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

_THINKING = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_MOST_GROWTH = 3
"""The characters that may be added between two spaces of the passage."""
_LEAST_SAME = 0.3
"""Where a smaller share of its words is the passage's own, a reply is another text."""


def faithful_part(reply: str, passage: str) -> str:
    """The words of a reply that lie close to the passage's, in the passage's lines.

    Chatter, new sentences and whatever else is far from the text as read are left out. So is all
    of a reply that is mostly such, as a translation is. One that is cut off gives its beginning.
    """
    passage = _single_spaced(passage)
    reply = _single_spaced(_UNPRINTABLE.sub("", _THINKING.sub("", reply)))[: 3 * len(passage) + 500]
    reply = _without_chatter(reply, passage)
    kept, n_same = [], 0
    stretches = list(_stretches(passage, reply))
    for k, (read, written, gap) in enumerate(stretches):
        is_cut_off = k == len(stretches) - 1 and len(written) < len(read) - _MOST_GROWTH
        if _is_close(read, written) and not is_cut_off:
            kept.append(written + gap)
            n_same += len(read.split()) if _letters(read) == _letters(written) else 0
        else:
            kept.append("\n")
    n_words = min(len(passage.split()), len(reply.split()))
    if n_same < int(_LEAST_SAME * n_words) or n_same == 0 < n_words - 3:
        return ""
    return _single_spaced("".join(kept))


def _without_chatter(reply: str, passage: str) -> str:
    """The run of the reply's lines that is most like the passage."""
    lines = reply.split("\n")

    def distance(run: list[str]) -> int:
        return Levenshtein.distance(" ".join(run), passage.replace("\n", " "))

    # Of a passage that was written out twice, the first copy is taken.
    lines = min((lines[:end] for end in range(1, len(lines) + 1)), key=distance)
    lines = min((lines[start:] for start in range(len(lines))), key=distance)
    return "\n".join(line for line in lines if not line.startswith("```") or "```" in passage)


def _stretches(passage: str, reply: str) -> Iterator[tuple[str, str, str]]:
    """Both texts between the spaces that they share, and the passage's space or line end there."""
    start = other = 0
    flat = passage.replace("\n", " ")
    for block in Levenshtein.editops(flat, reply.replace("\n", " ")).as_matching_blocks():
        for k in range(block.size):
            if flat[end := block.a + k] == " ":
                yield passage[start:end], reply[other : block.b + k], passage[end]
                start, other = end + 1, block.b + k + 1
    yield passage[start:], reply[other:], ""


def _is_close(read: str, written: str) -> bool:
    most = max(2, len(read) // 2)
    return len(written) - len(read) <= _MOST_GROWTH and Levenshtein.distance(read, written) <= most


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _single_spaced(text: str) -> str:
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
