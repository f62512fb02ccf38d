"""What runs on a worker: correcting a batch of files with a pipeline that is loaded once."""

import errno
import hashlib
import json
import os
import shutil
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ocrfix import __version__
from ocrfix.documents import Document
from ocrfix.documents.finding import STATE_FOLDER
from ocrfix.documents.loading import read_document, read_sections
from ocrfix.errors import InputError, OcrfixError, OutputError
from ocrfix.io.files import StrPath, open_output, write_bytes, writing
from ocrfix.limits import MEGABYTE
from ocrfix.pipeline.correct import Pipeline, Tally
from ocrfix.pipeline.results import Correction
from ocrfix.pipeline.writing import ends_broken, write_verdict
from ocrfix.report.file import format_report

_LARGEST_PAGE = 5 * MEGABYTE
_WARM_UP = "Tbe quick brown fox iumps ouer the lazy dog, and the dog does not mind the fox.\n"
_ONE_AT_A_TIME = threading.Lock()  # A Dask worker may have threads, which share one pipeline.


@dataclass(frozen=True, slots=True)
class Task:
    """A file by its name below the root, and the one before it in its folder."""

    name: str
    previous: str | None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of a file. ``report`` holds its entries, compressed."""

    name: str
    failure: str | None = None
    tally: Tally = field(default_factory=Tally)
    size: int = 0
    report: bytes | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """The little that travels with each batch. The model and options lie in the output folder.

    ``fingerprint`` stands for everything that an output depends on, its input aside.
    """

    root: Path
    output: Path
    fingerprint: str
    encoding: str | None
    keep_original: bool
    reports: bool

    def __call__(self, tasks: list[Task]) -> list[Outcome]:
        """Correct the files. An empty batch tests the options and compiles what is needed."""
        with _ONE_AT_A_TIME:
            pipeline = _pipeline(_scratch(self.output), self.fingerprint)
            if not tasks:
                pipeline.correct(_WARM_UP)
            breaks: dict[str, bool] = {}
            ready = self._together(pipeline, tasks, breaks) if len(tasks) > 1 else {}
            return [
                self._attempt(task, ready.get(task.name) or self._alone(pipeline, task, breaks))
                for task in tasks
            ]

    def _together(
        self, pipeline: Pipeline, tasks: list[Task], breaks: dict[str, bool]
    ) -> dict[str, list[Correction]]:
        """Correct pages side by side, which is quicker. Returns those that succeeded.

        A file of several sections is left out, and so is what fails: `_alone` then corrects it,
        or meets the error again where it is reported under the file's name.
        """
        pages, ready = {}, {}
        for task in tasks:
            with suppress(Exception):
                (pages[task],) = self._read(task, breaks)
        with suppress(Exception):
            verdicts = pipeline.judge([page.lines for page in pages.values()])
            for (task, page), verdict in zip(pages.items(), verdicts, strict=True):
                ready[task.name] = [write_verdict(verdict, page, **self._manner(task, breaks))]
        return ready

    def _alone(
        self, pipeline: Pipeline, task: Task, breaks: dict[str, bool]
    ) -> Iterator[Correction]:
        yield from pipeline.correct_sections(self._read(task, breaks), **self._manner(task, breaks))

    def _read(self, task: Task, breaks: dict[str, bool]) -> Iterator[Document]:
        """A file's sections. ``breaks`` learns whether it is a page that ends in half a word."""
        source = os.path.join(self.root, task.name)
        for section in read_sections(source, self.encoding):
            breaks[task.name] = ends_broken(section.lines) and _is_page(source)
            yield section

    def _manner(self, task: Task, breaks: dict[str, bool]) -> dict[str, bool]:
        continued = self._breaks_off(task.previous, breaks)
        return {"keep_original": self.keep_original, "continued": continued}

    def _attempt(self, task: Task, corrections: Iterable[Correction]) -> Outcome:
        try:
            return self._write(task, corrections)
        except OcrfixError as error:
            if getattr(error.__cause__, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise OutputError(f"{error}; make room, and the same command resumes") from None
            return Outcome(task.name, str(error))
        except Exception as error:  # Not even a bug or a lack of memory may stop the other files.
            return Outcome(task.name, f"{self.root / task.name}: {error!r}")

    def _write(self, task: Task, corrections: Iterable[Correction]) -> Outcome:
        target = os.path.join(self.output, task.name)
        tally, size, report, packer = Tally(), 0, [], zlib.compressobj(1)
        with open_output(target, _scratch(self.output)) as write:
            for correction in corrections:
                write(correction.data)
                tally.add(correction)
                size += len(correction.data)
                if self.reports:
                    report.append(packer.compress(format_report(correction.edits, task.name)))
            if not os.path.isdir(folder := os.path.dirname(target)):
                with writing(target):
                    os.makedirs(folder, exist_ok=True)
        packed = b"".join(report) + packer.flush() if self.reports else None
        return Outcome(task.name, None, tally, size, packed)

    def _breaks_off(self, name: str | None, breaks: dict[str, bool]) -> bool:
        """Whether a page ends in half a word. It is read again only if another batch had it."""
        if name is None or name in breaks:
            return breaks.get(name or "", False)
        try:
            path = self.root / name
            return _is_page(path) and ends_broken(read_document(path, self.encoding).lines)
        except (InputError, OSError):
            return False  # That file's own task reports this.


@lru_cache(maxsize=1)
def _scratch(output: Path) -> Path:
    """Holds the model, the options and unfinished outputs, for the length of one run."""
    return output / STATE_FOLDER / "run"


def _is_page(path: StrPath) -> bool:
    return os.path.getsize(path) <= _LARGEST_PAGE


@lru_cache(maxsize=1)
def _pipeline(scratch: Path, fingerprint: str) -> Pipeline:
    try:
        stored = json.loads((scratch / f"{fingerprint}.json").read_bytes())
    except OSError:
        raise OcrfixError(
            f"a worker cannot see {scratch}; all must share the input and output folders"
        ) from None
    if stored["version"] != __version__:
        raise OcrfixError(f"a worker has ocrfix {__version__}, and this is {stored['version']}")
    pipeline = Pipeline(scratch / "model" if stored["has_model"] else None, **stored["options"])
    _ = pipeline.corrector  # Built here, so that a bad option stops the run and not each file.
    return pipeline


@contextmanager
def published(
    pipeline: Pipeline,
    root: Path,
    output: Path,
    encoding: str | None,
    keep_original: bool,
    reports: bool,
) -> Iterator[Job]:
    """Put the model and the options where each worker will read them, for the length of a run."""
    scratch = _scratch(output)
    stored = {
        "version": __version__,
        "has_model": bool(pipeline.model),
        "options": pipeline.options(),
    }
    digest = hashlib.sha256(json.dumps([stored, encoding, keep_original]).encode())
    shutil.rmtree(scratch, ignore_errors=True)  # What a killed run left.
    try:
        with writing(scratch):
            scratch.mkdir(exist_ok=True)
        if pipeline.model:
            with open_output(scratch / "model") as write:

                def write_and_hash(data: bytes) -> None:
                    write(data)
                    digest.update(data)

                pipeline.model.write(write_and_hash, context=pipeline.method == "context")
        job = Job(root, output, digest.hexdigest()[:32], encoding, keep_original, reports)
        write_bytes(scratch / f"{job.fingerprint}.json", json.dumps(stored).encode())
        yield job
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
