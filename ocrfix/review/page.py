"""Documents, their edits and their scans, written out as one page that needs no network."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import PurePath

import jinja2

from ocrfix.edits import Edit
from ocrfix.review.audit import Sample
from ocrfix.review.fingerprints import FolderFile, fingerprint, joint_fingerprints
from ocrfix.review.hints import broken_words, confusions_of, own_letters, short_names
from ocrfix.review.source import Source, words_of

_SCRIPTS = (
    *("lines", "words", "broken", "review", "report", "storage"),
    *("dom", "text", "scan", "panel", "editor", "confusions"),
    *("start", "moving", "commands", "keys", "main"),
)
"""Joined in this order into one script: the decisions, the views of them, and what drives both."""
_STYLES = ("page", "panel", "dialogs", "small")

Json = dict[str, object]


def render_page(
    title: str,
    sources: Sequence[Source],
    folder: Sequence[FolderFile] = (),
    sample: Sample | None = None,
) -> bytes:
    """The page's bytes.

    ``title`` is the name of the document or collection, and ``folder`` has the documents of a
    collection. With a ``sample``, the page is an audit of it.
    """
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    scans = [scan for source in sources for scan in source.scans]
    confusions: dict[tuple[str, str], int] = {}
    entries = list(_drawn_entries(sample, sources) if sample else _entries(sources, confusions))
    answers = json.dumps([entry for entry in entries if "reviewed" in entry]).encode()
    filed_under = f"audit/{title}" if sample else title
    page = environment.from_string(_asset("page.html")).render(
        title=title,
        styles="\n".join(_asset(f"{name}.css") for name in _STYLES),
        script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
        scans=[scan for source in sources for scan in _scan_data(source)],
        data={
            "hasPages": bool(scans),
            "hasLines": any(line["box"] for scan in scans for line in scan.lines.values()),
            "reportName": f"{PurePath(title).stem}.{'audit' if sample else 'reviewed'}.jsonl",
            "drawnFrom": sample and sample.n_changes,
            "edition": fingerprint(title, [answers]),
            "folder": _folder_data(title, folder, sources),
            "letters": own_letters(text for source in sources for text in _texts(source)),
            "labels": short_names(name for source in sources for name in _witnesses(source)),
            "confusions": list(confusions),
            "sources": [_source_data(filed_under, source) for source in sources],
            "entries": entries,
        },
    )
    return page.encode("utf-8", "backslashreplace")  # A file's name need not be valid Unicode.


def _asset(name: str) -> str:
    return (files("ocrfix.review") / "assets" / name).read_text("utf-8")


def _texts(source: Source) -> Iterator[str]:
    yield from (line.text for line in source.lines.values())
    yield from (text for edit in source.edits for text in (edit.text, *edit.candidates))


def _witnesses(source: Source) -> Iterator[str]:
    return (name for edit in source.edits for names in edit.support for name in names)


def _folder_data(title: str, folder: Sequence[FolderFile], sources: Sequence[Source]) -> Json:
    """A file that is not shown gives away no more than its number of lines."""
    shown = {source.file for source in sources}
    return {
        "files": [(file.name if file.name in shown else "", file.n_lines) for file in folder],
        "fingerprints": joint_fingerprints(title, folder) if folder else {},
    }


def _source_data(title: str, source: Source) -> Json:
    numbers = list(source.lines)
    return {
        "file": source.file,
        "fingerprint": fingerprint(title, [source.text]),
        "lines": [line.text for line in source.lines.values()],
        "numbers": None if numbers == list(range(1, len(numbers) + 1)) else numbers,
        "locked": {number: line.locked for number, line in source.lines.items() if line.locked},
        "broken": [
            {"parts": parts, "inMarkup": in_markup}
            for *parts, in_markup in broken_words(source.lines)
        ],
        "characters": source.characters,
        "barred": source.barred,
    }


def _scan_data(source: Source) -> Iterator[Json]:
    for scan in source.scans:
        shown = {name: getattr(scan, name) for name in ("width", "height", "tiles", "lines")}
        yield {"file": source.file, "lineHeight": scan.line_height, **shown}


def _entries(sources: Sequence[Source], numbers: dict[tuple[str, str], int]) -> Iterator[Json]:
    """The entries, with their confusions by number. New ones are added to ``numbers``."""
    for source in sources:
        for word in words_of(source.edits):
            own = [numbers.setdefault(pair, len(numbers)) for pair in confusions_of(word)]
            yield from (_entry(edit, source.file, confusions=own or None) for edit in word)


def _drawn_entries(sample: Sample, sources: Sequence[Source]) -> Iterator[Json]:
    is_collection = sources[0].file is not None
    for rank, (_, word) in enumerate(sample.words):
        yield from (_entry(edit, edit.file if is_collection else None, rank=rank) for edit in word)


def _entry(edit: Edit, file: str | None, **more: object) -> Json:
    """An entry as in a report, less what the page can tell from the line."""
    optional = {
        "doubtful": edit.doubtful or None,
        "reviewed": edit.reviewed or None,
        "support": edit.support or None,
        "group": edit.group,
        "file": file,
        **more,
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
