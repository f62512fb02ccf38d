"""Having Tesseract or a language model make another reading, where that is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ocrfix.documents.readings import ReadingFile, reading_of
from ocrfix.io.files import StrPath
from ocrfix.pipeline.sections import Part

if TYPE_CHECKING:
    from ocrfix.rereading import Rereading


def rereading_of(options: Mapping[str, Any]) -> Rereading | None:
    """What ``--reread``, ``--llm`` and their companions ask for, if any of them is given."""
    if all(value is None for value in options.values()):
        return None
    from ocrfix.rereading import Rereading

    return Rereading(**options)


def made_readings(
    document: StrPath,
    rereading: Rereading,
    notices: list[str],
    encoding: str | None,
    jobs: int | None = None,
) -> Iterator[ReadingFile]:
    """The readings of one file, which are kept for later runs."""
    for made in rereading.make([document], encoding=encoding, jobs=jobs):
        notices += made.notices
        yield from (ReadingFile(made.name, path, is_made=True) for path in made.files.values())


def with_made_readings(
    parts: Iterable[Part], rereading: Rereading, notices: list[str], jobs: int | None = None
) -> Iterator[Part]:
    """Add readings that are made section by section, for a document that is not a file."""
    for section, readings in parts:
        for name, text, own_notices in rereading.of_document(section, jobs=jobs):
            readings = [*readings, reading_of(name, text)]
            notices += [notice for notice in own_notices if notice not in notices]
        yield section, readings
