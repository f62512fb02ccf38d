"""The main proposer: a beam search through the confusions, led by the character models."""

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.propose.candidates import CHANGE, SPAN, Changed
from ocrfix.correction.context.propose.changes import SearchText
from ocrfix.correction.context.propose.search import new_scratch, search
from ocrfix.correction.context.section import Section, once
from ocrfix.correction.context.sources.language import LanguageModel
from ocrfix.correction.context.sources.mixture import Mixture
from ocrfix.correction.context.sources.trigrams import Trigrams, note_trigrams
from ocrfix.text.characters import TRAITS


def beam_search(section: Section) -> Changed:
    return searched(section)[0]


@once
def searched(section: Section) -> tuple[Changed, NDArray[np.float32]]:
    """What the search finds, and the probability of each symbol as read."""
    stream, language, channel = section.stream, section.languages.searching, section.channel.index
    (mixture, trigrams), folded = _for_search(language), language.words.folded
    states = np.zeros((len(folded) + 1, len(mixture.weights) + 1), np.int32)
    as_read = np.empty(len(folded), np.float32)
    text = SearchText(
        stream.symbols, folded, stream.freedom, stream.starts, states, as_read, trigrams
    )
    scratch, token, parts = new_scratch(mixture), 0, []
    while token < stream.n_tokens:
        spans = np.empty(2 * stream.n_tokens + 100, SPAN)
        changes = np.empty(2 * len(spans), CHANGE)
        token, n, n_changes = search(mixture, channel, TRAITS, text, scratch, token, spans, changes)
        parts.append(Changed(spans[:n].copy(), changes[:n_changes].copy()))
    return Changed.joined(parts), as_read


def _for_search(language: LanguageModel) -> tuple[Mixture, Trigrams]:
    """Reweigh the mixture: uncorrected text expects its own errors, so clean text counts more."""
    mixture, sources = language.mixture, language.sources
    heeded = min(max(500 / (sources.clean_size + 1), 0.02), 1.0)
    clean = mixture.weights[: mixture.n_clean].tolist()
    others = [heeded * weight for weight in mixture.weights[mixture.n_clean :].tolist()]
    # A short word list predicts little of a text, yet its words must be found.
    least = 0.1 * sum(clean + others)
    clean = [max(weight, least * s.listed) for weight, s in zip(clean, sources.clean, strict=True)]
    negligible = 0.05 * sum(clean + others)
    weights = clean + [weight * (weight >= negligible) for weight in others]
    trigrams = sources.trigrams
    if weights[-1]:
        trigrams = trigrams.copy()
        note_trigrams(mixture.own, TRAITS, trigrams)
    shares = np.array(weights) / sum(weights)
    return mixture._replace(weights=shares), trigrams
