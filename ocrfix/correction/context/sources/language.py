"""The language model of one document: the sources that fit it, and its own counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Keys
from ocrfix.correction.context.sources.mixture import Mixture, source_probabilities
from ocrfix.correction.context.sources.trigrams import no_trigrams, note_trigrams
from ocrfix.jit import kernel
from ocrfix.model.ngrams import NODE, Nodes, build_ngrams
from ocrfix.model.source import DOCUMENT_ORDER, LanguageSource, passage_keys, text_keys
from ocrfix.text.characters import SILENT, SPACE, TRAITS, Symbols, describe
from ocrfix.text.counts import Counts
from ocrfix.text.words import Words

_SAMPLE = 30_000
"""The most symbols or words that mixture weights are fitted on."""


class SourceSet:
    """Clean sources, and perhaps one of uncorrected documents, prepared for many documents."""

    def __init__(self, clean: Sequence[LanguageSource], uncorrected: LanguageSource | None) -> None:
        self.clean, self.uncorrected = tuple(clean), uncorrected
        sources = [*clean, *([uncorrected] if uncorrected else [])]
        tries = [source.nodes for source in sources]
        self.nodes = tries[0] if len(tries) == 1 else np.concatenate([np.zeros(0, NODE), *tries])
        self.roots = np.cumsum([0, *map(len, tries)])[:-1]
        self.listed = np.array([source.listed for source in sources], np.bool_)
        self.clean_size = sum(source.size for source in clean)
        self.running_size = sum(source.size for source in clean if not source.listed)
        self.trigrams = no_trigrams()
        for nodes in tries:
            describe(map(chr, nodes["symbol"][1 : nodes["children"][1]].tolist()))
            note_trigrams(nodes, TRAITS, self.trigrams)

    def clean_count(self, keys: Keys) -> Floats:
        if len(self.clean) == 1:
            return self.clean[0].counts[keys]
        return sum((source.counts[keys] for source in self.clean), np.zeros(len(keys)))


class DocumentCounts(NamedTuple):
    """A document's words, word pairs and tokens, its number of words, and its character model."""

    counts: Counts
    size: float
    ngrams: Nodes


@dataclass(frozen=True)
class LanguageModel:
    """Sources together with a document's own counts. ``words`` are the document's, as read."""

    sources: SourceSet
    words: Words
    own: DocumentCounts

    @property
    def own_size(self) -> float:
        """The number of words in this document and in the uncorrected ones."""
        uncorrected = self.sources.uncorrected
        return max(self.own.size + (uncorrected.size if uncorrected else 0), 1.0)

    @cached_property
    def mixture(self) -> Mixture:
        """The character models, each weighed by how well it predicts the document."""
        sources, folded, n = self.sources, self.words.folded, len(self.sources.roots) + 1
        own = self.own.ngrams
        mixture = Mixture(
            sources.nodes, own, sources.roots, sources.listed, np.ones(n), len(sources.clean)
        )
        if n > 1:
            text = _sample(folded[folded != SILENT])
            table = np.empty((n, len(text)))
            source_probabilities(mixture, TRAITS, text, np.zeros(n, np.int64), table)
            mixture.weights[:] = mixing_weights(table, len(text))
        return mixture

    @cached_property
    def trust(self) -> float:
        """The share of the mixture that the clean sources have."""
        return sum(self.mixture.weights[: self.mixture.n_clean].tolist(), 0.0)

    def document_count(self, keys: Keys) -> Floats:
        """Occurrences in this document and in the uncorrected ones, counting each place once."""
        own, uncorrected = self.own.counts[keys], self.sources.uncorrected
        return own + uncorrected.counts[keys] if uncorrected else own

    def counts_by_source(self, keys: Keys) -> Floats:
        """A row for each clean source, and last one for the documents."""
        return np.array([*(s.counts[keys] for s in self.sources.clean), self.document_count(keys)])

    def count(self, keys: Keys) -> Floats:
        return self.sources.clean_count(keys) + self.document_count(keys)


class Languages(NamedTuple):
    """A document's language model in three forms, which are one object unless the user adds words.

    ``searching`` has every source that fits. The user's lexicon counts in an adjustment instead of
    the measures, and so does a word list that the ranker was not fitted with.
    """

    searching: LanguageModel
    without_lexicon: LanguageModel
    measuring: LanguageModel

    @classmethod
    def of(cls, sets: Sequence[SourceSet], words: Words, own: DocumentCounts) -> "Languages":
        models = {sources: LanguageModel(sources, words, own) for sources in sets}
        return cls(*(models[sources] for sources in sets))


def new_words(words: Words, uncorrected: LanguageSource) -> Floats:
    """For each word, 0 if the source has counted it already, between the same two words; else 1."""
    return (uncorrected.counts[passage_keys(words)] == 0).astype(np.float64)


def count_document(symbols: Symbols, words: Words, new: Floats | None) -> DocumentCounts:
    """Count a document, or only its `new_words`."""
    weights, size = None, float(len(words.key))
    if new is not None and size:
        last_word = np.searchsorted(words.start, np.flatnonzero(symbols == SPACE)) - 1
        weights, size = np.concatenate((new, new, new[1:], new[last_word])), new.sum()
    counts = Counts.of(np.concatenate(text_keys(symbols, words)), weights)
    ngrams = build_ngrams(words.folded, DOCUMENT_ORDER, leave_one_out=True)
    return DocumentCounts(counts, size, ngrams)


@kernel
def mixing_weights(probabilities: Floats, n_columns: int) -> Floats:
    """Fit mixture weights by EM to the first columns of an (n_models, n_events) array."""
    n = len(probabilities)
    weights, shares = np.full(n, 1 / n), np.empty(n)
    for _ in range(6):
        shares[:], total = 1.0, float(n)
        for column in range(0, n_columns, 1 + n_columns // _SAMPLE):
            mixed = 0.0
            for k in range(n):
                mixed += weights[k] * probabilities[k, column]
            if mixed > 1e-300:
                total += 1
                for k in range(n):
                    shares[k] += weights[k] * probabilities[k, column] / mixed
        for k in range(n):
            weights[k] = shares[k] / total
    return weights


def _sample(text: Symbols) -> Symbols:
    """Runs of 50 symbols from all over a text: a third of it, within limits."""
    size = min(max(len(text) // 3, 500), _SAMPLE)
    if len(text) < 2 * size:
        return text
    return text[: len(text) // 50 * 50].reshape(-1, 50)[:: len(text) // size].ravel()
