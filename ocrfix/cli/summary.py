"""`ocrfix summary`."""

import click

from ocrfix.cli.options import json_option, print_json, say
from ocrfix.errors import UsageError


@click.command(epilog="Example: ocrfix summary report.jsonl -o summary.html")
@click.argument("report")
@click.option("--audit", metavar="FILE", help="The answers saved from `ocrfix review --audit`.")
@click.option(
    "--words",
    type=click.IntRange(min=1),
    metavar="N",
    help="The words that were read, as `correct` printed, for shares of the text.",
)
@json_option
@click.option("-o", "--output", metavar="SUMMARY.html", help="Write one offline page with plots.")
def summary(
    report: str, audit: str | None, words: int | None, as_json: bool, output: str | None
) -> None:
    """Sum up a report: what changed, where, and an estimate of how much it helped.

    REPORT comes from `correct --report`, from the review page, or from an audit.
    """
    from ocrfix.evaluation.summary import summarise
    from ocrfix.io.files import refuse_overwriting, write_bytes

    refuse_overwriting([output], [report, audit])
    if output and (output.lower().endswith((".json", ".txt")) or (as_json and output == "-")):
        raise UsageError("-o writes a web page; text and JSON go to standard output")
    result = summarise(report, audit=audit, words=words)
    for notice in result.notices:
        say(notice)
    if output:
        write_bytes(output, result.to_html().encode(errors="backslashreplace"), [report, audit])
    if as_json:
        print_json(result.to_dict())
    elif not output:
        click.echo(result)
