"""`ocrfix evaluate`."""

from typing import Any

import click

from ocrfix.cli.options import (
    as_path,
    build_pipeline,
    encoding_option,
    include_option,
    json_option,
    model_options,
    pairs_option,
    print_json,
    say,
    with_option,
)


@click.command(epilog="Example: ocrfix evaluate --ocr page.xml --truth typed.txt -m book.model")
@click.option("--ocr", metavar="FILE", help="OCR text, or a folder of it.")
@click.option("--truth", metavar="FILE", help="What that OCR should have read.")
@pairs_option
@click.option("--corrected", metavar="FILE", help="Score this output in place of correcting.")
@model_options
@with_option
@click.option(
    "--fold",
    is_flag=True,
    help="Count no errors in conventions: long s, e above a vowel, quotes, line-end hyphens.",
)
@click.option("--list", "changes", is_flag=True, help="List the words that were fixed and broken.")
@click.option("--sets", is_flag=True, help="Print the dissertation's measures for any method.")
@json_option
@include_option
@encoding_option
def evaluate(
    ocr: str | None,
    truth: str | None,
    pairs: tuple[str, ...],
    corrected: str | None,
    readings: tuple[str, ...],
    fold: bool,
    changes: bool,
    sets: bool,
    as_json: bool,
    include: tuple[str, ...],
    encoding: str | None,
    **model: Any,
) -> None:
    """Correct OCR whose truth is known, and count the errors before and after.

    Give --ocr and --truth, or --pairs.
    """
    has_options = any(value not in (None, ()) for value in model.values())
    pipeline = build_pipeline(**model, encoding=encoding) if has_options else None
    from ocrfix.evaluation import evaluator

    evaluation = evaluator.evaluate(
        None if ocr is None else as_path(ocr),
        None if truth is None else as_path(truth),
        pipeline,
        pairs=list(map(as_path, pairs)) or None,
        corrected=None if corrected is None else as_path(corrected),
        readings=tuple(map(as_path, readings)),
        fold=fold,
        encoding=encoding,
        include=include,
    )
    for notice in evaluation.notices:
        say(notice)
    if as_json:
        print_json(evaluation.to_dict(changes=changes))
    else:
        click.echo(evaluation.to_text(sets=sets, changes=changes))
