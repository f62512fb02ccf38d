"""Correcting a collection: take stock, learn if need be, hand out the work, write the report."""

import logging
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import Any

from ocrfix.batch import journal
from ocrfix.batch.dispatch import dispatch, run_alone
from ocrfix.batch.entries import open_entry_store
from ocrfix.batch.executors import Executor, open_executor
from ocrfix.batch.inventory import Inventory
from ocrfix.batch.journal import Finished, Journal
from ocrfix.batch.learning import Sample, draw_sample
from ocrfix.batch.planning import Planner
from ocrfix.batch.publishing import fingerprint, new_path, publish
from ocrfix.batch.stocktaking import Stocktaker, common_root
from ocrfix.batch.summary import RunSummary
from ocrfix.batch.upgrade import take_over
from ocrfix.batch.worker import FileResult, Job, Task
from ocrfix.documents.finding import check_output_folder, expand, no_documents
from ocrfix.documents.readings import ReadingPaths, named_readings
from ocrfix.errors import OcrfixError, OutputError
from ocrfix.io.database import open_database
from ocrfix.io.files import StrPath, as_list, refuse_overwriting
from ocrfix.io.ownership import STATE_FOLDER, OutputFolder, keep_state_private, open_ledger
from ocrfix.model.file import Model
from ocrfix.pipeline.correct import Pipeline, as_pipeline
from ocrfix.pipeline.formats import Formats, column_names
from ocrfix.pipeline.making import rereading_of
from ocrfix.pipeline.writing import Writing
from ocrfix.progress import progress

_BATCH_FILES = 64
_BATCH_BYTES = 1_000_000

logger = logging.getLogger("ocrfix")


def correct_collection(
    documents: StrPath | Iterable[StrPath],
    output: StrPath | None,
    pipeline: Pipeline | Model | StrPath | None = None,
    *,
    report: StrPath | None = None,
    readings: ReadingPaths = (),
    to: str | None = None,
    columns: str | Sequence[str] = (),
    include: Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    keep_original: bool = False,
    overwrite: bool = False,
    **rereading: Any,
) -> RunSummary:
    """Correct folders and files into a mirror of their tree, resuming an earlier run.

    The keywords are those of `Pipeline.correct_file`. A file that fails, or that is not replaced,
    is logged with its cause on the logger ``ocrfix``, and counted. Local workers import the main
    script, so guard the call with ``if __name__ == "__main__"``.
    """
    sources = [s for given in as_list(documents) for s in _sources(given)]
    pipeline, others, maker = (
        as_pipeline(pipeline),
        named_readings(readings),
        rereading_of(rereading),
    )
    formats, has_readings = Formats(encoding, column_names(columns), to), bool(others or maker)
    formats.check(has_readings, keep_original)
    if has_readings:
        pipeline.check_takes_readings()
    root = common_root(sources)
    folder = OutputFolder(check_output_folder(output, sources).absolute(), root, "correct")
    refuse_overwriting([report, folder.path], [*sources, *others.values(), *pipeline.inputs])
    folders = [os.path.abspath(s) for s in (*sources, *others.values()) if os.path.isdir(s)]
    state, summary = folder.path / STATE_FOLDER, RunSummary()
    with ExitStack() as stack:
        executor = stack.enter_context(closing(open_executor(jobs, scheduler, folder.scratch)))
        stack.enter_context(_removed_if_refused(folder.path))
        ledger = stack.enter_context(open_ledger(folder, folders, overwrite=overwrite))
        written_ns = _last_written(state / "journal.sqlite")
        database = stack.enter_context(open_database(state / "journal.sqlite", journal.SCHEMA))
        done, inventory = Journal(database), Inventory(database, root)

        for path in pipeline.inputs:
            inventory.add_input(path)
        stocktaker = Stocktaker(inventory, ledger, summary, formats, include)
        faulty = stocktaker.add_documents(sources)
        if not len(inventory) and not summary.failed:
            raise no_documents(", ".join(map(str, sources)))
        stocktaker.add_readings(others)
        if report:
            _check_report(report, inventory, folder.path)
        take_over(database, written_ns, ledger, inventory)
        names = [
            *others,
            *(stocktaker.make_readings(maker, jobs, bool(scheduler)) if maker else ()),
        ]
        private = [*folders, *inventory.sources()]
        entries = stack.enter_context(open_entry_store(done, state / "entries"))
        keep_state_private(folder, private)

        sample = (
            draw_sample(inventory, formats) if pipeline.learns_alone and len(inventory) else None
        )
        writing = Writing(keep_original, pipeline.settings(names) * keep_original, bool(report))
        job = Job(folder, new_path(folder.scratch), formats, writing, tuple(folders), has_readings)
        key = fingerprint(pipeline, formats, writing.settings, sample and sample.digest())
        run = _Run(
            Planner(job, key, inventory, done, ledger, entries, summary), pipeline, sample, private
        )
        for name in faulty:
            run.withdraw(name)
        with closing(executor):  # The workers stop before their scratch folder is cleared.
            run.correct(executor)
        if report:
            outputs = (
                item.output
                for item in inventory
                if not formats.to or inventory.written_to(item.output)[0] == item.name
            )
            entries.write_report(report, outputs, private)
    return summary


