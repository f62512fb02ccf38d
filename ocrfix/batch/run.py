"""Correcting a collection: take stock, learn if need be, hand out the work, write the report."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ocrfix.batch.coordinator import Coordinator
from ocrfix.batch.entries import open_entry_store
from ocrfix.batch.executors import open_executor
from ocrfix.batch.inventory import Inventory
from ocrfix.batch.journal import SCHEMA, Journal
from ocrfix.batch.learning import draw_sample
from ocrfix.batch.planning import Planner
from ocrfix.batch.publishing import fingerprint, new_path
from ocrfix.batch.stocktaking import Stocktaker
from ocrfix.batch.summary import RunSummary
from ocrfix.batch.upgrade import last_written, take_over
from ocrfix.batch.worker import Job
from ocrfix.documents.finding import check_output_folder, common_root, expand
from ocrfix.documents.mets import named_mets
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
    named = as_list(documents)
    sources = [source for given in named for source in _sources(given)]
    if rereading.get("reread") and len(named) == 1 and (mets := named_mets(named[0])):
        rereading["images"] = rereading.get("images") or mets[0]
    pipeline, formats = as_pipeline(pipeline), Formats(encoding, column_names(columns), to)
    others, maker = named_readings(readings), rereading_of(rereading)
    formats.check(keep_original, has_readings=bool(others), rereads=bool(maker))
    if others or maker:
        pipeline.check_takes_readings()
    root = common_root(sources)
    folder = OutputFolder(check_output_folder(output, sources).absolute(), root, "correct")
    refuse_overwriting([report, folder.path], [*sources, *others.values(), *pipeline.inputs])
    folders = [os.path.abspath(s) for s in (*sources, *others.values()) if os.path.isdir(s)]
    state, summary = folder.path / STATE_FOLDER, RunSummary()
    written_ns = last_written(state / "journal.sqlite")
    with (
        closing(open_executor(jobs, scheduler, folder.scratch)) as executor,
        _removed_if_refused(folder.path),
        open_ledger(folder, folders, overwrite=overwrite) as ledger,
        open_database(state / "journal.sqlite", SCHEMA) as database,
        open_entry_store(journal := Journal(database), state / "entries") as entries,
    ):
        inventory = Inventory(database, root, formats.columns)
        stocktaker = Stocktaker(inventory, ledger, summary, formats, include)
        faulty = stocktaker.take_stock(sources, others, pipeline.inputs)
        if report:
            _check_report(report, inventory, folder.path)
        take_over(database, written_ns, ledger, inventory)
        keep_state_private(folder, private := [*folders, *inventory.sources()])
        names = list(others)
        if maker and len(inventory):
            names += stocktaker.make_readings(maker, jobs, is_remote=bool(scheduler))

        learns = pipeline.learns_alone and len(inventory)
        sample = draw_sample(inventory, formats) if learns else None
        writing = Writing(keep_original, pipeline.settings(names) * keep_original, bool(report))
        job = Job(folder, new_path(folder.scratch), formats, writing, tuple(folders), bool(names))
        key = fingerprint(pipeline, formats, writing.settings, sample and sample.digest())
        plan = Planner(job, key, inventory, journal, ledger, entries, summary)
        with closing(executor):  # The workers stop before their scratch folder is cleared.
            Coordinator(plan, pipeline, sample, private).correct(executor, faulty)
        if report:
            entries.write_report(report, inventory.outputs(), private)
    return summary


def _sources(given: StrPath) -> list[StrPath]:
    """A group of a METS file stands for its documents."""
    return [given] if os.path.isdir(given) else expand([given])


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
