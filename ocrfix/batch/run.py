"""Correcting a collection: take stock, learn if need be, hand out the work, write the report."""

import logging
import os
import posixpath
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path

from ocrfix.batch.dispatch import dispatch, run_alone
from ocrfix.batch.executors import Executor, open_executor
from ocrfix.batch.journal import Journal, open_journal
from ocrfix.batch.learning import learned_pipeline
from ocrfix.batch.worker import Job, Outcome, Task, published
from ocrfix.documents.finding import (
    STATE_FOLDER,
    Found,
    check_output_folder,
    classify,
    no_documents,
    walk,
)
from ocrfix.errors import InputError, OcrfixError, OutputError, UsageError
from ocrfix.io.files import StrPath, as_list, identity, open_output, refuse_overwriting, writing
from ocrfix.model.file import Model
from ocrfix.pipeline.correct import Pipeline, Tally, as_pipeline
from ocrfix.progress import progress

_JOURNAL = "journal.sqlite"
_BATCH_FILES = 64
_BATCH_BYTES = 1_000_000
_NOTICES_SHOWN = 10

logger = logging.getLogger("ocrfix")


@dataclass
class Summary:
    """What a run did, in files. ``tally`` also counts those that an earlier run finished."""

    corrected: int = 0
    already_done: int = 0
    failed: int = 0
    passed_over: int = 0
    text_passed_over: int = 0
    tally: Tally = field(default_factory=Tally)

    def __str__(self) -> str:
        hint = f" ({self.text_passed_over:,} *.txt; see --include)" * bool(self.text_passed_over)
        return (
            f"files: {self.corrected:,} corrected, {self.already_done:,} already done, "
            f"{self.failed:,} failed, {self.passed_over:,} passed over{hint}\n{self.tally}"
        )


def correct_collection(
    documents: StrPath | Iterable[StrPath],
    output: StrPath | None,
    pipeline: Pipeline | Model | StrPath | None = None,
    *,
    report: StrPath | None = None,
    include: Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    keep_original: bool = False,
) -> Summary:
    """Correct folders and files into a mirror of their tree, resuming an earlier run.

    A file that fails is logged with its cause on the logger ``ocrfix``, and counted. Local
    workers import the main script, so guard the call with ``if __name__ == "__main__"``.
    """
    sources, pipeline = as_list(documents), as_pipeline(pipeline)
    root, folder = _root(sources), check_output_folder(output, sources).absolute()
    refuse_overwriting([report], [*sources, *pipeline.inputs])
    state = folder / STATE_FOLDER
    with (
        closing(open_executor(jobs, scheduler)) as executor,
        _created(state),
        open_journal(state / _JOURNAL) as journal,
    ):
        run = _Run(journal, root, folder)
        run.take_stock(_found(sources, include, encoding, folder), pipeline.inputs)
        if not journal.extent()[0] and not run.summary.failed:
            raise no_documents(", ".join(map(str, sources)))
        if report:
            run.check_report(report)
        if pipeline.learns_alone and journal.extent()[0]:
            pipeline = learned_pipeline(pipeline, journal, root, state, encoding)
        with (
            published(pipeline, root, folder, encoding, keep_original, bool(report)) as job,
            closing(executor),  # The workers stop before their scratch folder is cleared.
        ):
            run.correct(job, executor)
        if report:
            with open_output(report) as write:
                for piece in journal.report():
                    write(piece)
    return run.summary


@contextmanager
def _created(state: Path) -> Iterator[None]:
    """Make the output folder, and take a new one away again if the run is refused at once."""
    is_new = not state.parent.exists()
    with writing(state.parent):
        state.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except OcrfixError:
        with suppress(OSError):
            if is_new and [*state.parent.iterdir(), *state.iterdir()] == [state, state / _JOURNAL]:
                shutil.rmtree(state.parent)
        raise


def _root(sources: Sequence[StrPath]) -> Path:
    """The deepest folder that holds all sources. Names and the mirrored tree start there."""
    if not sources or "-" in sources:
        raise UsageError("a collection is made of files and folders, and cannot be standard input")
    if len(sources) == 1 and not Path(sources[0]).exists():
        raise InputError(f"cannot read {sources[0]}: No such file or directory")
    paths = [Path(os.path.abspath(source)) for source in sources]
    return Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))


def _found(
    sources: Sequence[StrPath], include: Sequence[str], encoding: str | None, folder: Path
) -> Iterator[Found]:
    for source in map(os.path.abspath, sources):
        if Path(source).is_dir():
            yield from walk(source, include, encoding, skip=folder)
        else:
            yield classify(source, True, encoding)


