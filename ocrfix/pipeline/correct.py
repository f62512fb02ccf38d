"""Read, correct, write: the one entry for commands, Python and collections."""

from __future__ import annotations

import io
import logging
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, Any

from ocrfix.documents import Document, text_sections
from ocrfix.documents.loading import count_words, has_text, read_sections
from ocrfix.documents.readings import ReadingFile
from ocrfix.edits import Corrector, Edit, Line, Reading, Verdict
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, open_output, refuse_overwriting
from ocrfix.limits import MAX_READINGS
from ocrfix.pipeline.results import CorrectedText, Correction, Totals
from ocrfix.pipeline.writing import NO_TEXT, without_doubtful_changes, write_verdict
from ocrfix.progress import progress
from ocrfix.report.file import format_report

if TYPE_CHECKING:
    from ocrfix.correction.letter import Suggestion
    from ocrfix.model.file import Model

METHODS = ("context", "maxihmm", "estihmm", "viterbi")
SAMPLE_WORDS = 400_000
"""How much of a collection is read to learn from it."""

Tally = Totals
__all__ = ["NO_TEXT"]

logger = logging.getLogger("ocrfix")


class Pipeline:
    """A corrector with its options. Build it once and use it for many documents.

    Parameters
    ----------
    model
        A `Model`, the path of a model file, or ``"reynaerde"``. With none, the context corrector
        learns from each document alone.
    method
        ``context``, or one of the dissertation's: ``maxihmm``, ``estihmm``, ``viterbi``.
    s
        The imprecision. More means fewer changes, and ``inf`` none.
    language
        The code of a language whose word frequencies serve as evidence, or several.
    lexicon, protect
        Words that are known, and words that never change.
    only_sure
        Leave every doubtful word as read.
    """

    def __init__(
        self,
        model: Model | StrPath | None = None,
        *,
        method: str = "context",
        s: float | None = None,
        language: str | Iterable[str] | None = None,
        lexicon: Iterable[str] = (),
        protect: Iterable[str] = (),
        only_sure: bool = False,
    ) -> None:
        language = (language if isinstance(language, str) else "+".join(language or ())) or None
        _check_options(model is not None, method, s, language)
        if any(isinstance(words, str | os.PathLike) for words in (lexicon, protect)):
            raise UsageError("lexicon and protect take a list of words, not a string or a path")
        self.inputs: list[StrPath] = []
        """The files that the options were read from, which no output may replace."""
        if isinstance(model, str | os.PathLike):
            self.inputs.append(model)
            model = _load(model)
        self.model = model
        self.method, self.s, self.language, self.only_sure = method, s, language, only_sure
        self.lexicon, self.protect = sorted(set(lexicon)), sorted(set(protect))

    def options(self) -> dict[str, Any]:
        """The keyword arguments that build this pipeline again."""
        names = ("method", "s", "language", "lexicon", "protect", "only_sure")
        return {name: getattr(self, name) for name in names}

    @cached_property
    def corrector(self) -> Corrector:
        imprecision: dict[str, Any] = {} if self.s is None else {"s": self.s}
        if self.model and self.method != "context":
            from ocrfix.correction.letter import LetterCorrector

            keep = self.lexicon + self.protect
            return LetterCorrector(self.model.letters, self.method, keep=keep, **imprecision)
        from ocrfix.correction.context import ContextCorrector

        return ContextCorrector(
            self.model.context if self.model else None,
            language=self.language,
            lexicon=self.lexicon,
            protect=self.protect,
            **imprecision,
        )

    @property
    def learns_alone(self) -> bool:
        """Whether all that is known comes from the documents, and a word can change at all."""
        return self.model is None and self.s != math.inf

    def adapted(
        self, documents: Iterable[Sequence[Line]], readings: Iterable[Sequence[Reading]] = ()
    ) -> Pipeline:
        """This pipeline with a model learned from the first `SAMPLE_WORDS` of the documents."""
        from ocrfix.training.trainer import TrainingData

        material, n_words = TrainingData(language=self.language), 0
        for lines in filter(has_text, documents):
            material.documents.append(lines)
            n_words += count_words(lines)
            if n_words >= SAMPLE_WORDS:
                break
        return Pipeline(material.count() if n_words else None, **self.options())

    def correct(self, text: str) -> CorrectedText:
        """Correct a string of plain text."""
        if not isinstance(text, str):
            raise UsageError(f"expected a string, not {type(text).__name__}; see correct_file")
        parts = list(self.correct_sections(text_sections(io.BytesIO(text.encode()), "the text")))
        return CorrectedText(
            b"".join(part.data for part in parts).decode(),
            [edit for part in parts for edit in part.edits],
            tuple(dict.fromkeys(notice for part in parts for notice in part.notices)),
        )

    def correct_file(
        self,
        document: StrPath,
        output: StrPath | None,
        *,
        report: StrPath | None = None,
        encoding: str | None = None,
        keep_original: bool = False,
    ) -> Totals:
        """Correct a file in its own format. Output and report appear whole or not at all."""
        if report == "-" and output in (None, "-"):
            raise UsageError("the text and the report cannot both go to standard output; add -o")
        refuse_overwriting([output, report], [document, *self.inputs])
        tally = Totals()
        with ExitStack() as outputs:
            write_report = outputs.enter_context(open_output(report)) if report else None
            write = outputs.enter_context(open_output(output))
            sections = progress(read_sections(document, encoding), "sections")
            for correction in self.correct_sections(sections, keep_original=keep_original):
                write(correction.data)
                if write_report:
                    write_report(format_report(correction.edits))
                tally.add(correction)
        return tally

    def correct_sections(
        self,
        sections: Iterable[Document],
        readings: Sequence[Reading | ReadingFile] = (),
        *,
        keep_original: bool = False,
        continued: bool = False,
    ) -> Iterator[Correction]:
        """Correct the sections of one document, numbering lines and groups throughout."""
        n_lines = n_groups = n_words = 0
        others = [Reading(reading.name, list(reading.lines)) for reading in readings]
        for section in sections:
            (verdict,) = self.judge([section.lines], [others])
            correction = write_verdict(
                verdict, section, keep_original=keep_original, continued=continued and not n_words
            )
            if n_lines:
                edits = [_shifted(edit, n_lines, n_groups) for edit in correction.edits]
                correction = replace(correction, edits=edits)
            if n_words and not correction.words:
                correction = replace(correction, notices=())
            yield correction
            n_lines += len(section.lines)
            n_words += correction.words
            n_groups = max(
                [n_groups, *(e.group + 1 for e in correction.edits if e.group is not None)]
            )

    def judge(
        self, documents: Sequence[Sequence[Line]], readings: Sequence[Sequence[Reading]] = ()
    ) -> list[Verdict]:
        """The verdict on each document. ``readings[k]`` are the other readings of the k-th."""
        if any(readings):
            self.check_takes_readings()
            verdicts = self.corrector.correct_each(documents, readings)
        else:
            verdicts = self.corrector.correct_each(documents)
        return list(map(without_doubtful_changes, verdicts)) if self.only_sure else verdicts

    def check_takes_readings(self) -> None:
        if self.method != "context":
            raise UsageError(f"another reading serves --method context only, not {self.method}")