def _sources(given: StrPath) -> list[StrPath]:
    """A group of a METS file stands for its documents."""
    return [given] if os.path.isdir(given) else expand([given])


def _last_written(database: Path) -> int:
    """In nanoseconds. After a kill, the latest records are in the log beside it."""
    files = database.parent.glob(f"{database.name}*")
    return max((file.stat().st_mtime_ns for file in files), default=0)


@contextmanager
def _removed_if_refused(folder: Path) -> Iterator[None]:
    """Take a new output folder away again if the run is refused before it has written anything."""
    is_new = not folder.exists()
    try:
        yield
    except OcrfixError:
        with suppress(OSError):
            if is_new and os.listdir(folder) == [STATE_FOLDER]:
                shutil.rmtree(folder)
        raise


def _check_report(report: StrPath, inventory: Inventory, folder: Path) -> None:
    """Refuse now, and not after days of work, a report that cannot be written."""
    path = Path(report).absolute()
    if report != "-" and inventory.is_input(report):
        raise OutputError(f"{report} is also an input; name another file to write")
    if path.is_dir() or not path.parent.is_dir():
        raise OutputError(f"cannot write {report}: it must be a file in a folder that exists")
    if path.is_relative_to(folder) and inventory.written_to(path.relative_to(folder).as_posix()):
        raise OutputError(f"two results would be written to {report}; name different files")


@dataclass
class _Run:
    """Hands out what the plan leaves to do, and records the results."""

    plan: Planner
    pipeline: Pipeline
    sample: Sample | None
    sources: list[StrPath]

    def correct(self, executor: Executor) -> None:
        for _ in progress(self._settled(executor), "files", len(self.plan.inventory)):
            pass

    def withdraw(self, output: str) -> None:
        """An input that fails leaves no output of an earlier run, and no entries."""
        self.plan.journal.forget(output)
        if not self.plan.inventory.is_input(self.plan.job.folder.path / output):
            self.plan.ledger.withdraw(output)

    def _settled(self, executor: Executor) -> Iterator[None]:
        """Do the work, yielding once for each file so that a bar can follow."""
        job, summary = self.plan.job, self.plan.summary

        def give_up(task: Task) -> FileResult:
            cause = "it killed its worker twice, perhaps for lack of memory"
            return FileResult(task, f"{job.folder.root / task.name}: {cause}")

        n_shown = 0
        for results in dispatch(executor, job, self._batches(executor), give_up):
            self._record(results)
            n_settled = summary.corrected + summary.already_done + summary.failed + summary.kept
            yield from repeat(None, n_settled - n_shown)
            n_shown = n_settled

    def _batches(self, executor: Executor) -> Iterator[list[Task]]:
        """Runs of files that are large enough to hide the cost of handing them over."""
        most = min(_BATCH_FILES, len(self.plan.inventory) // (8 * executor.n_workers()) + 1)
        batch: list[Task] = []
        size = 0
        for number, (task, task_size) in enumerate(self.plan.tasks()):
            if not number:
                self._start(executor)
            if batch and (len(batch) >= most or size + task_size > _BATCH_BYTES):
                yield batch
                batch, size = [], 0
            batch.append(task)
            size += task_size
        if batch:
            yield batch

    def _start(self, executor: Executor) -> None:
        """One worker goes first: it finds bad options, and compiles for all the others."""
        pipeline, sample, self.sample = self.pipeline, self.sample, None
        if sample:
            logger.info("learning from a sample of the collection")
            pipeline = pipeline.adapted(sample.documents, sample.readings)
        publish(pipeline, self.plan.job.pipeline, self.sources)
        if run_alone(executor, self.plan.job, []) is None:
            raise OcrfixError("a worker died twice while it was loading the model")

    def _record(self, results: list[FileResult]) -> None:
        summary, finished = self.plan.summary, []
        for result in results:
            task = result.task
            summary.add(task.name, result.totals)
            if result.failure:
                summary.fail(result.failure)
                self.withdraw(task.output)
                continue
            if result.kept:
                summary.keep(result.kept)
            else:
                summary.corrected += 1
            place = None if result.entries is None else self.plan.entries.add(result.entries)
            facts = result.stamp, result.continued, result.breaks_off, result.totals, place
            finished.append((task.output, Finished(task.origin, *facts)))
        self.plan.journal.record(finished)
