"""The words of --protect, found in a token whatever its case and the signs around them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import combinations


class Protected:
    def __init__(self, entries: Iterable[str]) -> None:
        self._forms = {_bare(word) for entry in entries for word in entry.split()}

    def __bool__(self) -> bool:
        return bool(self._forms)

    def covers(self, token: str) -> bool:
        """Whether a token, or a run of the parts between its signs, is a protected word."""
        parts = [_bare(part) for part in re.split(r"[-'’.,;:/—–]", token)]
        runs = combinations(range(len(parts) + 1), 2) if len(parts) < 10 else ()
        return not self._forms.isdisjoint((_bare(token), *("".join(parts[a:b]) for a, b in runs)))


def _bare(word: str) -> str:
    """A word without its case, signs and hyphens. One that is all signs is itself."""
    word = unicodedata.normalize("NFKC", word).casefold()
    return "".join(filter(str.isalnum, word)) or word
