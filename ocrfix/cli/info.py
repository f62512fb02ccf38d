"""`ocrfix info`."""

from collections.abc import Iterator, Mapping

import click

from ocrfix.cli.options import json_option, print_json


@click.command(epilog="Example: ocrfix info reynaerde")
@click.argument("model")
@json_option
def info(model: str, as_json: bool) -> None:
    """Show what a MODEL learned."""
    from ocrfix.training.trainer import load_model

    description = load_model(model).describe()
    if as_json:
        print_json(description, indent=2)
    else:
        click.echo("\n".join(_outline(description)))


def _outline(facts: Mapping[str, object], indent: str = "") -> Iterator[str]:
    for key, value in facts.items():
        label = f"{indent}{key.replace('_', ' ')}:"
        if isinstance(value, dict):
            yield label
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield label
            for row in value:
                cells = (
                    f"{k} {v!r}" if isinstance(v, str) else f"{k} {_cell(v)}"
                    for k, v in row.items()
                )
                yield f"{indent}  {', '.join(cells)}"
        else:
            yield f"{label} {_cell(value)}"


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{round(value, 4):,}"
    if isinstance(value, list):
        value = " ".join(map(_cell, value))
    return str(value or "none")
