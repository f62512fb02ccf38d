"""`ocrfix corrupt`."""

import click

from ocrfix.cli.options import encoding_option, output_option


@click.command(epilog="Example: ocrfix corrupt clean.txt --rate 0.05 --seed 7 -o noisy.txt")
@click.argument("file")
@click.option(
    "--table", metavar="TABLE", default="dissertation", help="A confusion table, or lookalikes."
)
@click.option("--rate", type=float, default=0.1, help="The chance that a character is misread.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same errors.")
@output_option
@encoding_option
def corrupt(
    file: str, table: str, rate: float, seed: int, output: str | None, encoding: str | None
) -> None:
    """Add artificial OCR errors to a text."""
    from ocrfix.cli.transform import transform_file
    from ocrfix.corpus import corruptor, tables

    confusions = tables.read_table(table, encoding)
    transform_file(
        lambda text: corruptor.corrupt(text, confusions, rate=rate, seed=seed),
        [file, table],
        output,
        encoding,
    )
