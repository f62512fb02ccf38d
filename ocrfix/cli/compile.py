"""`ocrfix compile`."""

import click

from ocrfix.cli.options import say


@click.command(epilog="Example, in a Dockerfile: RUN ocrfix compile")
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes that compile at once.  [default: all cores, up to 6]",
)
def compile(jobs: int | None) -> None:
    """Compile everything now, so that no later command waits for it.

    The code is kept beside the package, or in the folder that NUMBA_CACHE_DIR names. It serves
    this kind of processor only, unless NUMBA_CPU_NAME=generic is set both now and later.
    """
    from ocrfix.pipeline.rehearsal import compile_ahead

    compile_ahead(jobs)
    say("Everything is compiled.")
