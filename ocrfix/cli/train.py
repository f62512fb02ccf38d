"""`ocrfix train`."""

from typing import Any

import click

from ocrfix.cli.options import (
    as_path,
    encoding_option,
    include_option,
    language_option,
    pairs_option,
    say,
    with_option,
)


@click.command(epilog="Example: ocrfix train --ocr page.xml --truth typed.txt -o book.model")
@click.argument("corpus", nargs=-1)
@click.option("--ocr", metavar="FILE", multiple=True, help="OCR text, or a folder of it.")
@click.option("--truth", metavar="FILE", multiple=True, help="What that OCR should have read.")
@pairs_option
@click.option("--table", metavar="TABLE", multiple=True, help="The engine's known confusions.")
@click.option("--forbid", metavar="FILE", multiple=True, help="Letter pairs that cannot occur.")
@click.option("--adapt", metavar="DOCUMENT", multiple=True, help="Uncorrected OCR to learn from.")
@with_option
@click.option(
    "--reviewed",
    metavar="DOCUMENT REPORT",
    nargs=2,
    multiple=True,
    help="Decisions saved from the review page.",
)
@click.option("--base", metavar="MODEL", help="A model to add the new counts to.")
@language_option
@include_option
@encoding_option
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
def train(**options: Any) -> None:
    """Count a model from pairs, from clean text (CORPUS) or from the documents themselves.

    Texts may be in any document format, and may be folders. Input options can be repeated.
    """
    from ocrfix.training import trainer

    for name in ("corpus", "ocr", "truth", "pairs", "adapt", "readings"):
        options[name] = list(map(as_path, options[name]))
    words = round(sum(trainer.train(**options).letters.marginal.values()))
    say(
        f"wrote {options['output']}" + (f", counted from {words:,} words of truth" if words else "")
    )
