"""Find the scan of each page of a document."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ocrfix.documents.base import Document
from ocrfix.documents.mets import Mets, MetsFile, named_mets
from ocrfix.documents.names import SCAN_SUFFIXES, is_within, natural_order, stated_path, stem
from ocrfix.documents.scans.images import Scan, count_frames
from ocrfix.documents.scans.pages import ScannedPage, pages_of
from ocrfix.errors import InputError
from ocrfix.io.files import STANDARD_STREAM, StrPath

_SUFFIXES = [spelling for suffix in SCAN_SUFFIXES for spelling in (suffix, suffix.upper())]


class ScanFinder:
    """Looks for scans where the user says that they are, and then beside the document.

    Parameters
    ----------
    images
        A folder of scans, or a METS file, which ``#GROUP`` may follow.
    files
        Images that hold the pages of one document in order, in any number a file.
    """

    def __init__(self, images: StrPath | None = None, files: Sequence[StrPath] = ()) -> None:
        self._files = [Path(file) for file in files]
        self._folder: Path | None = None
        self._mets: Mets | None = None
        self._listed: defaultdict[int | None, list[MetsFile]] = defaultdict(list)
        if images is None:
            return
        if os.path.isdir(images):
            self._folder = Path(images)
        elif named := named_mets(images):
            self._mets = Mets(named[0])
            for file in self._mets.group(named[1]) if named[1] else self._mets.files:
                if file.is_image:
                    self._listed[file.page].append(file)
        else:
            raise InputError(f"--images takes a folder or a METS file, and {images} is neither")

    def pages(self, document: StrPath, sections: Sequence[Document]) -> list[ScannedPage]:
        """The pages of a document that have lines, each with its scan or the reason for none."""
        pages = pages_of(sections)
        if not pages:
            return []
        if self._files:
            return self._given(pages)
        if sections[0].format == "pdf" and document != STANDARD_STREAM:
            return [replace(page, scan=Scan(Path(document), page.number - 1)) for page in pages]
        if not self._mets:
            return self._in_folders(document, pages)
        listed = [self._from_mets(self._mets, Path(document), p, len(pages) > 1) for p in pages]
        if all(page.scan for page in listed):
            return listed
        beside = {min(page.lines): page for page in self._in_folders(document, pages) if page.scan}
        return [page if page.scan else beside.get(min(page.lines), page) for page in listed]

    def _in_folders(self, document: StrPath, pages: list[ScannedPage]) -> list[ScannedPage]:
        by_name = defaultdict(list)
        for page in pages:
            by_name[page.page.image].append(page)
        found = []
        for name, own in by_name.items():
            first = 1 if len(by_name) == 1 else own[0].number
            try:
                files = self._find(Path(document), name, len(by_name) == 1, pages[-1].number)
                found += _with_scans(own, files, first)
            except InputError as error:
                found += [replace(page, missing=str(error)) for page in own]
        return sorted(found, key=lambda page: min(page.lines))

    def _given(self, pages: list[ScannedPage]) -> list[ScannedPage]:
        found = _with_scans(pages, self._files, 1)
        if any(page.scan is None for page in found):
            raise InputError(
                f"the document has {max(page.number for page in pages)} pages but --image gives "
                f"{sum(map(count_frames, self._files))}; repeat --image for each page, in order"
            )
        return found

    def _find(self, document: Path, name: str | None, is_whole: bool, n_pages: int) -> list[Path]:
        """The files of the pages that state this name, which may be the whole document."""
        stated = stated_path(name) if name else None
        stems = [stated.stem] if stated else []
        stems += [document.stem, stem(document.name)] if is_whole else []
        names = [stated.name] if stated else []
        names += [own + suffix for own in dict.fromkeys(stems) for suffix in _SUFFIXES]
        home = document.parent
        if self._folder:
            # The user chose this folder, so its links are followed.
            endings = [*_endings(home), *(_endings(Path(stated).parent) if stated else ())]
            folders = [self._folder / end for end in sorted(endings, key=lambda e: -len(e.parts))]
            folders = [*filter(os.path.isdir, dict.fromkeys(folders)), self._folder]
            paths = (folder / name for folder in folders for name in names)
            if path := next(filter(os.path.isfile, paths), None):
                return [path]
        if str(document) != STANDARD_STREAM:
            beside = (home / name for name in (*([stated] if stated else ()), *names))
            if path := next((path for path in beside if is_within(path, home)), None):
                return [path]
        if self._folder and is_whole and n_pages > 1:
            for folder in (*(folder / stems[-1] for folder in folders), self._folder):
                if len(files := _images_in(folder)) == n_pages:
                    return files
        raise InputError(self._where_looked(document, stated.name if stated else None, n_pages))

    def _where_looked(self, document: Path, name: str | None, n_pages: int) -> str:
        wanted = name or f"an image named {stem(document.name)}"
        if not self._folder:
            return (
                f"{wanted} is not in the document's folder, {document.parent.absolute()}; "
                "say where the scans are with --images"
            )
        message = f"{wanted} is neither in {self._folder} nor beside {document}"
        if n_pages > 1 and not name:
            n_images = len(_images_in(self._folder))
            message += f", and {self._folder} has {n_images:,} images for {n_pages:,} pages"
        return message

    def _from_mets(
        self, mets: Mets, document: Path, page: ScannedPage, is_whole_work: bool
    ) -> ScannedPage:
        """Of the page's images, the one that the document names, or else the largest file."""
        named = stated_path(page.page.image).name if page.page.image else None
        by_image = mets.page_of(named) if named else None
        options = (
            (by_image, page.number - 1) if is_whole_work else (mets.page_of(document), by_image)
        )
        number = next((number for number in options if number is not None), None)
        listed = self._listed.get(number, [])
        if paths := [file.path for file in listed if file.path]:
            best = max(paths, key=lambda path: (path.name == named, path.stat().st_size))
            return replace(page, scan=Scan(best))
        if listed:
            return replace(page, missing=mets.why_absent(listed[0]))
        lack = "page with" if number is None else f"image for page {number + 1} of"
        return replace(page, missing=f"{mets.name} has no {lack} {document}")


