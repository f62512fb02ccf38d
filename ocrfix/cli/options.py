"""Options and output that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ocrfix.pipeline.correct import Pipeline

Command = TypeVar("Command", bound=Callable[..., Any])

LETTER_METHODS = ("maxihmm", "estihmm", "viterbi")
_INPUTS = (
    "document",
    "documents",
    "ocr",
    "truth",
    "pairs",
    "readings",
    "model",
    "lexicon",
    "protect",
)
"""The parameters of the commands with `model_options` that name files to read."""


def _known_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.UsageError(f"unknown encoding {name!r}; try utf-8, cp1252 or latin-1") from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="Encoding of text without a BOM.  [default: utf-8]",
)
output_option = click.option(
    "-o", "--output", metavar="OUT", help="Where to write.  [default: standard output]"
)
include_option = click.option(
    "--include",
    metavar="GLOB",
    multiple=True,
    help="The plain-text files to take from a folder.  [default: *.txt, unless beside XML or TSV]",
)
keep_original_option = click.option(
    "--keep-original", is_flag=True, help="Store the engine's reading where the format can."
)
overwrite_option = click.option(
    "--overwrite",
    is_flag=True,
    help="In an output folder, also replace files that were changed, or not written by ocrfix.",
)
to_option = click.option(
    "--to",
    type=click.Choice(["text"], case_sensitive=False),
    help="Write running text, a paragraph a line.  [default: the input's format]",
)
language_option = click.option(
    "--language",
    metavar="CODE",
    multiple=True,
    callback=lambda context, option, codes: "+".join(codes) or None,
    help="Use this language's words, such as en. Repeat it, or write de+fr, for several.",
)
with_option = click.option(
    "--with",
    "readings",
    metavar="OTHER",
    multiple=True,
    help="Another reading of the same pages: a file, or a folder paired by name. Repeatable.",
)
pairs_option = click.option(
    "--pairs",
    metavar="FILE",
    multiple=True,
    help='A table with "ocr" and "truth": JSON Lines, CSV, TSV or Parquet.',
)
s_option = click.option(
    "-s", "s", type=float, metavar="S", help="Imprecision. More means fewer changes, inf none."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_MODEL_OPTIONS = (
    click.option("-m", "--model", metavar="MODEL", help="A model file, or reynaerde."),
    language_option,
    click.option("--lexicon", metavar="FILE", multiple=True, help="Words that are known."),
    click.option("--protect", metavar="FILE", multiple=True, help="Words that never change."),
    click.option(
        "--method",
        type=click.Choice(["context", *LETTER_METHODS], case_sensitive=False),
        help="The corrector.  [default: context]",
    ),
    s_option,
    click.option(
        "--only-sure", is_flag=True, default=None, help="Leave every doubtful word as read."
    ),
)
_REREADING_OPTIONS = (
    click.option(
        "--reread",
        metavar="LANGUAGE",
        help="Read the scans again with Tesseract, in its language such as eng or frk.",
    ),
    click.option("--images", metavar="FOLDER", help="The folder of the scans, or a METS file."),
    click.option(
        "--llm",
        metavar="URL",
        help="Send the text to the language model at this OpenAI-compatible address, "
        "for another reading.",
    ),
    click.option("--llm-model", metavar="NAME", help="The model to ask at --llm."),
    click.option(
        "--sample",
        type=click.IntRange(min=1),
        metavar="N",
        help="Make the other reading for only N pages, spread over the whole.",
    ),
)
REREADING = ("reread", "images", "llm", "llm_model", "sample")


def rereading_options(command: Command) -> Command:
    """Add the options that make another reading, whose names are `REREADING`."""
    for option in reversed(_REREADING_OPTIONS):
        command = option(command)
    return command


def model_options(command: Command) -> Command:
    """Add the options that `build_pipeline` takes."""
    for option in reversed(_MODEL_OPTIONS):
        command = option(command)
    return command


def build_pipeline(
    model: str | None,
    language: str | None,
    lexicon: Sequence[str],
    protect: Sequence[str],
    method: str | None,
    s: float | None,
    only_sure: bool | None,
    encoding: str | None = None,
) -> Pipeline:
    from ocrfix.io.files import refuse_sharing_input
    from ocrfix.pipeline.correct import Pipeline

    context = click.get_current_context(silent=True)
    values = [value for name, value in context.params.items() if name in _INPUTS] if context else []
    refuse_sharing_input(
        path for value in values for path in (value if isinstance(value, tuple) else [value])
    )

    def words(paths: Sequence[str]) -> list[str]:
        if not paths:
            return []
        from ocrfix.corpus.wordlists import read_words

        return [word for path in paths for word in read_words(path, encoding)]

    pipeline = Pipeline(
        model,
        method=method or "context",
        s=s,
        language=language,
        lexicon=words(lexicon),
        protect=words(protect),
        only_sure=bool(only_sure),
    )
    pipeline.inputs += [*lexicon, *protect]
    return pipeline


def say(message: object) -> None:
    click.echo(message, err=True)


def print_json(value: object, indent: int | None = None) -> None:
    import json

    click.echo(json.dumps(value, ensure_ascii=False, indent=indent).encode(errors="replace"))


def as_path(name: str) -> str | Path:
    """The library takes some strings for text, and a mistyped name must not become one."""
    return name if name in ("-", "") else Path(name)
