"""`ocrfix evaluate`."""

from typing import Any

import click

from ocrfix.cli.options import (
    build_pipeline,
    encoding_option,
    include_option,
    json_option,
    model_options,
    print_json,
    say,
)


@click.command(epilog="Example: ocrfix evaluate --ocr page.xml --truth typed.txt -m book.model")
@click.option("--ocr", metavar="FILE", required=True, help="OCR text, or a folder of it.")
@click.option("--truth", metavar="FILE", required=True, help="What that OCR should have read.")
@model_options
@json_option
@include_option
@encoding_option
def evaluate(
    ocr: str,
    truth: str,
    as_json: bool,
    include: tuple[str, ...],
    encoding: str | None,
    **model: Any,
) -> None:
    """Correct OCR whose truth is known, and count the errors before and after."""
    pipeline = build_pipeline(**model, encoding=encoding)
    from ocrfix.evaluation import evaluator

    evaluation = evaluator.evaluate(ocr, truth, pipeline, encoding=encoding, include=include)
    for notice in evaluation.notices:
        say(notice)
    if as_json:
        print_json(evaluation.to_dict())
    else:
        click.echo(evaluation)