def as_pipeline(given: Pipeline | Model | StrPath | None) -> Pipeline:
    """Where a pipeline is asked for, a model stands for one with the default options."""
    return given if isinstance(given, Pipeline) else Pipeline(given)


def correct(text: str, model: Model | StrPath | None = None, **options: Any) -> CorrectedText:
    """Correct a string once. The options are those of `Pipeline`."""
    return Pipeline(model, **options).correct(text)


def suggest(
    words: str | Sequence[str],
    model: Model | StrPath,
    *,
    method: str = "maxihmm",
    s: float | None = None,
    limit: int | None = None,
) -> list[Suggestion]:
    """List the readings of each word: at most ``limit``, by default 100, or 3 for Viterbi."""
    if method == "context":
        raise UsageError("single words have no context; use maxihmm, estihmm or viterbi")
    if limit is not None and not 1 <= limit <= MAX_READINGS:
        raise UsageError(f"the limit must be at least 1 and at most {MAX_READINGS:,}, not {limit}")
    if not (words := words.split() if isinstance(words, str) else words):
        raise InputError("no words were given")
    corrector = Pipeline(model, method=method, s=s).corrector
    from ocrfix.correction.letter import LetterCorrector

    assert isinstance(corrector, LetterCorrector)
    for word in filterfalse(corrector.can_suggest, words):
        logger.warning("%r is not judged: it is not one word of the model's letters", word[:40])
    return corrector.suggest(words, limit or (3 if method == "viterbi" else 100))


def _shifted(edit: Edit, n_lines: int, n_groups: int) -> Edit:
    group = None if edit.group is None else edit.group + n_groups
    return replace(edit, line=edit.line + n_lines * (edit.row is None), group=group)


def _check_options(has_model: bool, method: str, s: float | None, language: str | None) -> None:
    if method not in METHODS:
        raise UsageError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    if s is not None and not s >= 0:
        raise UsageError(f"-s must be 0 or more, not {s:g}")
    if method == "viterbi" and s is not None:
        raise UsageError("--method viterbi is the precise model and takes no -s")
    if method != "context" and not has_model:
        raise UsageError(f"--method {method} needs a model; give -m MODEL or -m reynaerde")
    if method != "context" and language:
        raise UsageError(f"--language serves --method context only, not {method}")


def _load(model: StrPath) -> Model:
    from ocrfix.model.file import read_model

    if os.path.isfile(model):  # noqa: PTH113 (never raises)
        return read_model(model)  # Without importing the trainer.
    from ocrfix.training.trainer import load_model

    return load_model(model)
