"""`ocrfix apply`."""

from typing import Any

import click

from ocrfix.cli.options import (
    encoding_option,
    include_option,
    keep_original_option,
    output_for,
    output_option,
    say,
)


@click.command(epilog="Example: ocrfix apply page.xml decisions.jsonl -o fixed.xml")
@click.argument("document")
@click.argument("report")
@output_option
@keep_original_option
@include_option
@encoding_option
def apply(document: str, report: str, output: str | None, **options: Any) -> None:
    """Write the readings of a REPORT into its DOCUMENT, which may be a folder."""
    from ocrfix.pipeline.apply import apply_report

    tally = apply_report(document, report, output_for(document, output), **options)
    for notice in tally.notices:
        say(notice)
    if output:
        say(tally)
