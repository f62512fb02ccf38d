"""What a corrector offers for a single word."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The readings of one word, and whether they are the whole set."""

    word: str
    candidates: list[str]
    complete: bool
