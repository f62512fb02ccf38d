"""`ocrfix demo`."""

from collections.abc import Sequence

import click

from ocrfix.edits import Edit


@click.command()
def demo() -> None:
    """Train on the Reynaerde text, correct its corrupted sequel and show the result."""
    from ocrfix.io.files import read_text
    from ocrfix.pipeline.correct import Pipeline
    from ocrfix.resources import CORPORA
    from ocrfix.training.trainer import built_in_model

    model = built_in_model()
    ocr, truth = (read_text(CORPORA / f"reynaerde-eval.{side}.txt") for side in ("ocr", "truth"))
    result = Pipeline(model, method="maxihmm").correct(ocr)
    changed = [edit for edit in result.edits if edit.changed]
    doubtful = [edit for edit in result.edits if edit.doubtful]

    def n_right(text: str) -> int:
        return sum(map(str.__eq__, text.split(), truth.split()))

    click.echo(
        f"Trained on {sum(model.letters.marginal.values()):.0f} words of Van den vos Reynaerde.\n"
        f"Correcting the next {len(ocr.split())} with MaxiHMM: [read>changed], doubtful?\n"
    )
    for number, line in enumerate(ocr.splitlines(), 1):
        click.echo(_marked(line, [edit for edit in result.edits if edit.line == number]))
    click.echo("\nThe first doubtful words, with readings that no other beats under every model:")
    for edit in doubtful[:6]:
        click.echo(f"  {edit.ocr:<10} {' '.join(edit.candidates[:5])}")
    click.echo(
        f"\n{len(changed)} words changed, {len(doubtful)} doubtful. "
        f"Words right: {n_right(ocr)} before, {n_right(result.text)} after."
    )


def _marked(line: str, edits: Sequence[Edit]) -> str:
    for edit in reversed(edits):
        word = click.style(f"[{edit.ocr}>{edit.text}]", fg="green") if edit.changed else edit.ocr
        doubt = click.style("?", fg="yellow", bold=True) if edit.doubtful else ""
        line = line[: edit.start] + word + doubt + line[edit.end :]
    return line
