"""`ocrfix apply`."""

from typing import Any

import click

from ocrfix.cli.options import (
    encoding_option,
    include_option,
    keep_original_option,
    language_option,
    output_option,
    overwrite_option,
    say,
    to_option,
)


@click.command(epilog="Example: ocrfix apply page.xml decisions.jsonl -o fixed.xml")
@click.argument("document")
@click.argument("report")
@output_option
@to_option
@language_option
@keep_original_option
@overwrite_option
@include_option
@encoding_option
def apply(document: str, report: str, output: str | None, **options: Any) -> None:
    """Write the readings of a REPORT into its DOCUMENT, which may be a folder or METS group.

    --language serves --to text, where it helps to tell which hyphens stay.
    The exit status is 1 if a document was not written, or a reviewed change was not taken.
    """
    from ocrfix.pipeline.apply import apply_report

    applied = apply_report(document, report, output, **options)
    for notice in applied.notices:
        say(notice)
    if output:
        say(applied)
    click.get_current_context().exit(1 if applied.failed else 0)
