"""Documents, their edits and their scans, written out as one page that needs no network."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import PurePath

import jinja2

from ocrfix.edits import Edit, Line
from ocrfix.review.scans import Crop

_SCRIPTS = ("lines.js", "review.js", "report.js", "storage.js", "text.js", "panel.js", "main.js")
"""Joined in this order into one script: each uses only those before it."""


@dataclass(frozen=True, slots=True)
class Source:
    """One document on a page, with edits that fit its lines.

    ``crops`` holds the scan's lines by their number, from 1. ``file`` is the document's name in a
    collection, which the saved report will repeat.
    """

    lines: Sequence[Line]
    edits: Sequence[Edit]
    crops: Mapping[int, Crop] = field(default_factory=dict)
    file: str | None = None

    @property
    def n_marked(self) -> int:
        """The decisions that are left to take, one for all the parts of a broken word."""
        return len({e if e.group is None else e.group for e in self.edits if not e.reviewed})


def render_page(title: str, sources: Sequence[Source]) -> bytes:
    """The page's bytes. ``title`` is the name of the document or collection."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = environment.from_string(_asset("page.html")).render(
        title=title,
        styles=_asset("page.css"),
        script="\n".join(map(_asset, _SCRIPTS)),
        crops=[crop for source in sources for crop in _crop_data(source)],
        data={
            "hasScans": any(source.crops for source in sources),
            "fingerprint": _fingerprint(title, sources),
            "reportName": f"{PurePath(title).stem}.reviewed.jsonl",
            "sources": [_source_data(source) for source in sources],
            "entries": [_entry(edit, source) for source in sources for edit in source.edits],
        },
    )
    return page.encode("utf-8", "backslashreplace")  # A file's name need not be valid Unicode.


def _asset(name: str) -> str:
    return (files("ocrfix.review") / "assets" / name).read_text("utf-8")


def _fingerprint(title: str, sources: Sequence[Source]) -> str:
    """What the browser files decisions under.

    The edits are left out, so a page made again with a better model finds the earlier decisions.
    """
    texts = [(source.file, [line.text for line in source.lines]) for source in sources]
    return hashlib.sha256(json.dumps([title, texts]).encode()).hexdigest()[:16]


def _source_data(source: Source) -> dict[str, object]:
    return {
        "file": source.file,
        "lines": [line.text for line in source.lines],
        "locked": {n: line.locked for n, line in enumerate(source.lines, 1) if line.locked},
    }


def _crop_data(source: Source) -> Iterator[dict[str, object]]:
    for number, crop in source.crops.items():
        shown = {name: getattr(crop, name) for name in ("image", "width", "height", "words")}
        yield {"file": source.file, "line": number, **shown}


def _entry(edit: Edit, source: Source) -> dict[str, object]:
    """An entry as in a report, less what the page can tell from the line."""
    optional = {
        "doubtful": edit.doubtful or None,
        "reviewed": edit.reviewed or None,
        "group": edit.group,
        "file": source.file,
    }
    return {
        "line": edit.line,
        "start": edit.start,
        "end": edit.end,
        "text": edit.text,
        "candidates": edit.candidates,
        "score": round(min(1, max(0, edit.score)), 4),
        **{key: value for key, value in optional.items() if value is not None},
    }
