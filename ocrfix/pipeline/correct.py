"""Read, correct, write: the one entry for commands, Python and collections."""

from __future__ import annotations

import io
import logging
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, Any

from ocrfix.documents import Document, text_sections
from ocrfix.documents.loading import count_words, has_text, read_sections
from ocrfix.edits import BREAK_MARKS, Corrector, Edit, Line, Verdict
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, open_output, refuse_overwriting
from ocrfix.limits import MAX_READINGS
from ocrfix.progress import progress
from ocrfix.report.file import format_report

if TYPE_CHECKING:
    from ocrfix.correction.letter import Suggestion
    from ocrfix.model.file import Model

METHODS = ("context", "maxihmm", "estihmm", "viterbi")
SAMPLE_WORDS = 400_000
"""How much of a collection is read to learn from it."""

NO_TEXT = "no text was found, so the file is unchanged"

logger = logging.getLogger("ocrfix")


@dataclass(frozen=True, slots=True)
class Correction:
    """A document's new bytes, the edits as its format took them, and notices for the user."""

    data: bytes
    edits: list[Edit]
    notices: tuple[str, ...]
    words: int


@dataclass(frozen=True, slots=True)
class CorrectedText:
    """A corrected string, its changed and doubtful spans, and notices for the user."""

    text: str
    edits: list[Edit]
    notices: tuple[str, ...]


@dataclass(slots=True)
class Tally:
    """How many words were read, and how many spans were changed and left in doubt."""

    words: int = 0
    changed: int = 0
    doubtful: int = 0
    notices: list[str] = field(default_factory=list)

    def add(self, correction: Correction) -> None:
        self.words += correction.words
        self.changed += sum(edit.text != edit.ocr for edit in correction.edits)
        self.doubtful += sum(edit.doubtful for edit in correction.edits)
        self.notices += [notice for notice in correction.notices if notice not in self.notices]

    def __str__(self) -> str:
        return f"{self.words:,} words: {self.changed:,} changed, {self.doubtful:,} doubtful"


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
        The code of a language whose word frequencies serve as evidence.
    lexicon, protect
        Words that are known, and words that never change.
    """

    def __init__(
        self,
        model: Model | StrPath | None = None,
        *,
        method: str = "context",
        s: float | None = None,
        language: str | None = None,
        lexicon: Iterable[str] = (),
        protect: Iterable[str] = (),
    ) -> None:
        _check_options(model is not None, method, s, language)
        if any(isinstance(words, str | os.PathLike) for words in (lexicon, protect)):
            raise UsageError("lexicon and protect take a list of words, not a string or a path")
        self.inputs: list[StrPath] = []
        """The files that the options were read from, which no output may replace."""
        if isinstance(model, str | os.PathLike):
            self.inputs.append(model)
            model = _load(model)
        self.model = model
        self.method, self.s, self.language = method, s, language
        self.lexicon, self.protect = sorted(set(lexicon)), sorted(set(protect))

    def options(self) -> dict[str, Any]:
        """The keyword arguments that build this pipeline again."""
        names = ("method", "s", "language", "lexicon", "protect")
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

    def adapted(self, documents: Iterable[Sequence[Line]]) -> Pipeline:
        """This pipeline with a model learned from the first `SAMPLE_WORDS` of the documents."""
        from ocrfix.training.trainer import Material

        material, n_words = Material(language=self.language), 0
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
    ) -> Tally:
        """Correct a file in its own format. Output and report appear whole or not at all."""
        if report == "-" and output in (None, "-"):
            raise UsageError("the text and the report cannot both go to standard output; add -o")
        refuse_overwriting([output, report], [document, *self.inputs])
        tally = Tally()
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
        self, sections: Iterable[Document], *, keep_original: bool = False, continued: bool = False
    ) -> Iterator[Correction]:
        """Correct the sections of one document, numbering lines and groups throughout."""
        n_lines = n_groups = n_words = 0
        for section in sections:
            correction = self.correct_document(
                section, keep_original=keep_original, continued=continued and not n_words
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

    def correct_document(
        self, document: Document, *, keep_original: bool = False, continued: bool = False
    ) -> Correction:
        """Correct a parsed document. ``continued`` says that the file before broke off a word."""
        verdict = self.corrector.correct(document.lines)
        return carried_out(verdict, document, keep_original=keep_original, continued=continued)


def carried_out(
    verdict: Verdict, document: Document, *, keep_original: bool, continued: bool
) -> Correction:
    """Write a corrector's edits into a document.

    Half a word cannot be judged, so a last word that is broken off is left alone. So is the
    first if the document is ``continued`` from one that broke off.
    """
    lines, edits = document.lines, verdict.edits
    if ends_broken(lines):
        edits = _sparing(edits, *_outer_word(lines, last=True))
    if continued and has_text(lines):
        edits = _sparing(edits, *_outer_word(lines, last=False))
    written, words = document.write(edits, keep_original=keep_original), count_words(lines)
    return Correction(written.data, written.edits, verdict.notices if words else (NO_TEXT,), words)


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


def ends_broken(lines: Sequence[Line]) -> bool:
    """Whether the last word goes on beyond these lines."""
    last = next((line for line in reversed(lines) if line.text.strip()), Line(""))
    return last.continues or bool(re.fullmatch(f"\\S[{BREAK_MARKS}]", last.text.rstrip()[-2:]))


def _outer_word(lines: Sequence[Line], last: bool) -> tuple[int, int]:
    """The line of the first or last word, and a position in it."""
    numbers = range(len(lines), 0, -1) if last else range(1, len(lines) + 1)
    number = next(number for number in numbers if lines[number - 1].text.strip())
    text = lines[number - 1].text
    return number, len(text.rstrip()) - 1 if last else len(text) - len(text.lstrip())


def _sparing(edits: list[Edit], line: int, position: int) -> list[Edit]:
    """The edits without the one at a position, and without the rest of its group."""
    for hit in edits:
        if hit.line == line and hit.start <= position < hit.end:
            return [e for e in edits if e is not hit and (e.group is None or e.group != hit.group)]
    return edits


def _shifted(edit: Edit, n_lines: int, n_groups: int) -> Edit:
    group = None if edit.group is None else edit.group + n_groups
    span = edit.line + n_lines, edit.start, edit.end
    return Edit(*span, edit.ocr, edit.text, edit.doubtful, edit.candidates, edit.score, group)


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
