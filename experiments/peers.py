"""Spelling correctors, given the truth or the word list that ocrfix gets, and a majority vote.

Each corrector yields, for a grid of settings, a description and a function that corrects a text.
"""

import tempfile
from collections import Counter
from collections.abc import Callable, Container, Iterator
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from pathlib import Path

import regex
from rapidfuzz.distance import Levenshtein
from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import DistanceAlgorithm, EditDistance
from symspellpy.helpers import case_transfer_similar

from ocrfix.model.languages import packages
from ocrfix.model.wordlists import _word_list

WORD = regex.compile(r"\p{L}+")
REPLACEMENTS = 100_000
"""Where a list has frequencies, so many of its words may replace a word. All are left alone."""

Settings = Iterator[tuple[str, Callable[[str], str]]]


def symspell(truth: list[str]) -> SymSpell:
    """A dictionary of words and word pairs, with the compiled edit distance of editdistpy."""
    speller = SymSpell(2, distance_comparer=EditDistance(DistanceAlgorithm.DAMERAU_OSA_FAST))
    words = WORD.findall("\n".join(truth).lower())
    for word, count in Counter(words).items():
        speller.create_dictionary_entry(word, count)
    speller.bigrams.update(Counter(map(" ".join, pairwise(words))))
    speller.bigram_count_min, speller.N = 1, len(words)
    return speller


def symspell_lookup(truth: list[str]) -> Settings:
    return _guarded(symspell(truth))


@lru_cache(maxsize=1)
def symspell_listed(language: str) -> list[tuple[str, Callable[[str], str]]]:
    """With the list behind ``--language``, counted in ten million words."""
    words, frequency = _word_list(language)
    speller = symspell([])
    n_words = REPLACEMENTS if packages()[language] == "wordfreq" else len(words)
    for k in (-frequency).argsort(kind="stable")[:n_words]:
        speller.create_dictionary_entry(words[k].lower(), max(round(1e7 * frequency[k]), 1))
    return list(_guarded(speller, {word.casefold() for word in words}))


def _guarded(speller: SymSpell, known: Container[str] = ()) -> Settings:
    """Word by word, with guards that keep it from changing every word that it does not know."""
    nearest = cache(partial(speller.lookup, verbosity=Verbosity.TOP))

    def mend(distance: int, count: int, length: int, capitals: bool, match: regex.Match) -> str:
        word = match[0]
        if len(word) >= length and (capitals or word.islower()) and word.casefold() not in known:
            for found in nearest(word.lower()):
                if 0 < found.distance <= distance and found.count >= count:
                    return case_transfer_similar(word, found.term)
        return word

    for setting in product((1, 2), (1, 5, 25, 125, 625), (2, 4, 8), (False, True)):
        name = "distance {}, count {}, length {}, capitals {}".format(*setting)
        yield name, partial(WORD.sub, partial(mend, *setting))


def symspell_compound(truth: list[str]) -> Settings:
    """On runs of whole words with only spaces between them, since it drops all punctuation."""
    lookup = partial(symspell(truth).lookup_compound, transfer_casing=True, split_by_space=True)

    def mend(distance: int, match: regex.Match) -> str:
        return lookup(match[0], distance)[0].term

    for distance, capitals in product((1, 2), (False, True)):
        word = r"\p{L}+" if capitals else r"\p{Ll}+"
        run = regex.compile(rf"(?<!\S)(?<!- ){word}(?: {word})*(?=[.,;:!?]?(?:\s|$))")
        yield f"distance {distance}, capitals {capitals}", partial(run.sub, partial(mend, distance))


def jamspell(truth: list[str]) -> Settings:
    """A word trigram model. Its penalties are for changing a known and an unknown word."""
    from jamspell import TSpellCorrector

    speller, text = TSpellCorrector(), "\n".join(truth)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("text", "alphabet", "model")]
        files[0].write_text(text, encoding="utf-8")
        files[1].write_text("".join(filter(str.isalpha, sorted(set(text.lower())))), "utf-8")
        if not speller.TrainLangModel(*map(str, files)):
            raise SystemExit("JamSpell could not be trained")
    for penalties in (20, 5), (20, 10), (20, 15), (20, 20), (40, 15), (40, 25):
        speller.SetPenalty(*penalties)
        yield "penalties {} and {}".format(*penalties), speller.FixFragment


def majority(text: str, one: str, two: str) -> str:
    """Each character of the text, or what both other readings have in its place."""
    places = zip(_in_places(text, text), _in_places(text, one), _in_places(text, two), strict=True)
    return "".join(first if first == second else own for own, first, second in places)


def _in_places(text: str, other: str) -> list[str]:
    """What the other reading has before each character of the text, for it, and at the end."""
    places = [part for character in text for part in ("", character)] + [""]
    for tag, here, there in Levenshtein.editops(text, other):
        if tag == "insert":
            places[2 * here] += other[there]
        else:
            places[2 * here + 1] = other[there] if tag == "replace" else ""
    return places
