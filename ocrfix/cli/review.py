"""`ocrfix review`."""

import os
from pathlib import Path
from typing import Any

import click

from ocrfix.cli.options import build_pipeline, encoding_option, model_options, say
from ocrfix.errors import UsageError


@click.command(epilog="Example: ocrfix review page.hocr --language en -o page.html")
@click.argument("document")
@model_options
@click.option("--report", metavar="FILE", help="Show this earlier run instead of correcting.")
@click.option(
    "--image",
    "images",
    metavar="SCAN",
    multiple=True,
    type=Path,
    help="The scan; repeat it for each page.  [default: the one that the document names]",
)
@click.option("--no-scans", is_flag=True, help="Leave the scans out, for a small file.")
@click.option("-o", "--output", metavar="PAGE.html", required=True, help="Where to write.")
@encoding_option
def review(
    document: str,
    report: str | None,
    images: tuple[Path, ...],
    no_scans: bool,
    output: str,
    encoding: str | None,
    **model: Any,
) -> None:
    """Write a page on which to settle the changed and doubtful words of a DOCUMENT.

    The page is one file that opens offline. With --report, DOCUMENT may be a folder.
    """
    from ocrfix.io.files import name_of, refuse_overwriting, write_bytes
    from ocrfix.limits import MEGABYTE
    from ocrfix.review.page import render_page
    from ocrfix.review.sources import Gatherer

    is_folder = os.path.isdir(document)  # noqa: PTH112 (never raises)
    if report and any(value not in (None, ()) for value in model.values()):
        raise UsageError("--report shows an earlier run, so it takes no model options")
    if document == report == "-":
        raise UsageError("only one of the document and the report can be standard input")
    if is_folder and not report:
        raise UsageError("a folder needs --report; make one with `ocrfix correct --report`")
    if images and (is_folder or no_scans):
        raise UsageError("--image goes with a single document, and not with --no-scans")
    refuse_overwriting([output], [document, report])

    gatherer = Gatherer(encoding, images, named_scans=not no_scans)
    if report:
        gatherer.add_reported(document, report)
    else:
        gatherer.add_corrected(document, build_pipeline(**model, encoding=encoding))
    page = render_page(Path(name_of(document)).resolve().name, gatherer.sources)
    write_bytes(output, page, gatherer.inputs)

    for notice in dict.fromkeys(gatherer.notices):
        say(notice)
    if missing := gatherer.missing_scans:
        pages = "one page" if len(missing) == 1 else f"{len(missing):,} pages, for instance"
        say(f"no scan is shown for {pages}: {missing[0]}")
    n_marked = sum(source.n_marked for source in gatherer.sources)
    say(f"{output}: {n_marked:,} to check, {max(len(page) / MEGABYTE, 0.1):.1f} MB")
