"""`ocrfix correct`."""

import logging
from pathlib import Path
from typing import Any

import click

from ocrfix.cli.options import (
    build_pipeline,
    encoding_option,
    include_option,
    keep_original_option,
    model_options,
    output_for,
    output_option,
    say,
)


@click.command(epilog="Example: ocrfix correct page.xml -m book.model -o fixed.xml")
@click.argument("documents", metavar="DOCUMENT...", nargs=-1, required=True)
@model_options
@output_option
@click.option("--report", metavar="FILE", help="List the changed and doubtful words as JSON Lines.")
@keep_original_option
@include_option
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Files to correct at once.  [default: all cores]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Correct a collection on this Dask cluster.")
@encoding_option
def correct(
    documents: tuple[str, ...],
    output: str | None,
    report: str | None,
    keep_original: bool,
    include: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    encoding: str | None,
    **model: Any,
) -> None:
    """Correct plain text, ALTO, PAGE, hOCR or Tesseract TSV, and write the same format.

    A folder or several files are mirrored into the folder OUT, and the same command resumes a
    run that was stopped. A DOCUMENT of - is standard input.
    """
    pipeline = build_pipeline(**model, encoding=encoding)
    options: dict[str, Any] = {
        "report": report,
        "encoding": encoding,
        "keep_original": keep_original,
    }
    if len(documents) > 1 or Path(documents[0]).is_dir() or scheduler:
        from ocrfix.batch.run import correct_collection

        # Dask logs a traceback for a lost scheduler, which the run reports in one line.
        logging.getLogger("distributed.client").disabled = True
        summary = correct_collection(
            documents, output, pipeline, include=include, jobs=jobs, scheduler=scheduler, **options
        )
        for notice in [*summary.tally.notices, summary]:
            say(notice)
        click.get_current_context().exit(1 if summary.failed else 0)
    tally = pipeline.correct_file(documents[0], output_for(documents[0], output), **options)
    for notice in tally.notices:
        say(notice)
    if output:
        say(tally)
