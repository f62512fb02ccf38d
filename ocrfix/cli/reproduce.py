"""`ocrfix reproduce`."""

from importlib.util import find_spec
from pathlib import Path

import click

from ocrfix.errors import OcrfixError


@click.command(epilog="Example: ocrfix reproduce -o results --figures")
@click.option("-o", "--output", metavar="FOLDER", help="Also save the tables there, as CSV.")
@click.option("--figures", is_flag=True, help="Also draw the figures, into FOLDER or ./figures.")
def reproduce(output: str | None, figures: bool) -> None:
    """Compute the dissertation's tables, and set them beside the printed ones."""
    if figures and not find_spec("matplotlib"):
        raise OcrfixError("--figures needs matplotlib: pip install 'ocrfix[figures]'")
    from ocrfix.evaluation import tables
    from ocrfix.io.files import write_bytes, writing

    folder = Path(output or "figures")
    if output or figures:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    results = tables.reproduce()
    text = "\n\n\n".join(map(str, results))
    click.echo(text)
    if output:
        write_bytes(folder / "tables.txt", f"{text}\n".encode())
        for table in results:
            name = table.name.lower().replace(" ", "-")
            write_bytes(folder / f"{name}.csv", table.frame.to_csv(index=False).encode())
    if figures:
        from ocrfix.evaluation.figures import draw_figures

        click.echo(f"\n\nFigures in {folder}\n")
        with writing(folder):
            claims = draw_figures(folder)
        for claim in claims:
            click.echo(claim)
