"""How a run reads its documents, and in what form it writes them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ocrfix.documents import Document
from ocrfix.documents.loading import read_sections
from ocrfix.documents.running import as_running_text
from ocrfix.errors import UsageError
from ocrfix.io.files import StrPath


@dataclass(frozen=True, slots=True)
class Formats:
    """The options ``--encoding``, ``--column`` and ``--to``."""

    encoding: str | None = None
    columns: tuple[str, ...] = ()
    to: str | None = None

    def check(
        self, keep_original: bool, *, has_readings: bool = False, rereads: bool = False
    ) -> None:
        if self.to not in (None, "text"):
            raise UsageError(f"--to takes only text, not {self.to!r}")
        if self.to and keep_original:
            raise UsageError("running text has no place for --keep-original; ask for a --report")
        if self.columns and (self.to or rereads):
            raise UsageError("--column goes with none of --to, --reread and --llm")
        if self.columns[1:] and has_readings:
            raise UsageError("--with takes one --column at a time")

    def sections(self, path: StrPath, language: str | None = None) -> Iterator[Document]:
        """A file's sections, which write themselves in the form that was asked for."""
        sections = read_sections(path, self.encoding, columns=self.columns)
        return (as_running_text(section, language) for section in sections) if self.to else sections

    def output_name(self, name: str) -> str:
        """What a document's output is called in a folder."""
        return f"{os.path.splitext(name)[0]}.txt" if self.to else name  # noqa: PTH122


def asks_for_text(document: StrPath, output: StrPath | None) -> bool:
    """Whether the output is named as plain text, and the document is not."""
    named = [os.fspath(path or "").lower().endswith(".txt") for path in (document, output)]
    return named == [False, True]


def running_text_notice(output: StrPath | None) -> str:
    return f"{output} is named as plain text, so it gets running text"


def column_names(columns: str | Sequence[str]) -> tuple[str, ...]:
    return (columns,) if isinstance(columns, str) else tuple(columns)
