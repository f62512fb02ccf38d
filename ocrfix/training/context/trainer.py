"""Count a context model from whatever material there is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ocrfix.correction.context.analysis import analyse
from ocrfix.correction.context.channel import Channel, channel_of
from ocrfix.correction.context.knowledge import Library, study
from ocrfix.edits import Line
from ocrfix.model.context.characters import BREAK, Symbols, decode, encode
from ocrfix.model.context.model import CORPUS, LIST, SEEN, TYPED, ContextModel, Material
from ocrfix.model.context.rules import Confusion, Rules, lookalikes
from ocrfix.model.context.source import Source, clean_source, passage_keys, uncorrected_source
from ocrfix.model.context.stream import stream_of, stream_of_symbols, symbols_of
from ocrfix.model.context.tally import Keys, Tally, joined
from ocrfix.model.context.wordlists import language_code, language_source
from ocrfix.model.context.words import Words, nothing_known, span_keys, words_in
from ocrfix.progress import progress
from ocrfix.training.context.ranker import Pair, fit_ranker
from ocrfix.training.context.rules import adapted_rules, differences, estimate_rules

_MOST_ADAPTED = 3_000_000
"""The confusions are fitted to this many symbols of uncorrected text at most."""
_REVIEWED_REACH = 5
"""A reviewer meets the errors of about this many times the text that they settle."""


def train_context(
    *,
    pairs: Sequence[Pair] = (),
    decided: Sequence[Pair] = (),
    corpus: Sequence[str] = (),
    documents: Sequence[Sequence[Line]] = (),
    confusions: Mapping[Confusion, float] | None = None,
    language: str | None = None,
    base: ContextModel | None = None,
) -> ContextModel:
    """Learn from any mix of material, added to that of ``base``.

    Parameters
    ----------
    pairs
        Aligned ``(ocr, truth)`` passages in reading order.
    decided
        ``(ocr, truth)`` spans that a reviewer settled. They show which errors occur, but not
        how often words are right.
    corpus, documents
        Clean text, and uncorrected text of the kind to be corrected.
    confusions
        The chance of ``(printed, read)`` misreadings, beside the built-in look-alikes.
    """
    old = Material.unpack(base.material) if base else Material()
    table = {(printed, read): p for printed, read, p in old.confusions} | dict(confusions or {})
    texts = [*old.documents, *(stream_of(lines).text for lines in documents)]
    return _model_of(
        Material(
            pairs=list(dict.fromkeys([*old.pairs, *_as_symbols(pairs)])),
            decided=[*old.decided, *_as_symbols(decided)],
            corpus=list(dict.fromkeys([*old.corpus, *corpus])),
            documents=list(dict.fromkeys(texts)),
            confusions=[(printed, read, p) for (printed, read), p in table.items()],
            language=language_code(language) if language else old.language,
        )
    )


def _as_symbols(pairs: Iterable[Pair]) -> list[Pair]:
    both = ((decode(symbols_of(ocr)), decode(symbols_of(truth))) for ocr, truth in pairs)
    return [(ocr, truth) for ocr, truth in both if ocr and truth]


def _model_of(material: Material) -> ContextModel:
    others = _present(
        {
            CORPUS: clean_source(_untyped(symbols_of("\n".join(material.corpus)), material.pairs)),
            LIST: language_source(material.language) if material.language else None,
        }
    )
    priors = lookalikes() | {(printed, read): p for printed, read, p in material.confusions}
    found = [list(differences(*pair)) for pair in material.pairs]
    reviewed = Counter(confusion for pair in material.decided for confusion in differences(*pair))
    settled = "".join(truth for _, truth in material.decided)
    uncorrected = "".join(material.documents)

    def count(numbers: Sequence[int]) -> tuple[dict[str, Source], Rules]:
        typed = "".join(material.pairs[k][1] for k in numbers) + settled
        counts = Counter(confusion for k in numbers for confusion in found[k]) + reviewed
        # Reviewed errors were picked from whole documents, in which most words were right.
        searched = typed + uncorrected[: _REVIEWED_REACH * len(settled)]
        sources = _present({TYPED: clean_source(encode(typed))}) | others
        return sources, estimate_rules(counts, encode(searched), priors)

    def held_out(numbers: Sequence[int]) -> tuple[Library, Channel]:
        sources, rules = count(numbers)
        return Library(list(sources.values()), None), channel_of(rules)

    ranker = fit_ranker(material.pairs, held_out) if material.pairs else None
    sources, rules = count(range(len(material.pairs)))
    library, adapted = Library(list(sources.values()), None), rules
    if uncorrected:
        sources |= _present({SEEN: uncorrected_source(encode(uncorrected), library.clean_count)})
    if uncorrected and not ranker:  # A ranker does better with the rules that it was fitted on.
        sample = uncorrected[: uncorrected.find(" ", _MOST_ADAPTED) + 1 or None]
        sections = progress(list(stream_of_symbols(sample).sections()), "adapting")
        channel = channel_of(rules)
        analyses = (analyse(part, study(library, part.symbols), channel) for part in sections)
        adapted = adapted_rules(rules, analyses)
    decisions = _decisions(material.decided)
    return ContextModel(
        material.pack(), material.language, sources, rules, adapted, decisions, ranker
    )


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
    typed = np.flatnonzero(Tally.of(runs(encode("".join(truth for _, truth in pairs)))[1])[keys])
    depth = np.zeros(len(corpus) + 1, np.int32)
    np.add.at(depth, words.start[np.maximum(typed - 1, 0)], 1)
    np.add.at(depth, words.end[np.minimum(typed + 5, len(words.key) - 1)], -1)
    return symbols_of(decode(corpus[np.cumsum(depth[:-1]) == 0]).replace(chr(BREAK), "- "))


def _present(sources: Mapping[str, Source | None]) -> dict[str, Source]:
    return {role: source for role, source in sources.items() if source and source.size}


def _decisions(decided: Sequence[Pair]) -> Tally:
    """Count each reviewed reading, and each reading with what it was decided to be."""

    def keys(texts: list[str]) -> Keys:
        ends = np.cumsum([0, *map(len, texts)])
        return span_keys(encode("".join(texts)), ends[:-1], ends[1:] - 1)

    read, truth = keys([pair[0] for pair in decided]), keys([pair[1] for pair in decided])
    return Tally.of(np.concatenate((read, joined(read, truth))))
