"""Counting the letter model (section 5.4.3)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, starmap

from rapidfuzz.distance import Levenshtein

from ocrfix.corpus.normaliser import normalised_words
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.letters import LetterCounts
from ocrfix.text.alignment import word_pairs


def count_texts(texts: Iterable[str]) -> LetterCounts:
    """Count first letters and letter pairs in clean text."""
    tokens: Counter[str] = Counter()
    for text in texts:
        for line in text.split("\n"):
            tokens.update(line.split())
    marginal: Counter[str] = Counter()
    transition: Counter[str] = Counter()
    for token, count in tokens.items():
        for word in normalised_words(token):
            marginal[word[0]] += count
            for i in range(len(word) - 1):
                transition[word[i : i + 2]] += count
    return LetterCounts(marginal, transition)


def normalised_pairs(ocr: str, truth: str) -> list[tuple[str, str]]:
    """The words of an aligned passage that stand one to one, as the letter model sees them."""
    read, printed = normalised_words(ocr), normalised_words(truth)
    pairs = [(read[i], printed[j]) for i, j in word_pairs(read, printed)]
    return [pair for pair in pairs if len(pair[0]) <= MAX_WORD_CHARACTERS]


def count_emissions(passages: Iterable[tuple[str, str]]) -> LetterCounts:
    """Count how each printed letter was read, in aligned (ocr, truth) passages."""
    words = Counter(chain.from_iterable(starmap(normalised_pairs, passages)))
    emission: Counter[str] = Counter()
    for (read, printed), count in words.items():
        for pair in _letter_pairs(read, printed):
            emission[pair] += count
    return LetterCounts(emission=emission)


def _letter_pairs(read: str, printed: str) -> Iterator[str]:
    """The model knows only substitutions, so lost and stray letters are passed over."""
    if len(read) == len(printed):
        yield from map(str.__add__, printed, read)
        return
    for block in Levenshtein.opcodes(printed, read):
        if block.tag in ("equal", "replace"):
            sides = (
                printed[block.src_start : block.src_end],
                read[block.dest_start : block.dest_end],
            )
            yield from map(str.__add__, *sides)
