"""`ocrfix normalise`."""

import click

from ocrfix.cli.options import encoding_option, output_option


@click.command(epilog="Example: ocrfix normalise book.txt -o clean.txt")
@click.argument("file")
@output_option
@encoding_option
def normalise(file: str, output: str | None, encoding: str | None) -> None:
    """Reduce a text to words in capitals, one space apart, on the same lines."""
    from ocrfix.cli.transform import transform_file
    from ocrfix.corpus import normaliser

    transform_file(normaliser.normalise, [file], output, encoding)
