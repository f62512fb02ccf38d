"""`ocrfix suggest`."""

from dataclasses import asdict
from typing import Any

import click

from ocrfix.cli.options import LETTER_METHODS, json_option, print_json, s_option


@click.command(epilog="Example: ocrfix suggest COMT -m reynaerde")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("-m", "--model", metavar="MODEL", required=True, help="A model file, or reynaerde.")
@click.option(
    "--method", type=click.Choice(LETTER_METHODS, case_sensitive=False), default="maxihmm"
)
@s_option
@click.option(
    "--limit", type=int, metavar="N", help="Readings a word.  [default: 100, or 3 for viterbi]"
)
@json_option
def suggest(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the undominated readings of each word, or with viterbi the likeliest.

    A WORD of - reads words from standard input.
    """
    from ocrfix.io import files
    from ocrfix.pipeline import correct as pipeline

    texts = [files.read_text(word) if word == "-" else word for word in words]
    for found in pipeline.suggest(" ".join(texts), **options):
        if as_json:
            print_json(asdict(found))
        else:
            is_cut = not found.complete and options["method"] != "viterbi"
            readings = " ".join(found.candidates) or "(no reading fits the model)"
            click.echo(f"{found.word}: {readings}{' ...' * is_cut}")
