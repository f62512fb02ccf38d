"""What is known of the language: the sources, and how each is weighed for one document."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.search import TRIGRAMS, Mixture, note_trigrams, source_probabilities
from ocrfix.model.context.characters import SILENT, SPACE, TRAITS, Symbols, describe
from ocrfix.model.context.ngrams import NODE, build_ngrams
from ocrfix.model.context.source import DOCUMENT_ORDER, Source, passage_keys, text_keys
from ocrfix.model.context.tally import Floats, Keys, Tally
from ocrfix.model.context.words import Words, words_in

_SAMPLE = 30_000
"""The most symbols or words that mixture weights are fitted on."""


class Library:
    """Sources prepared once for many documents: the clean ones, and uncorrected text seen before."""

    def __init__(self, clean: Sequence[Source], seen: Source | None) -> None:
        self.clean, self.seen = tuple(clean), seen
        sources = [*clean, *([seen] if seen else [])]
        tries = [source.nodes for source in sources]
        self.nodes = tries[0] if len(tries) == 1 else np.concatenate([np.zeros(0, NODE), *tries])
        self.roots = np.cumsum([0, *map(len, tries)])[:-1]
        self.listed = np.array([source.listed for source in sources], np.bool_)
        self.trigrams = np.zeros(TRIGRAMS, np.uint8)
        for nodes in tries:
            note_trigrams(nodes, self.trigrams)
            describe(map(chr, nodes["symbol"][1 : nodes["children"][1]].tolist()))

    def clean_count(self, keys: Keys) -> Floats:
        return sum((source.tally[keys] for source in self.clean), np.zeros(len(keys)))


@dataclass(frozen=True)
class Knowledge:
    """The library together with one document's own statistics."""

    library: Library
    words: Words
    own: Tally
    own_size: float
    seen_share: float
    mixture: Mixture

    def document_count(self, keys: Keys) -> Floats:
        """Occurrences in this document and in those seen before, counting each place once."""
        seen = self.library.seen
        return self.own[keys] + seen.tally[keys] if seen else self.own[keys]

    def count(self, keys: Keys) -> Floats:
        return self.library.clean_count(keys) + self.document_count(keys)


def study(library: Library, symbols: Symbols) -> Knowledge:
    """Count a document, and weigh each source by how well it predicts the document."""
    words = words_in(symbols, library.clean_count, own=True)
    keys = text_keys(symbols, words)
    fresh = np.ones(len(words))
    if library.seen:
        fresh = (library.seen.tally[passage_keys(words)] == 0).astype(np.float64)
    holder = np.searchsorted(words.start, np.flatnonzero(symbols == SPACE)).clip(1) - 1
    weights = [fresh, fresh, fresh[1:], fresh[holder] if len(words) else np.ones(len(holder))]
    own = Tally.of(np.concatenate(keys), np.concatenate(weights))
    nodes = build_ngrams(words.folded, DOCUMENT_ORDER, leave_one_out=True)
    n = len(library.roots) + 1
    mixture = Mixture(library.nodes, nodes, library.roots, library.listed, np.ones(n), len(library.clean))
    if n > 1:
        text = _sample(words.folded[words.folded != SILENT])
        table = np.empty((len(text), n))
        source_probabilities(mixture, TRAITS, text, np.zeros(n, np.int64), table)
        mixture.weights[:] = mixing_weights(table)
    size = fresh.sum() + (library.seen.size if library.seen else 0)
    seen_share = (len(words) - fresh.sum()) / library.seen.size if library.seen else 0.0
    return Knowledge(library, words, own, max(size, 1.0), seen_share, mixture)


def mixing_weights(probabilities: Floats) -> Floats:
    """The weights of the columns under which the rows are likeliest, by a few rounds of EM."""
    n = probabilities.shape[1]
    columns = np.ascontiguousarray(probabilities[:: 1 + len(probabilities) // _SAMPLE].T) + 1e-300
    weights = np.full(n, 1 / n)
    for _ in range(6):
        shares = columns * weights[:, None]
        weights = (shares / shares.sum(axis=0)).sum(axis=1) + 1
        weights /= weights.sum()
    return weights


def _sample(text: NDArray[np.int32]) -> NDArray[np.int32]:
    """Runs of 100 symbols from all over a text."""
    if len(text) < 2 * _SAMPLE:
        return text
    return text[: len(text) // 100 * 100].reshape(-1, 100)[:: len(text) // _SAMPLE].ravel()
