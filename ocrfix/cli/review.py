"""`ocrfix review`."""

import os
from pathlib import Path
from typing import Any

import click

from ocrfix.cli.options import (
    REREADING,
    build_pipeline,
    encoding_option,
    model_options,
    rereading_options,
    say,
    with_option,
)
from ocrfix.errors import UsageError


@click.command(epilog="Example: ocrfix review page.hocr --language en -o page.html")
@click.argument("document")
@model_options
@with_option
@rereading_options
@click.option("--report", metavar="FILE", help="Show this earlier run instead of correcting.")
@click.option(
    "--audit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Show only N changes, drawn at random, to measure how many are right.",
)
@click.option("--seed", type=click.IntRange(min=0), help="The seed of that draw.  [default: 0]")
@click.option(
    "--image",
    "image_files",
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
    readings: tuple[str, ...],
    report: str | None,
    audit: int | None,
    seed: int | None,
    image_files: tuple[Path, ...],
    no_scans: bool,
    output: str,
    encoding: str | None,
    **model: Any,
) -> None:
    """Write a page on which to settle the changed and doubtful words of a DOCUMENT.

    The page is one file that opens offline. With --report, DOCUMENT may be a folder, or a
    group of a METS file such as mets.xml#OCR.
    """
    from ocrfix.documents.finding import report_root
    from ocrfix.documents.mets import named_mets
    from ocrfix.documents.scans import ScanFinder
    from ocrfix.io.files import name_of, refuse_overwriting, refuse_sharing_input, write_bytes
    from ocrfix.limits import MEGABYTE
    from ocrfix.pipeline.making import rereading_of
    from ocrfix.review.gathering import Gatherer
    from ocrfix.review.page import render_page

    making = {name: model.pop(name) for name in REREADING}
    images = making["images"]
    if not making["reread"]:
        making["images"] = None  # They are then only for showing.
    needs_scans = bool(images or image_files) and not no_scans
    if mets := named_mets(document):
        document, images = str(report_root(document)), images or mets[0]
    is_folder = os.path.isdir(document)  # noqa: PTH112 (never raises)
    if report and any(value not in (None, ()) for value in [readings, *(model | making).values()]):
        raise UsageError("--report shows an earlier run, so it takes no model options or readings")
    if is_folder and not report:
        kind = "group of a METS file" if mets else "folder"
        raise UsageError(f"a {kind} needs --report; make one with `ocrfix correct --report`")
    if image_files and (is_folder or no_scans or images):
        raise UsageError("--image goes with a single document, and not with --images or --no-scans")
    if seed is not None and not audit:
        raise UsageError("--seed goes with --audit")
    inputs = [document, *readings, *([report] if report else ())]
    refuse_sharing_input(inputs)
    refuse_overwriting([output], inputs)

    gatherer = Gatherer(
        encoding,
        None if no_scans else ScanFinder(images, image_files),
        needs_scans=needs_scans,
        audit=(audit, seed or 0) if audit else None,
    )
    gatherer.inputs.update(image_files, [images.partition("#")[0]] if images else ())
    if report:
        gatherer.add_reported(document, report)
    else:
        pipeline = build_pipeline(**model, encoding=encoding)
        gatherer.add_corrected(document, pipeline, readings, rereading_of(making))
    title = Path(name_of(document)).resolve().name
    page = render_page(title, gatherer.sources, gatherer.folder, gatherer.sample)
    write_bytes(output, page, gatherer.inputs)

    for notice in dict.fromkeys(gatherer.notices):
        say(notice)
    if missing := gatherer.missing_scans:
        pages = "one page" if len(missing) == 1 else f"{len(missing):,} pages, for instance"
        say(f"no scan is shown for {pages}: {missing[0]}")
    n_marked = f"{sum(source.n_marked for source in gatherer.sources):,}"
    if gatherer.sample:
        n_marked += f" of {gatherer.sample.n_changes:,} changes"
    say(f"{output}: {n_marked} to check, {max(len(page) / MEGABYTE, 0.1):.1f} MB")
