"""Measuring a corrector, or its output, on OCR whose truth is known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee
from typing import Any

import pandas as pd

from ocrfix.documents.loading import running_text
from ocrfix.documents.memory import Texts, is_empty
from ocrfix.documents.pairs import GivenPairs
from ocrfix.errors import InputError, UsageError
from ocrfix.evaluation import conventions
from ocrfix.evaluation.errors import ErrorCounts
from ocrfix.evaluation.inputs import Case, Cases, Part, Reader
from ocrfix.evaluation.result import Evaluation
from ocrfix.evaluation.sets import letter_answers, set_measures
from ocrfix.evaluation.words import OutputWord, delivered_words, output_words
from ocrfix.io.files import StrPath
from ocrfix.model.file import Model
from ocrfix.pipeline.correct import Pipeline, as_pipeline
from ocrfix.pipeline.writing import NO_TEXT
from ocrfix.progress import progress
from ocrfix.text.alignment import Coverage, Passage, align, word_pairs
from ocrfix.training.checks import look_swapped
from ocrfix.training.letters import normalised_pairs

_N_CONFUSIONS = 10
_CHANGE_COLUMNS = ["result", "document", "line", "ocr", "text", "truth"]


@dataclass(frozen=True)
class _Compared:
    """An aligned passage: each word of its OCR with the output for it, and its truth."""

    document: str
    words: list[OutputWord]
    truth: str

    @property
    def ocr(self) -> list[str]:
        return [word.ocr for word in self.words]


def evaluate(
    ocr: Texts | None = None,
    truth: Texts | None = None,
    pipeline: Pipeline | Model | StrPath | None = None,
    *,
    pairs: GivenPairs | None = None,
    corrected: Texts | None = None,
    readings: Any = (),
    fold: bool = False,
    encoding: str | None = None,
    include: Sequence[str] = (),
) -> Evaluation:
    """Correct the OCR and compare it with the truth.

    Stretches that do not align are left out of every figure, and counted.

    Parameters
    ----------
    ocr, truth
        Two files of any format or two folders; or text in memory: two strings, or two lists or
        Series that are paired by position.
    pairs
        In their place: ``(ocr, truth)`` strings, or a DataFrame or files of tables with those
        columns. They are corrected as one document.
    corrected
        An output that was already delivered, to score in place of a pipeline's.
    readings
        Other readings of the same pages, as for `Pipeline.correct_file`. Beside text in memory,
        they can be text too, in the same form as the OCR.
    fold
        Count no difference in convention as an error: the long s, ``aͤ`` for ``ä``, ligatures,
        quotation marks, dashes, line-end hyphens, and spaces before punctuation.
    """
    if corrected is not None and (pipeline is not None or not is_empty(readings)):
        raise UsageError("--corrected is scored as it is, and takes no model option or --with")
    reader = Reader(corrected, readings, encoding, include)
    given = reader.read(ocr, truth, pairs)
    passages, coverage = _aligned(given)
    notices = [*given.notices, *([coverage.notice()] if coverage.stretches else [])]
    if look_swapped([passage for own in passages for passage in own]):
        notices.append("the OCR reads better than its truth; check that the two are not swapped")
    corrector = _ready(as_pipeline(pipeline), given, reader) if corrected is None else None
    outputs = (
        output
        for case in progress(given.cases, "correcting")
        for output in _outputs(case, corrector, notices)
    )
    compared = [
        _compared(part, words, passage, fold)
        for (part, words), own in zip(outputs, passages, strict=True)
        for passage in own
    ]
    counts, changes = ErrorCounts(), []
    for item in compared:
        for i, result, true in counts.add(item.ocr, item.words, item.truth.split()):
            changes.append((result, item.document, *_change(item.words, i), true))
    return Evaluation(
        _figures(counts, coverage),
        set_measures(_answers(compared, corrector)),
        _commonest_confusions(counts),
        pd.DataFrame(changes, columns=_CHANGE_COLUMNS),
        corrector.method if corrector else None,
        tuple(dict.fromkeys(notices)),
    )


def _aligned(given: Cases) -> tuple[list[list[Passage]], Coverage]:
    """The passages of each part. Texts that do not match are refused before any is corrected."""
    passages, coverage = [], Coverage()
    for part in progress([part for case in given.cases for part in case.parts], "aligning"):
        alignment = align(running_text(part.lines), part.truth)
        passages.append(alignment.passages)
        coverage.add(alignment.coverage)
    coverage.require_match(*given.names)
    return passages, coverage


def _ready(pipeline: Pipeline, given: Cases, reader: Reader) -> Pipeline:
    """Without a model, learn from the whole collection, as correcting it would."""
    if not (pipeline.learns_alone and given.collection):
        return pipeline
    lines, readings = tee(_collection(given, reader))
    return pipeline.adapted((own for own, _ in lines), (others for _, others in readings))


def _collection(given: Cases, reader: Reader) -> Iterator[tuple[Any, Any]]:
    for file, others in given.collection.items():
        try:
            yield reader.lines(file), [other.load() for other in others]
        except InputError:  # A file without truth counts in no figure, so it may be faulty.
            continue


def _outputs(
    case: Case, pipeline: Pipeline | None, notices: list[str]
) -> Iterator[tuple[Part, list[OutputWord]]]:
    """Each part with its output. The corrector's notices are added to ``notices``."""
    by_line = defaultdict(list)
    for correction in pipeline.correct_sections(case.sections, case.readings) if pipeline else ():
        notices += [notice for notice in correction.notices if notice != NO_TEXT]
        for edit in correction.edits:
            by_line[edit.line].append(edit)
    n_before = 0
    for part in case.parts:
        edits = [
            replace(edit, line=place)
            for place, number in enumerate(part.numbers, 1)
            for edit in by_line.get(n_before + number, ())
        ]
        if part.delivered is None:
            words = output_words(part.lines, edits)
        else:
            words = delivered_words(part.lines, part.delivered)
        for word in words:
            word.line = part.numbers[word.line - 1]
        n_before += len(part.lines)
        yield part, words


