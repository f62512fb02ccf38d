"""METS, which lists the files of a work in groups and says which belong to the same page.

The user names a group as ``mets.xml#GROUP``. Nothing is fetched.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from ocrfix.documents.boxes import number
from ocrfix.documents.detect import HEAD_BYTES, detect_format
from ocrfix.documents.names import SCAN_SUFFIXES, is_within, page_key, stated_path
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, read_bytes

_METS = "{http://www.loc.gov/METS/}"
_HREF = "{http://www.w3.org/1999/xlink}href"


@dataclass(frozen=True, slots=True)
class MetsFile:
    """A file that a METS lists. ``path`` is None if it is not in or below the METS's folder."""

    group: str
    page: int
    address: str
    path: Path | None
    is_image: bool


class Mets:
    """The files that belong to a page, in the order of the pages, which count from 0."""

    def __init__(self, path: StrPath) -> None:
        self.name, self._folder = os.fspath(path), Path(path).parent
        root = _parsed(read_bytes(path), self.name)
        pages = _page_of_each_file(root)
        files = [
            self._file(file, group, pages[file.get("ID", "")])
            for file, group in _grouped_files(root)
            if file.get("ID") in pages
        ]
        if not files:
            raise InputError(f"{self.name} does not say which files belong to which page")
        self.groups = list(dict.fromkeys(file.group for file in files))
        self.files = sorted(files, key=lambda file: file.page)

    def _file(self, file: ElementTree.Element, group: str, page: int) -> MetsFile:
        addresses = [place.get(_HREF, "") for place in file.iterfind(f"{_METS}FLocat")] or [""]
        options = (
            self._folder / option
            for address in addresses
            for stated in (stated_path(address), stated_path(unquote(address)))
            for option in (stated, Path(group, stated.name), stated.name)
        )
        path = next((path for path in options if is_within(path, self._folder)), None)
        kind = file.get("MIMETYPE", "")
        is_image = kind.startswith("image/") or addresses[0].lower().endswith(SCAN_SUFFIXES)
        return MetsFile(group, page, addresses[0], path, is_image)

    def group(self, name: str | None) -> list[MetsFile]:
        """The files of a group, whose name may be in another case."""
        known = {group.lower(): group for group in self.groups} | {g: g for g in self.groups}
        own = known.get(name or "") or known.get((name or "").lower())
        if not own:
            fault = f"has no file group {name!r}" if name else "is a METS file"
            raise InputError(
                f"{self.name} {fault}; name one of its groups, as in {self.name}#{self.groups[-1]}"
                f" (it has {', '.join(self.groups)})"
            )
        return [file for file in self.files if file.group == own]

    def documents(self, group: str | None) -> list[Path]:
        """The files of a group but for its images, all of which must be at hand."""
        files = [file for file in self.group(group) if not file.is_image]
        if not files:
            raise InputError(f"the group {group} of {self.name} holds only images")
        if absent := next((file for file in files if file.path is None), None):
            raise InputError(self.why_absent(absent))
        return [file.path for file in files if file.path]

    def why_absent(self, file: MetsFile) -> str:
        return (
            f"{self.name} lists {file.address[:200]!r}, which is not in or below its folder; "
            f"put it in {self._folder / file.group}"
        )

    def page_of(self, path: StrPath) -> int | None:
        """The page of a listed file, or of another whose name is that of just one page."""
        keys = os.path.realpath(path), page_key(Path(path).name)
        pages = next((self._pages[key] for key in keys if key in self._pages), set())
        return min(pages) if len(pages) == 1 else None

    @cached_property
    def _pages(self) -> dict[str, set[int]]:
        pages = defaultdict(set)
        for file in self.files:
            pages[page_key(stated_path(file.address).name)].add(file.page)
            if file.path:
                pages[os.path.realpath(file.path)].add(file.page)
        return pages


def named_mets(name: StrPath) -> tuple[str, str | None] | None:
    """The file and the group, if this is a METS file or one followed by ``#GROUP``."""
    path: str = os.fspath(name)
    group = None
    if not os.path.lexists(path):
        path, _, group = path.rpartition("#")
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return None
    with Path(path).open("rb") as file:
        return (path, group) if detect_format(file.read(HEAD_BYTES)) == "METS" else None


class _WithoutDoctype(ElementTree.TreeBuilder):
    """METS has no DTD, and without one a file can declare no entities."""

    def doctype(self, *declaration: object) -> None:
        raise ElementTree.ParseError("a DOCTYPE is not allowed")


def _parsed(data: bytes, name: str) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(data, ElementTree.XMLParser(target=_WithoutDoctype()))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed METS: {error}") from None


def _grouped_files(root: ElementTree.Element) -> Iterator[tuple[ElementTree.Element, str]]:
    """Each file with the name of the innermost group around it that has one."""
    names: dict[ElementTree.Element, str] = {}
    for parent in root.iter(f"{_METS}fileGrp"):  # Outer groups come first.
        own = parent.get("USE") or parent.get("ID") or names.get(parent, "")
        names.update(dict.fromkeys(parent, own))
        yield from ((file, own) for file in parent.iterfind(f"{_METS}file"))


def _page_of_each_file(root: ElementTree.Element) -> dict[str, int]:
    """By the physical structure. A file that several pages point to is that of none."""
    maps = root.findall(f"{_METS}structMap")
    physical = [m for m in maps if m.get("TYPE", "").lower() == "physical"] or maps[:1]
    divisions = [
        division
        for structure in physical[:1]
        for division in structure.iter(f"{_METS}div")
        if division.find(f"{_METS}fptr") is not None
    ]
    pages = [d for d in divisions if "page" in d.get("TYPE", "").lower()] or divisions
    if all(number(page.get("ORDER")) is not None for page in pages):
        pages.sort(key=lambda page: number(page.get("ORDER")) or 0)
    owners = defaultdict(set)
    for index, page in enumerate(pages):
        for pointer in page.iterfind(f"{_METS}fptr"):
            for part in pointer.iter():
                owners[part.get("FILEID", "")].add(index)
    return {file: min(own) for file, own in owners.items() if file and len(own) == 1}
