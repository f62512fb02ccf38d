"""Learn from the pages that came with other readings, for them and for the pages without."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from ocrfix.correction.context.readings.collation import Collation, collate
from ocrfix.correction.context.readings.support import why_useless
from ocrfix.correction.context.readings.tally import learned_counts
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.steps import STEPS, run
from ocrfix.model.confusions import Confusion
from ocrfix.model.context import FUSED, ContextModel
from ocrfix.model.material import Material
from ocrfix.model.readings import ReadingModel
from ocrfix.model.source import clean_source
from ocrfix.text.alignment import Passage
from ocrfix.text.characters import BREAK, decode, encode
from ocrfix.text.stream import SECTION, Stream, stream_of_symbols
from ocrfix.training.context.confusions import confusions_in, estimate_table
from ocrfix.training.context.ranker import fit_ranker

Pair = tuple[str, str]
_Page = tuple[str, Sequence[tuple[str, str]]]
"""A text's symbols, with the name and the symbols of each other reading of it."""

_PASSAGE_TOKENS, _LEAST_COVERED = 100, 0.4
"""The fused text is cut into passages, and one that other readings mostly lack is left out."""
_MOST_RANKED = 600
"""More passages than this would take longer to learn from than the whole sample does."""


def learn_readings(model: ContextModel, material: Material) -> tuple[ContextModel, list[Pair]]:
    """Correct those pages as one text, so that each page's disputes tell of all the others.

    Returns the model with what it learned of the readings, and passages as read and as fused.
    """
    pages = _pages(material)
    pages = pages[:: 1 + sum(len(text) for text, _ in pages) // SECTION]
    stream = stream_of_symbols("".join(text for text, _ in pages))
    if not (collations := _collations(stream, pages)):
        return model, []
    run(STEPS, [section := Selector(model).section(stream, collations=collations)])
    assert section.testimony
    sizes = {collation.name: float(collation.covered.sum()) for collation in collations}
    learned = ReadingModel(sizes, learned_counts(section), section.testimony.evidence.ngrams)
    return replace(model, readings=learned), list(_fused(section))


def taught_by(
    fused: Sequence[Pair],
    model: ContextModel,
    priors: Mapping[Confusion, float],
    served: Callable[[ContextModel], ContextModel],
    *,
    with_ranker: bool,
) -> ContextModel:
    """Take the fused text for truth, and count the engine's confusions in it.

    Where a ranker can be fitted on it, it becomes a source too. ``served`` completes a model.
    """
    found = [list(confusions_in(*pair)) for pair in fused]

    def count(numbers: Sequence[int], as_source: bool = True) -> ContextModel:
        text = encode("".join(fused[k][1] for k in numbers))
        table = estimate_table(Counter(c for k in numbers for c in found[k]), text, priors)
        sources = ({FUSED: clean_source(text)} if as_source else {}) | model.sources
        return replace(model, sources=sources, confusions=table, adapted_confusions=table)

    step = 1 + len(fused) // _MOST_RANKED
    passages = [Passage(_written(ocr), _written(truth)) for ocr, truth in fused[::step]]

    def without(kept: Sequence[int]) -> ContextModel:
        held_out = {step * k for k in set(range(len(passages))).difference(kept)}
        return served(count([k for k in range(len(fused)) if k not in held_out]))

    ranker = fit_ranker(passages, without) if with_ranker else None
    return replace(count(range(len(fused)), as_source=bool(ranker)), ranker=ranker)


def _written(symbols: str) -> str:
    return symbols.replace(chr(BREAK), "- ").strip()


def _pages(material: Material) -> list[_Page]:
    readings: dict[int, list[tuple[str, str]]] = {}
    for number, name, text in sorted(material.readings):
        readings.setdefault(number, []).append((name, text))
    return [(material.documents[number], own) for number, own in readings.items()]


def _collations(stream: Stream, pages: Sequence[_Page]) -> list[Collation]:
    parts: dict[str, list[tuple[int, int, str]]] = {}
    edges = pairwise(accumulate((len(text) for text, _ in pages), initial=0))
    for (start, end), (_, readings) in zip(edges, pages, strict=True):
        for name, text in readings:
            parts.setdefault(name, []).append((start, end, text))
    collations = [collate(stream, name, own) for name, own in parts.items()]
    sizes = [sum(text.count(" ") for _, _, text in own) for own in parts.values()]
    return [c for c, size in zip(collations, sizes, strict=True) if not why_useless(c, size)]


def _fused(section: Section) -> Iterator[Pair]:
    candidates, decision, stream = section.candidates, section.decision, section.stream
    text, bounds = decode(candidates.symbols), candidates.bounds.tolist()
    rows = [text[bounds[row] : bounds[row + 1]] for row in decision.chosen.tolist()]
    covered = np.any([collation.covered for collation in section.collations], axis=0)
    tokens = [*decision.first[::_PASSAGE_TOKENS].tolist(), stream.n_tokens]
    for k, (first, end) in enumerate(pairwise(tokens)):
        if covered[first:end].mean() >= _LEAST_COVERED:
            fused = "".join(rows[k * _PASSAGE_TOKENS : (k + 1) * _PASSAGE_TOKENS])
            yield stream.text[stream.starts[first] : stream.starts[end]], fused