def _compared(part: Part, words: list[OutputWord], passage: Passage, fold: bool) -> _Compared:
    own = words[passage.first_word : passage.first_word + len(passage.ocr.split())]
    if fold:
        return _Compared(part.name, conventions.fold_words(own), conventions.fold(passage.truth))
    return _Compared(part.name, own, passage.truth)


def _change(words: Sequence[OutputWord], i: int) -> tuple[int, str, str]:
    """The line, the OCR and the output at a word, along with the words that were merged with it."""
    first, stop = i, i + 1
    while first and not words[first].text:
        first -= 1
    while stop < len(words) and not words[stop].text:
        stop += 1
    return words[first].line, " ".join(w.ocr for w in words[first:stop]), words[first].text


def _figures(counts: ErrorCounts, coverage: Coverage) -> dict[str, float]:
    whole_numbers = {name: n for name, n in vars(counts).items() if isinstance(n, int)}
    return {
        "cer_before": counts.character_errors_before / counts.characters,
        "cer_after": counts.character_errors_after / counts.characters,
        "wer_before": counts.word_errors_before / counts.words,
        "wer_after": counts.word_errors_after / counts.words,
        **whole_numbers,
        "words_left_out": coverage.truth_left_out,
    }


def _commonest_confusions(counts: ErrorCounts) -> pd.DataFrame:
    rows = [
        (*pair, before, counts.confusions_after[pair])
        for pair, before in counts.confusions_before.most_common(_N_CONFUSIONS)
    ]
    return pd.DataFrame(rows, columns=["truth", "ocr", "before", "after"])


def _answers(compared: Sequence[_Compared], pipeline: Pipeline | None) -> pd.DataFrame:
    """The set that the method gives for each word that stands one to one with its truth."""
    if pipeline and pipeline.model and pipeline.method != "context":
        pairs = [pair for c in compared for pair in normalised_pairs(" ".join(c.ocr), c.truth)]
        keep = pipeline.lexicon + pipeline.protect
        return letter_answers(pairs, pipeline.model.letters, pipeline.method, pipeline.s, keep)
    rows: list[tuple[str, str, Sequence[str]]] = []
    for item in compared:
        ocr, words, truth = item.ocr, item.words, item.truth.split()
        for i, j in word_pairs(ocr, truth):
            if not words[i].doubtful:
                rows.append((ocr[i], truth[j], [words[i].text]))
            else:  # A doubtful word without a rival fits no candidate, and is not determinate.
                rows.append((ocr[i], truth[j], words[i].candidates[1:] and words[i].candidates))
    return pd.DataFrame(rows, columns=["ocr", "truth", "solutions"])
