"""What runs on a worker: correcting a batch of files with a pipeline that is loaded once."""

import errno
import os
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ocrfix.batch.journal import output_stamp
from ocrfix.batch.publishing import published_pipeline
from ocrfix.documents.order import ordered_lines
from ocrfix.documents.readings import ReadingFile
from ocrfix.edits import Verdict
from ocrfix.errors import InputError, OcrfixError, OutputError
from ocrfix.io.files import StrPath
from ocrfix.io.ownership import KeptError, OutputFolder
from ocrfix.limits import MEGABYTE
from ocrfix.pipeline.correct import Pipeline
from ocrfix.pipeline.formats import Formats
from ocrfix.pipeline.results import Correction, Totals
from ocrfix.pipeline.sections import Part, with_readings
from ocrfix.pipeline.writing import Writing, ends_broken
from ocrfix.report.file import format_report

_LARGEST_PAGE = 5 * MEGABYTE
_WARM_UP = "Tbe quick brown fox iumps ouer the lazy dog, and the dog does not mind the fox.\n"
_ONE_AT_A_TIME = threading.Lock()  # A Dask worker may have threads, which share one pipeline.


@dataclass(frozen=True, slots=True)
class Task:
    """A document by its name below the root, and the one before it in its folder.

    ``replaceable`` holds the digests of what may be replaced at ``output``; ``None`` allows all.
    """

    name: str
    output: str
    origin: str = ""
    previous: str | None = None
    readings: tuple[ReadingFile, ...] = ()
    replaceable: tuple[bytes, ...] | None = ()


@dataclass(slots=True)
class FileResult:
    """What became of a task. ``entries`` are those of the report, compressed.

    ``kept`` says why the file at the output's place was not replaced. ``stamp`` is that file's.
    """

    task: Task
    failure: str | None = None
    kept: str | None = None
    totals: Totals = field(default_factory=Totals)
    stamp: str = ""
    continued: bool = False
    breaks_off: bool = False
    entries: bytes | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """The little that travels with each batch. ``pipeline`` is where that was published.

    No output is more readable than the ``sources``, besides its own document and readings.
    """

    folder: OutputFolder
    pipeline: Path
    formats: Formats = field(default_factory=Formats)
    writing: Writing = field(default_factory=Writing)
    sources: tuple[StrPath, ...] = ()
    has_readings: bool = False

    def __call__(self, tasks: list[Task]) -> list[FileResult]:
        """Correct the files. An empty batch tests the options and compiles what is needed."""
        with _ONE_AT_A_TIME:
            pipeline = published_pipeline(self.pipeline)
            if not tasks:
                pipeline.correct(_WARM_UP, readings=[_WARM_UP] * self.has_readings)
            return _Batch(self, pipeline).correct(tasks)


@dataclass
class _Batch:
    job: Job
    pipeline: Pipeline
    breaks: dict[str, bool] = field(default_factory=dict)
    """Whether each page that was read ends in half a word."""

    parts: dict[str, list[Part]] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def correct(self, tasks: list[Task]) -> list[FileResult]:
        results = [FileResult(task) for task in tasks]
        for result in results:
            with _failure_noted(result, source := self._source(result.task.name)):
                if _is_page(source, self.job.formats):
                    self._read(result)
        error = self._judge_together()
        for result in results:
            if not result.failure:
                with _failure_noted(result, self._source(result.task.name)):
                    self._write(result, self._corrections(result))
        if error:
            results[0].totals.notices.append(f"its batch was done page by page, after {error}")
        return results

    def _read(self, result: FileResult) -> None:
        """Read a small document whole, with those of its readings that can be read."""
        task = result.task
        sections = list(self.job.formats.sections(self._source(task.name), self.pipeline.language))
        self.breaks[task.name] = result.breaks_off = ends_broken(ordered_lines(sections[-1]))
        readings = []
        for file in task.readings:
            try:
                readings.append(file.load())
            except InputError as error:
                result.totals.notices.append(f"the reading {file.name} went unused: {error}")
        self.parts[task.name] = list(with_readings(sections, readings))

    def _judge_together(self) -> str | None:
        """That is quicker. If it fails, each page is judged alone, and so a culprit is found."""
        pages = {name: parts[0] for name, parts in self.parts.items() if len(parts) == 1}
        if len(pages) > 1:
            try:
                verdicts = self.pipeline.judge_parts(list(pages.values()))
            except Exception as error:
                return repr(error)
            self.verdicts = dict(zip(pages, verdicts, strict=True))
        return None

    def _corrections(self, result: FileResult) -> Iterator[Correction]:
        job, name, previous = self.job, result.task.name, result.task.previous
        if previous is not None:
            if previous not in self.breaks:  # Another batch had it.
                self.breaks[previous] = breaks_off(self._source(previous), job.formats)
            result.continued = self.breaks[previous]
        if name in self.verdicts:
            yield job.writing.write(self.verdicts[name], self.parts[name][0][0], result.continued)
        else:
            parts = self.parts.get(name) or with_readings(
                job.formats.sections(self._source(name), self.pipeline.language),
                result.task.readings,
            )
            yield from self.pipeline.correct_parts(parts, job.writing, result.continued)

    def _write(self, result: FileResult, corrections: Iterable[Correction]) -> None:
        task, folder, is_reported = result.task, self.job.folder, self.job.writing.is_reported
        given = [reading.path for reading in task.readings if not reading.is_made]
        sources = [self._source(task.name), *given, *self.job.sources]
        packed, packer = [], zlib.compressobj(1)
        try:
            with folder.open(task.output, task.replaceable, sources) as write:
                for correction in corrections:
                    write(correction.data)
                    result.totals.add(correction)
                    if is_reported:
                        packed.append(packer.compress(format_report(correction.edits, task.name)))
            result.stamp = output_stamp(os.path.join(folder.path, task.output)) or ""
        except KeptError as error:
            result.kept = str(error)
        result.entries = b"".join(packed) + packer.flush() if is_reported else None

    def _source(self, name: str) -> str:
        return os.path.join(self.job.folder.root, name)


@contextmanager
def _failure_noted(result: FileResult, source: str) -> Iterator[None]:
    """Make any failure that of one file, but for a full disk, which would fail them all."""
    try:
        yield
    except OcrfixError as error:
        if getattr(error.__cause__, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise OutputError(f"{error}; make room, and the same command resumes") from None
        result.failure, result.totals = str(error), Totals()
    except Exception as error:  # Not even a bug or a lack of memory may stop the other files.
        result.failure, result.totals = f"{source}: {error!r}", Totals()


def breaks_off(path: StrPath, formats: Formats) -> bool:
    """Whether this is a page that ends in half a word. If it is faulty, its own task says so."""
    with suppress(InputError):
        if _is_page(path, formats):
            return ends_broken(ordered_lines(list(formats.sections(path))[-1]))
    return False


def _is_page(path: StrPath, formats: Formats) -> bool:
    return not formats.columns and os.path.isfile(path) and os.path.getsize(path) <= _LARGEST_PAGE
