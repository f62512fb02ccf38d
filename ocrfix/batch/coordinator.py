"""Handing out what is left to do of a collection, and recording what comes back."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

from ocrfix.batch.dispatch import dispatch, run_alone
from ocrfix.batch.executors import Executor
from ocrfix.batch.journal import Finished
from ocrfix.batch.learning import Sample
from ocrfix.batch.planning import Planner
from ocrfix.batch.publishing import publish
from ocrfix.batch.worker import FileResult, Task
from ocrfix.errors import OcrfixError
from ocrfix.io.files import StrPath
from ocrfix.pipeline.correct import Pipeline
from ocrfix.progress import progress

_BATCH_FILES = 64
_BATCH_BYTES = 1_000_000

logger = logging.getLogger("ocrfix")


@dataclass
class Coordinator:
    """With a ``sample``, a model is learned first. It is no more readable than the ``sources``."""

    plan: Planner
    pipeline: Pipeline
    sample: Sample | None
    sources: list[StrPath]

    def correct(self, executor: Executor, faulty: Iterable[str]) -> None:
        """``faulty`` are the outputs of the files that already failed when they were found."""
        for output in faulty:
            self._withdraw(output)
        for _ in progress(self._settled(executor), "files", len(self.plan.inventory)):
            pass

    def _withdraw(self, output: str) -> None:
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
            pipeline = pipeline.adapted(
                sample.documents, sample.readings, some_alone=sample.some_alone
            )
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
                self._withdraw(task.output)
                continue
            if result.kept:
                summary.keep(result.kept)
            else:
                summary.corrected += 1
            place = None if result.entries is None else self.plan.entries.add(result.entries)
            facts = result.stamp, result.continued, result.breaks_off, result.totals, place
            finished.append((task.output, Finished(task.origin, *facts)))
        self.plan.journal.record(finished)
