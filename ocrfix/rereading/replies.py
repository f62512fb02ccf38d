"""Reducing a language model's reply to what could be a reading of the passage."""

import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher

from rapidfuzz.distance import Levenshtein

_THINKING = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_WORD = re.compile(r"\S+\s*")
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
    """The run of the reply's words that stands for the passage."""
    read, written = _WORD.findall(passage), _WORD.findall(reply)
    keys, other_keys = (list(map(_letters, words)) for words in (read, written))
    blocks = SequenceMatcher(None, keys, other_keys, autojunk=False).get_matching_blocks()
    anchors = [block for block in blocks if block.size > 1] or [Match(0, 0, 0)]
    first, last = anchors[0], anchors[-1]

    def distance(words: list[str], others: list[str]) -> int:
        return Levenshtein.distance(*(" ".join(map(str.strip, own)) for own in (words, others)))

    start = min(range(first.b + 1), key=lambda k: distance(read[: first.a], written[k : first.b]))
    rest, after = read[last.a + last.size :], last.b + last.size
    end = min(range(after, len(written) + 1), key=lambda k: distance(rest, written[after:k]))
    return "".join(written[start:end]).strip()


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
