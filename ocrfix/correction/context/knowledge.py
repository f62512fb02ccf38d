"""What is known of the language: the sources, and how each is weighed for one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ocrfix.correction.context.mixture import Mixture, source_probabilities
from ocrfix.correction.context.trigrams import no_trigrams, note_trigrams
from ocrfix.jit import kernel
from ocrfix.model.context.characters import SILENT, SPACE, TRAITS, Symbols, describe
from ocrfix.model.context.ngrams import NODE, build_ngrams
from ocrfix.model.context.source import DOCUMENT_ORDER, Source, passage_keys, text_keys
from ocrfix.model.context.tally import Floats, Keys, Tally
from ocrfix.model.context.words import Words, words_in

_SAMPLE = 30_000
"""The most symbols or words that mixture weights are fitted on."""


class Library:
    """Sources prepared once for many documents: clean ones, and uncorrected text seen before."""

    def __init__(self, clean: Sequence[Source], seen: Source | None) -> None:
        self.clean, self.seen = tuple(clean), seen
        sources = [*clean, *([seen] if seen else [])]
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
            return self.clean[0].tally[keys]
        return sum((source.tally[keys] for source in self.clean), np.zeros(len(keys)))


@dataclass(frozen=True)
class Knowledge:
    """The library together with one document's own statistics.

    ``own_size`` counts the words of this document and of those seen before, and ``seen_share``
    is the share of the latter that this document makes up.
    """

    library: Library
    words: Words
    own: Tally
    own_size: float
    seen_share: float

    @cached_property
    def mixture(self) -> Mixture:
        """The character models, each weighed by how well it predicts the document."""
        library, folded, n = self.library, self.words.folded, len(self.library.roots) + 1
        own = build_ngrams(folded, DOCUMENT_ORDER, leave_one_out=True)
        mixture = Mixture(
            library.nodes, own, library.roots, library.listed, np.ones(n), len(library.clean)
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
        """Occurrences in this document and in those seen before, counting each place once."""
        seen = self.library.seen
        return self.own[keys] + seen.tally[keys] if seen else self.own[keys]

    def counts(self, keys: Keys) -> Floats:
        """A row for each clean source, and last one for the documents."""
        return np.array([*(s.tally[keys] for s in self.library.clean), self.document_count(keys)])

    def count(self, keys: Keys) -> Floats:
        return self.library.clean_count(keys) + self.document_count(keys)


def study(library: Library, symbols: Symbols) -> Knowledge:
    """Count a document's words, word pairs and tokens."""
    words = words_in(symbols, library.clean_count, own=True)
    keys = text_keys(symbols, words)
    fresh, weights = np.ones(len(words.key)), None
    if library.seen and len(words.key):
        # Passages that the model has counted already are not counted again.
        fresh = (library.seen.tally[passage_keys(words)] == 0).astype(np.float64)
        holder = np.searchsorted(words.start, np.flatnonzero(symbols == SPACE)) - 1
        weights = np.concatenate((fresh, fresh, fresh[1:], fresh[holder]))
    own = Tally.of(np.concatenate(keys), weights)
    size = fresh.sum() + (library.seen.size if library.seen else 0)
    seen_share = (len(words.key) - fresh.sum()) / library.seen.size if library.seen else 0.0
    return Knowledge(library, words, own, max(size, 1.0), seen_share)


@kernel
def mixing_weights(probabilities: Floats, n_columns: int) -> Floats:
    """The weights of the rows under which the first columns are likeliest, by EM."""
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
