"""Count a context model from whatever material there is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ocrfix.arrays import Keys
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.language import SourceSet
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.steps import BEFORE_RANKER, run
from ocrfix.edits import Line, Reading
from ocrfix.model.confusions import Confusion, ConfusionTable, confusions_of, lookalikes
from ocrfix.model.context import CORPUS, LIST, TYPED, UNCORRECTED, ContextModel
from ocrfix.model.languages import known_language
from ocrfix.model.material import Material
from ocrfix.model.source import LanguageSource, clean_source, passage_keys, uncorrected_source
from ocrfix.model.wordlists import language_source
from ocrfix.progress import progress
from ocrfix.text.alignment import Passage
from ocrfix.text.characters import BREAK, Symbols, decode, encode
from ocrfix.text.counts import Counts, joined
from ocrfix.text.stream import (
    SECTION,
    Stream,
    stream_of,
    stream_of_symbols,
    symbol_text,
    symbols_of,
)
from ocrfix.text.words import Words, nothing_known, span_keys, words_in
from ocrfix.training.context.confusions import adapted_table, confusions_in, estimate_table
from ocrfix.training.context.ranker import fit_ranker
from ocrfix.training.context.readings import learn_readings, taught_by

Pair = tuple[str, str]

_MOST_ADAPTED = 3_000_000
"""The confusions are fitted to this many symbols of uncorrected text at most."""
_REVIEWED_REACH = 5
"""A reviewer meets the errors of about this many times the text that they check."""


def train_context(
    *,
    pairs: Sequence[Passage] = (),
    reviewed: Sequence[Pair] = (),
    corpus: Sequence[str] = (),
    documents: Sequence[Sequence[Line]] = (),
    readings: Sequence[Sequence[Reading]] = (),
    all_compared: bool = False,
    confusions: Mapping[Confusion, float] | None = None,
    language: str | None = None,
    base: Material | None = None,
) -> ContextModel:
    """Learn from any mix of material, added to ``base``.

    Parameters
    ----------
    pairs
        Aligned passages in reading order.
    reviewed
        ``(ocr, truth)`` spans that a reviewer checked. They show which errors occur, but not
        how often words are right.
    corpus, documents
        Clean text, and uncorrected text of the kind to be corrected.
    readings
        The other readings of each document.
    all_compared
        Every page that the model will meet has other readings, so nothing is learned for others.
    confusions
        The chance of ``(printed, read)`` misreadings, beside the built-in look-alikes.
    """
    old = base or Material()
    table = {(printed, read): p for printed, read, p in old.confusions} | dict(confusions or {})
    texts = [*old.documents, *(stream_of(lines).text for lines in documents)]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    others = {(number, name): text for number, name, text in old.readings}
    for text, own in zip(texts[len(old.documents) :], readings, strict=False):
        others |= {(numbers[text], r.name): stream_of(r.lines).text for r in own if text}
    return _model_of(
        Material(
            pairs=list(
                dict.fromkeys(
                    [*old.pairs, *(p for p in pairs if p.ocr.strip() and p.truth.strip())]
                )
            ),
            reviewed=[*old.reviewed, *_as_symbols(reviewed)],
            corpus=list(dict.fromkeys([*old.corpus, *corpus])),
            documents=list(numbers),
            all_compared=all_compared if documents else old.all_compared,
            readings=[(*key, text) for key, text in others.items() if text],
            confusions=[(printed, read, p) for (printed, read), p in table.items()],
            language=known_language(language) if language else old.language,
        )
    )


def _as_symbols(pairs: Iterable[Pair]) -> list[Pair]:
    both = ((symbol_text(ocr), symbol_text(truth)) for ocr, truth in pairs)
    return [(ocr, truth) for ocr, truth in both if ocr and truth]


def _model_of(material: Material) -> ContextModel:
    pairs = [(symbol_text(pair.ocr), symbol_text(pair.truth)) for pair in material.pairs]
    others = _present(
        {
            CORPUS: clean_source(_untyped(symbols_of("\n".join(material.corpus)), pairs)),
            LIST: language_source(material.language) if material.language else None,
        }
    )
    priors = lookalikes() | {(printed, read): p for printed, read, p in material.confusions}
    found = [list(confusions_in(*pair)) for pair in pairs]
    mended = Counter(confusion for pair in material.reviewed for confusion in confusions_in(*pair))
    checked = "".join(truth for _, truth in material.reviewed)
    uncorrected = "".join(material.documents)

    def count(numbers: Sequence[int]) -> ContextModel:
        typed = "".join(pairs[k][1] for k in numbers) + checked
        counts = Counter(confusion for k in numbers for confusion in found[k]) + mended
        # Reviewed errors were picked from whole documents, in which most words were right.
        searched = typed + uncorrected[: _REVIEWED_REACH * len(checked)]
        sources = _present({TYPED: clean_source(encode(typed))}) | others
        table = estimate_table(counts, encode(searched), priors)
        return ContextModel(packed, material.language, sources, table, table, reviewed, None)

    packed, reviewed = material.pack(), _count_reviewed(material.reviewed)
    model = count(range(len(pairs)))
    known = SourceSet(list(model.sources.values()), None).clean_count
    added = _present({UNCORRECTED: uncorrected_source(encode(uncorrected), known)})

    def served(model: ContextModel) -> ContextModel:
        return replace(model, sources=model.sources | added)

    ranker = fit_ranker(material.pairs, lambda numbers: served(count(numbers))) if pairs else None
    if uncorrected and not ranker:
        model, drafts = _profiled(model, uncorrected)
        added = _present({UNCORRECTED: uncorrected_source(drafts, known)})
    model, fused = learn_readings(replace(model, ranker=ranker), material)
    if fused and not ranker:
        typed = {confusion: row[0] for confusion, row in confusions_of(model.confusions).items()}
        model = taught_by(fused, model, typed, served, with_ranker=not material.all_compared)
    mostly_fused = 2 * sum(len(text) for text, _ in fused) > min(len(uncorrected), SECTION)
    # A ranker does better with the confusions it was fitted on.
    if uncorrected and not (model.ranker or mostly_fused):
        model = replace(model, adapted_confusions=_adapted(model, uncorrected))
    return served(model)


def _sample(uncorrected: str) -> Stream:
    return stream_of_symbols(uncorrected[: uncorrected.find(" ", _MOST_ADAPTED) + 1 or None])


def _profiled(model: ContextModel, uncorrected: str) -> tuple[ContextModel, Symbols]:
    """The model with the documents' profile, and their text with the engine's habits mended."""
    model = replace(model, profile=Selector(model).learn_profile(_sample(uncorrected)))
    parts = progress(list(stream_of_symbols(uncorrected).sections()), "profiling")
    return model, np.concatenate(list(map(Selector(model).draft, parts)))


def _adapted(model: ContextModel, uncorrected: str) -> ConfusionTable:
    selector = Selector(model)

    def studied(stream: Stream) -> Section:
        run(BEFORE_RANKER, [section := selector.section(stream)])
        return section

    parts = progress(list(_sample(uncorrected).sections()), "adapting")
    return adapted_table(model.confusions, map(studied, parts))


def _untyped(corpus: Symbols, pairs: Sequence[Pair]) -> Symbols:
    """A corpus without the passages that are also the truth of pairs.

    The ranker is tried on pairs that the model has not seen, and would learn to expect too much.
    """
    if not (pairs and len(corpus)):
        return corpus

    def runs(symbols: Symbols) -> tuple[Words, Keys]:
        """A key for each run of seven words, at its second."""
        words = words_in(symbols, nothing_known)
        threes = passage_keys(words)
        return words, joined(joined(threes[:-4], threes[2:-2]), threes[4:])

    words, keys = runs(corpus)
    typed = np.flatnonzero(Counts.of(runs(encode("".join(truth for _, truth in pairs)))[1])[keys])
    depth = np.zeros(len(corpus) + 1, np.int32)
    np.add.at(depth, words.start[np.maximum(typed - 1, 0)], 1)
    np.add.at(depth, words.end[np.minimum(typed + 5, len(words.key) - 1)], -1)
    return symbols_of(decode(corpus[np.cumsum(depth[:-1]) == 0]).replace(chr(BREAK), "- "))


def _present(sources: Mapping[str, LanguageSource | None]) -> dict[str, LanguageSource]:
    return {role: source for role, source in sources.items() if source and source.size}


def _count_reviewed(reviewed: Sequence[Pair]) -> Counts:
    """Count each reviewed text as read, alone and with what the reviewer made of it."""

    def keys(texts: list[str]) -> Keys:
        ends = np.cumsum([0, *map(len, texts)])
        return span_keys(encode("".join(texts)), ends[:-1], ends[1:] - 1)

    read, truth = keys([pair[0] for pair in reviewed]), keys([pair[1] for pair in reviewed])
    return Counts.of(np.concatenate((read, joined(read, truth))))
