"""`ocrfix correct`."""

import logging
from typing import Any

import click

from ocrfix.cli.options import (
    REREADING,
    build_pipeline,
    encoding_option,
    include_option,
    keep_original_option,
    model_options,
    output_option,
    overwrite_option,
    rereading_options,
    say,
    to_option,
    with_option,
)

_PASSED_ON = (
    "report",
    "readings",
    "to",
    "columns",
    "encoding",
    "keep_original",
    "overwrite",
    "jobs",
    *REREADING,
)


@click.command(epilog="Example: ocrfix correct page.xml -m book.model -o fixed.xml")
@click.argument("documents", metavar="DOCUMENT...", nargs=-1, required=True)
@model_options
@with_option
@rereading_options
@click.option(
    "--column",
    "columns",
    metavar="NAME",
    multiple=True,
    help="Correct this column of a CSV, TSV, JSON Lines or Parquet table. Repeatable.",
)
@output_option
@to_option
@overwrite_option
@click.option("--report", metavar="FILE", help="List the changed and doubtful words as JSON Lines.")
@keep_original_option
@include_option
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="The number of cores to use.  [default: all]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Correct a collection on this Dask cluster.")
@encoding_option
def correct(
    documents: tuple[str, ...],
    output: str | None,
    include: tuple[str, ...],
    scheduler: str | None,
    **options: Any,
) -> None:
    """Correct plain text, ALTO, PAGE, hOCR, Tesseract TSV or FineReader XML in its own format.

    A PDF is corrected --to text, and a table by --column. A folder or several files are mirrored
    into the folder OUT, and the same command resumes a run that was stopped. A DOCUMENT of - is
    standard input.
    """
    from ocrfix.documents.finding import is_collection

    passed_on = {name: options.pop(name) for name in _PASSED_ON}
    pipeline = build_pipeline(**options, encoding=passed_on["encoding"])
    if len(documents) > 1 or is_collection(documents[0]) or scheduler:
        from ocrfix.batch.run import correct_collection

        # Dask logs a traceback for a lost scheduler, which the run reports in one line.
        logging.getLogger("distributed.client").disabled = True
        passed_on |= {"include": include, "scheduler": scheduler}
        summary = correct_collection(documents, output, pipeline, **passed_on)
        for notice in [*summary.notices, summary]:
            say(notice)
        click.get_current_context().exit(1 if summary.failed or summary.kept else 0)
    totals = pipeline.correct_file(documents[0], output, **passed_on)
    for notice in totals.notices:
        say(notice)
    if output:
        say(totals)
