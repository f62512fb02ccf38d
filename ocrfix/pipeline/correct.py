"""Read, correct, write: the one entry for commands, Python and collections."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from ocrfix.cores import available_cores
from ocrfix.documents import Document
from ocrfix.documents.loading import count_words, has_text
from ocrfix.documents.order import ordered_lines
from ocrfix.documents.readings import ReadingFile, ReadingPaths
from ocrfix.documents.running import as_running_text
from ocrfix.edits import Corrector, Line, Reading, Verdict
from ocrfix.errors import UsageError
from ocrfix.io.files import StrPath, file_stamp, identity
from ocrfix.pipeline.formats import Formats, column_names
from ocrfix.pipeline.making import rereading_of
from ocrfix.pipeline.results import CorrectedText, Correction, Totals
from ocrfix.pipeline.sections import Part, numbered_throughout, with_readings
from ocrfix.pipeline.writing import Writing, without_doubtful_changes
from ocrfix.threads import side_by_side

if TYPE_CHECKING:
    from ocrfix.model.file import Model

METHODS = ("context", "maxihmm", "estihmm", "viterbi")
SAMPLE_WORDS = 400_000
"""How much of a collection is read to learn from it."""

ReadingTexts = str | Iterable[Any] | Mapping[str, Any]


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
        self._model_name = "MODEL"
        if isinstance(model, str | os.PathLike):
            self.inputs.append(model)
            self._model_name = Path(model).name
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

    def settings(self, readings: Iterable[str] = ()) -> str:
        """The options in one line, for a file's record of what changed it. It holds no path."""
        words = [f"-m {self._model_name}"] if self.model else []
        words += [f"--method {self.method}", *[f"--language {self.language}"] * bool(self.language)]
        words += [] if self.s is None else [f"-s {self.s:g}"]
        lists = {"--lexicon": self.lexicon, "--protect": self.protect}
        words += [f"{option} ({len(own):,} words)" for option, own in lists.items() if own]
        words += ["--only-sure"] * self.only_sure
        return " ".join([*words, *(f"--with {name}" for name in readings)])

    def adapted(
        self,
        documents: Iterable[Sequence[Line]],
        readings: Iterable[Sequence[Reading]] = (),
        *,
        some_alone: bool = False,
    ) -> Pipeline:
        """This pipeline with a model learned from the first `SAMPLE_WORDS` of the documents.

        ``readings`` holds the other readings of each document. ``some_alone`` says that the model
        will also meet documents without any, though these may all have one.
        """
        from ocrfix.training.data import TrainingData

        data, n_words = TrainingData(language=self.language), 0
        for lines, others in zip(documents, chain(readings, repeat(())), strict=False):
            if has_text(lines):
                some_alone = some_alone or not others
                if n_words < SAMPLE_WORDS:
                    data.add_document(lines, others)
                    n_words += count_words(lines)
        data.all_compared = not some_alone
        return Pipeline(data.count() if n_words else None, **self.options())

    def correct(self, text: Any, readings: ReadingTexts = (), **rereading: Any) -> CorrectedText:
        """Correct a string of plain text, or each string of a list or a Series.

        ``readings`` are other texts of the same pages: one, several, or several by their names.
        Beside a list or a Series, each is one too. ``llm`` and ``llm_model`` have a language model
        make one.
        """
        from ocrfix.pipeline.strings import correct_strings

        return correct_strings(self, text, readings, rereading)

    def correct_file(
        self,
        document: StrPath,
        output: StrPath | None,
        *,
        report: StrPath | None = None,
        readings: ReadingPaths = (),
        to: str | None = None,
        columns: str | Sequence[str] = (),
        encoding: str | None = None,
        keep_original: bool = False,
        overwrite: bool = False,
        jobs: int | None = None,
        **rereading: Any,
    ) -> Totals:
        """Correct a file. Output and report appear whole or not at all.

        The keywords are the options of `ocrfix correct`, with ``readings`` for ``--with``, and
        ``reread``, ``images``, ``llm``, ``llm_model`` and ``sample``. ``output`` may be a folder,
        where only ``overwrite`` replaces a file that was changed or that ocrfix did not write.
        """
        from ocrfix.pipeline.files import FileRun

        formats = Formats(encoding, column_names(columns), to)
        run = FileRun(self, formats, rereading_of(rereading), keep_original, overwrite, jobs)
        return run.correct(document, output, report, readings)

    def correct_sections(
        self,
        sections: Iterable[Document],
        readings: Sequence[Reading | ReadingFile] = (),
        *,
        keep_original: bool = False,
        continued: bool = False,
    ) -> Iterator[Correction]:
        """Correct the sections of one document, numbering lines and groups throughout.

        ``continued`` says that the file before it broke off a word. A PDF gives running text.
        """
        sections = (as_running_text(s, self.language) if s.format == "pdf" else s for s in sections)
        writing = Writing(keep_original, self.settings(reading.name for reading in readings))
        return self.correct_parts(with_readings(sections, readings), writing, continued)

    def correct_parts(
        self, parts: Iterable[Part], writing: Writing, continued: bool = False, jobs: int | None = 1
    ) -> Iterator[Correction]:
        """As `correct_sections`, for sections that have their part of each reading.

        They are judged on ``jobs`` cores, or for ``None`` on all, with the same result.
        """
        # The letter methods remember the words that they have judged, in one thread.
        jobs = (jobs or available_cores()) if self.method == "context" else 1

        _ = self.corrector  # Built once, before any thread needs it.

        def judged(part: Part) -> tuple[Document, Verdict]:
            return part[0], self.judge_parts([part])[0]

        def corrections(continued: bool) -> Iterator[tuple[Correction, int]]:
            for section, verdict in side_by_side(judged, parts, jobs):
                correction = writing.write(verdict, section, continued)
                continued = continued and not correction.words
                yield correction, len(section.lines)

        return numbered_throughout(corrections(continued))

    def judge_parts(self, parts: Sequence[Part]) -> list[Verdict]:
        documents = [ordered_lines(section) for section, _ in parts]
        return self.judge(documents, [readings for _, readings in parts])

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


def correct(
    text: Any, model: Model | StrPath | None = None, *, readings: ReadingTexts = (), **options: Any
) -> CorrectedText:
    """Correct a string, a list or a Series. The options are those of `Pipeline` and its `correct`.

    The last few pipelines are kept, so only the first call with given options has to load.
    """
    rereading = {name: options.pop(name) for name in ("llm", "llm_model") if name in options}
    for name, value in options.items():
        if isinstance(value, Iterable) and not isinstance(value, str):
            options[name] = tuple(value)
    stamp = None
    if isinstance(model, str | os.PathLike) and os.path.isfile(model):  # noqa: PTH113
        stamp = identity(model), file_stamp(os.stat(model))  # noqa: PTH116
    thread = options.get("method", "context") != "context" and threading.get_ident()
    pipeline = _kept_pipeline(cast(Any, model), (stamp, thread), **options)
    return pipeline.correct(text, readings, **rereading)


@lru_cache(maxsize=4)
def _kept_pipeline(model: Model | StrPath | None, key: object, **options: Any) -> Pipeline:
    """``key`` tells a model file from an earlier one, and keeps a letter method to one thread."""
    return Pipeline(model, **options)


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
    from ocrfix.training.trainer import load_model

    return load_model(model)
