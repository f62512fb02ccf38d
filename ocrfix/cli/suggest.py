"""`ocrfix suggest`."""

from dataclasses import asdict
from typing import Any

import click

from ocrfix.cli.options import (
    LETTER_METHODS,
    json_option,
    language_option,
    print_json,
    s_option,
    say,
)


@click.command(epilog="Example: ocrfix suggest fhall --method context --language en")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("-m", "--model", metavar="MODEL", help="A model file, or reynaerde.")
@language_option
@click.option(
    "--method",
    type=click.Choice(["context", *LETTER_METHODS], case_sensitive=False),
    help="For real OCR, context.  [default: maxihmm with -m alone, otherwise context]",
)
@s_option
@click.option(
    "--limit", type=int, metavar="N", help="Readings a word.  [default: 100, or 3 for viterbi]"
)
@json_option
def suggest(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the readings of each word.

    With --method context they are the default corrector's candidates, best first. maxihmm and
    estihmm list the dissertation's undominated readings, and viterbi the likeliest.

    A WORD of - reads words from standard input.
    """
    from ocrfix.io import files
    from ocrfix.pipeline import suggest as pipeline

    texts = [files.read_text(word) if word == "-" else word for word in words]
    for found in pipeline.suggest(" ".join(texts), **options):
        if as_json:
            print_json(asdict(found))
        else:
            is_cut = not found.complete and options["method"] != "viterbi"
            readings = " ".join(found.candidates) or "(no reading fits the model)"
            click.echo(f"{found.word}: {readings}{' ...' * is_cut}")
    if not options["method"] and not options["language"] and options["model"] != "reynaerde":
        say("These readings only swap letters, by maxihmm. For real words add --method context.")