@dataclass
class _Run:
    journal: Journal
    root: Path
    folder: Path
    summary: Summary = field(default_factory=Summary)
    notices: Counter[str] = field(default_factory=Counter)
    first_noticed: dict[str, str] = field(default_factory=dict)

    def take_stock(self, files: Iterable[Found], other_inputs: Iterable[StrPath]) -> None:
        for path in other_inputs:
            self.journal.add_input(identity(path))
        prefix = os.path.join(self.root, "")
        for file in progress(files, "looking for documents"):
            if not file.path.endswith(".jsonl"):  # Such as the report of an earlier run.
                self.journal.add_input(identity(file.path))
            if file.fault:
                self._fail(file.fault)
            elif file.kind != "document":
                self.summary.passed_over += 1
                self.summary.text_passed_over += file.kind == "other text"
            else:
                name = file.path.removeprefix(prefix).replace(os.sep, "/")
                try:
                    self.journal.add_document(name, os.stat(file.path))
                except OSError as error:
                    self._fail(f"cannot read {file.path}: {error.strerror}")

    def check_report(self, report: StrPath) -> None:
        """Refuse now, and not after days of work, a report that cannot be written."""
        path = Path(report).absolute()
        if report != "-" and self.journal.is_input(identity(report)):
            raise OutputError(f"{report} is also an input; name another file to write")
        if path.is_dir() or not path.parent.is_dir():
            raise OutputError(f"cannot write {report}: it must be a file in a folder that exists")
        if path.is_relative_to(self.folder) and self.journal.holds(
            path.relative_to(self.folder).as_posix()
        ):
            raise OutputError(f"two results would be written to {report}; name different files")

    def correct(self, job: Job, executor: Executor) -> None:
        for _ in progress(self._settled(job, executor), "files", self.journal.extent()[0]):
            pass
        notices = [
            f"{self.first_noticed[notice]}{f' and {count - 1:,} more' * (count > 1)}: {notice}"
            for notice, count in self.notices.items()
        ]
        self.summary.tally = Tally(*self.journal.totals(), notices)

    def _settled(self, job: Job, executor: Executor) -> Iterator[None]:
        """Do the work, yielding once for each file so that a bar can follow."""

        def give_up(task: Task) -> Outcome:
            cause = "it killed its worker twice, perhaps for lack of memory"
            return Outcome(task.name, f"{self.root / task.name}: {cause}")

        n_shown = 0
        for outcomes in dispatch(executor, job, self._batches(job, executor), give_up):
            self.journal.record([o for o in outcomes if not o.failure], job.fingerprint)
            for outcome in outcomes:
                self._count(outcome)
            n_settled = self.summary.corrected + self.summary.already_done + self.summary.failed
            yield from repeat(None, n_settled - n_shown)
            n_shown = n_settled

    def _batches(self, job: Job, executor: Executor) -> Iterator[list[Task]]:
        """Runs of files that are large enough to hide the cost of handing them over."""
        n_files = self.journal.extent()[0]
        most = min(_BATCH_FILES, n_files // (8 * executor.n_workers()) + 1)
        batch: list[Task] = []
        size, is_ready = 0, False
        for task, task_size in self._tasks(job):
            # One worker goes first: it finds bad options, and compiles for all the others.
            if not is_ready and run_alone(executor, job, []) is None:
                raise OcrfixError("a worker died twice while it was loading the model")
            is_ready = True
            if batch and (len(batch) >= most or size + task_size > _BATCH_BYTES):
                yield self._handed_over(batch)
                batch, size = [], 0
            batch.append(task)
            size += task_size
        if batch:
            yield self._handed_over(batch)

    def _handed_over(self, batch: list[Task]) -> list[Task]:
        self.journal.forget(task.name for task in batch)
        return batch

    def _tasks(self, job: Job) -> Iterator[tuple[Task, int]]:
        """The files that are still to do, with their sizes."""
        latest: dict[tuple[str, str], str] = {}
        for entry in self.journal.entries(job.fingerprint, job.reports):
            target = f"{self.folder}/{entry.name}"
            if (series := _series(entry.name)) not in latest:
                latest = {key: name for key, name in latest.items() if series[0].startswith(key[0])}
            if self.journal.is_input(identity(target)):
                self.journal.forget([entry.name])
                self._fail(f"{target} is also an input, so it is not replaced")
            elif entry.done_size is not None and entry.done_size == _size(target):
                self.summary.already_done += 1
            else:
                yield Task(entry.name, latest.get(series)), entry.size
            latest[series] = entry.name

    def _count(self, outcome: Outcome) -> None:
        if outcome.failure:
            self._fail(outcome.failure)
            return
        self.summary.corrected += 1
        for notice in outcome.tally.notices:
            if notice in self.notices or len(self.notices) < _NOTICES_SHOWN:
                self.notices[notice] += 1
                self.first_noticed.setdefault(notice, outcome.name)

    def _fail(self, message: str) -> None:
        self.summary.failed += 1
        logger.warning("failed: %s", " ".join(message.splitlines()))


def _series(name: str) -> tuple[str, str]:
    """Pages follow one another if they share a folder and an extension."""
    return posixpath.dirname(name), posixpath.splitext(name)[1]


def _size(path: str) -> int | None:
    try:
        return Path(path).stat().st_size
    except OSError:
        return None