def _with_scans(pages: list[ScannedPage], files: list[Path], first: int) -> list[ScannedPage]:
    """Deal out the files' frames: as the pages state, or else in order from the page ``first``."""
    scans = [Scan(path, frame) for path in files for frame in range(count_frames(path))]
    stated = [page.page.frame for page in pages if page.page.frame in range(len(scans))]
    places: Iterable[int | None]
    if len(pages) == len(scans) == 1:  # Perhaps cut from a longer file, and still numbered so.
        places = [0]
    elif len(pages) == 1 and pages[0].number == 1 and not _has_boxes(pages[0]):
        why = f"{files[0]} has {len(scans):,} pages, but the text has no form feeds to part them"
        return [replace(pages[0], missing=why)]
    elif len(set(stated)) == len(pages):
        places = stated
    else:
        places = [page.number - first for page in pages]
    return [
        replace(page, scan=scans[place])
        if place is not None and 0 <= place < len(scans)
        else replace(page, missing=f"{files[-1]} has no page {page.number - first + 1}")
        for page, place in zip(pages, places, strict=True)
    ]


def _has_boxes(page: ScannedPage) -> bool:
    return any(line.box for line in page.lines.values())


def _endings(folder: Path) -> Iterator[Path]:
    """The last folder of a path, the last two, and so on: what a folder of scans may mirror."""
    parts = Path(os.path.abspath(folder)).parts[1:]
    return (Path(*parts[start:]) for start in range(len(parts)))


def _images_in(folder: Path) -> list[Path]:
    paths = [
        path
        for path in folder.glob("[!.]*")
        if path.suffix.lower() in SCAN_SUFFIXES and path.suffix.lower() != ".pdf"
    ]
    return sorted(paths, key=lambda path: natural_order(path.name))
