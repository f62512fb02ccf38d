"""Whole books with several readings of each page, as the experiments read them.

A folder of books has a JSON Lines file for each, named for its language as de-goethe.jsonl. A line
is a page, with "page", a key for each reading and, if somebody typed it, "truth". Its tasks.txt has
lines of a task, a book, the reading to correct and the other readings. For the task ``reread`` the
last is Tesseract's language, and de-goethe-scans/ holds hOCR files beside their TIFF scans.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ocrfix.io.files import read_text
from ocrfix.io.json_lines import json_records

Pages = dict[str, str]
"""The text of each page, by the page's name."""


@dataclass(frozen=True)
class Row:
    """A line of tasks.txt."""

    book: Path
    main: str
    others: tuple[str, ...]

    @property
    def language(self) -> str:
        return self.book.stem.partition("-")[0]

    @property
    def scans(self) -> Path:
        return self.book.with_name(f"{self.book.stem}-scans")

    def reading(self, name: str) -> Pages:
        pages = json_records(read_text(self.book), str(self.book), ("page",))
        return {page["page"]: page[name] for _, page in pages if name in page}

    def __str__(self) -> str:
        return f"{self.book.stem} {'+'.join([self.main, *self.others])}"


def rows_of(folder: Path, task: str, only: Sequence[str] = ()) -> list[Row]:
    """The rows of a task; with ``only``, those whose book's name starts so."""
    lines = map(str.split, read_text(folder / "tasks.txt").splitlines())
    return [
        Row(folder / f"{book}.jsonl", main, tuple(others))
        for kind, book, main, *others in filter(None, lines)
        if kind == task and book.startswith(tuple(only) or "")
    ]


def write_pages(folder: Path, pages: Pages) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in pages.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return folder
