"""Spelling correctors, trained on the truth that ocrfix gets, each in a grid of settings.

Each function yields a setting's description and a function that corrects a text with it.
"""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise, product
from pathlib import Path

import regex
from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import DistanceAlgorithm, EditDistance
from symspellpy.helpers import case_transfer_similar

WORD = regex.compile(r"\p{L}+")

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
    """Word by word, with guards that keep it from changing every word that it does not know."""
    nearest = cache(partial(symspell(truth).lookup, verbosity=Verbosity.TOP))

    def mend(distance: int, count: int, length: int, capitals: bool, match: regex.Match) -> str:
        word = match[0]
        if len(word) >= length and (capitals or word.islower()):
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
