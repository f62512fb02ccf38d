"""The words of --protect, found in a token whatever its case and the signs around them."""

import unicodedata
from collections.abc import Iterable

_MOST_PARTS = 10


class Protected:
    def __init__(self, entries: Iterable[str]) -> None:
        self._forms = {_bare(word) for entry in entries for word in entry.split()}

    def __bool__(self) -> bool:
        return bool(self._forms)

    def covers(self, token: str) -> bool:
        """Whether a token, or a run of its words and numbers, is a protected word."""
        import regex

        parts = [_bare(part) for part in regex.findall(r"[\p{L}\p{M}\p{Co}]+|\p{N}+", token)]
        ends = range(1, len(parts) + 1)
        runs = ("".join(parts[a:b]) for b in ends for a in range(max(b - _MOST_PARTS, 0), b))
        return _bare(token) in self._forms or not self._forms.isdisjoint(runs)


def _bare(word: str) -> str:
    """A word without its case, signs and hyphens. One that is all signs is itself."""
    word = unicodedata.normalize("NFKC", word).casefold()
    return "".join(filter(str.isalnum, word)) or word
