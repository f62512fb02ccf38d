"""The `ocrfix` command. Each subcommand is a module that is imported only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from ocrfix import __version__
from ocrfix.cli.signals import interruption, leave_threads_behind, unwind_on_signals
from ocrfix.errors import OcrfixError

COMMANDS = {
    "demo": "Train on the Reynaerde text, correct its sequel, show the result.",
    "correct": "Correct documents or folders, each in its own format.",
    "train": "Count a model from pairs, clean text or the documents themselves.",
    "review": "Write a page on which to settle the doubtful words.",
    "apply": "Write a report's readings into its document.",
    "evaluate": "Measure a corrector against the truth.",
    "summary": "Show what a run changed, and how much it helped.",
    "suggest": "List the readings of single words.",
    "info": "Show what a model learned.",
    "normalise": "Reduce a text to words in capitals.",
    "corrupt": "Add artificial OCR errors to a text.",
    "reproduce": "Compute the dissertation's tables and figures.",
    "compile": "Compile everything ahead, for an image or a cluster.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"ocrfix.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """Run a command, and print an expected failure as one line. Bugs keep their traceback."""
        try:
            with _messages_on_standard_error():
                return super().invoke(ctx)
        except (Exception, KeyboardInterrupt) as error:
            if not (failure := _expected(error)):
                raise
        click.echo(f"Error: {' '.join(failure[0].splitlines())}", err=True)
        ctx.exit(failure[1])


def _expected(error: BaseException) -> tuple[str, int] | None:
    """The message and the exit status for a failure that is no bug."""
    if number := interruption(error):
        return "interrupted; every output is whole or absent", 128 + number
    match error:
        case OcrfixError():
            return str(error), error.exit_code
        case click.UsageError():
            return error.format_message(), error.exit_code
        case BrokenPipeError():
            return None  # click ends quietly when a reader such as `head` has had enough.
        case OSError():
            return str(error), 1
        case MemoryError():
            return "out of memory; divide the input or use fewer --jobs", 1
    return None


@contextmanager
def _messages_on_standard_error() -> Iterator[None]:
    import logging

    logger, handler = logging.getLogger("ocrfix"), logging.StreamHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="Example: ocrfix correct page.txt --language en",
)
@click.version_option(__version__, prog_name="ocrfix", message="%(prog)s %(version)s")
def ocrfix() -> None:
    """Correct OCR text. A word changes only when every plausible model prefers the change."""


def _reserve_closed_streams() -> None:
    """Otherwise the first file opened would take such a stream's number, and get its output."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)


def main() -> None:
    """Run the command in a process of its own, which may be tuned as a library's must not."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Starting its threads is all cost here.
    gc.set_threshold(200_000, 50, 100)  # Lines and edits are many, and form no cycles.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a console that lacks a letter.
    _reserve_closed_streams()
    unwind_on_signals()
    try:
        ocrfix(prog_name="ocrfix")
    except SystemExit as ending:
        leave_threads_behind(ending)
        raise
    finally:
        gc.freeze()  # Spares the exit a collection over all of numba's objects.
