"""Another reading from the scans, by the ``tesseract`` command."""

from __future__ import annotations

import io
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise
from typing import TYPE_CHECKING

from ocrfix.cores import available_cores
from ocrfix.documents import Document
from ocrfix.documents.scans import ScanFinder, ScannedPage
from ocrfix.edits import REREAD, Line
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath
from ocrfix.rereading.base import Outcome, Piece, key_of, lines_as_read
from ocrfix.rereading.doubts import Doubts

if TYPE_CHECKING:
    from PIL.Image import Image

_RECIPE_VERSION = 2
_BATCH_LINES = 120
"""Tesseract takes as long to start as to read five lines, so it is given several pages."""
_WHOLE_PAGE, _ONE_LINE = "3", "7"
"""Tesseract's page segmentation modes."""
_SECONDS_A_LINE, _LEAST_SECONDS = 5, 900


@dataclass(frozen=True, slots=True)
class _Task:
    """A page, and the numbers of the lines to read, or ``None`` for all that Tesseract finds."""

    page: ScannedPage
    lines: list[int] | None


class Tesseract:
    """Reads the doubtful lines where a file says where they are, and otherwise whole pages."""

    unit = "page"

    def __init__(self, language: str, images: StrPath | None, jobs: int | None) -> None:
        if not find_spec("PIL"):
            raise InputError("--reread needs Pillow: pip install 'ocrfix[scans]'")
        self._language, self._finder = language, ScanFinder(images)
        _check_language(language)
        self._doubts = Doubts(language)
        self.name, self.workers = REREAD + language, jobs or available_cores()
        version = _tesseract("--version").partition("\n")[0]
        self.recipe = key_of(_RECIPE_VERSION, version, language, os.environ.get("TESSDATA_PREFIX"))

    def pages(self, path: StrPath, sections: Sequence[Document]) -> list[list[Piece] | str]:
        lines = lines_as_read(sections)
        pages = self._finder.pages(path, sections)
        return [self._pieces(page, lines) if page.scan else page.missing for page in pages]

    def _pieces(self, page: ScannedPage, lines: dict[int, tuple[int, Line]]) -> list[Piece]:
        assert page.scan is not None
        numbers = [
            n for n in sorted(page.lines, key=lambda n: lines[n][0]) if lines[n][1].text.strip()
        ]
        chosen = None
        if _has_usable_boxes(page, numbers):
            stated = {sure for n in numbers for sure in lines[n][1].confidences}
            # The same confidence in every word says nothing.
            chosen = [n for n in numbers if len(stated) < 2 or lines[n][1] in self._doubts]
        if not numbers or chosen == []:
            return []
        status, boxes = page.scan.path.stat(), [page.lines[n].box for n in chosen or ()]
        scan = page.scan.path.name, page.scan.frame, status.st_size, status.st_mtime_ns
        n_words = sum(len(lines[n][1].text.split()) for n in chosen or numbers)
        size = max(len(chosen or numbers), n_words / 10, _BATCH_LINES / 8) / _BATCH_LINES
        return [Piece(key_of(scan, page.page.width, boxes), _Task(page, chosen), size)]

    def read(self, pieces: Sequence[Piece]) -> list[Outcome]:
        try:
            return list(map(Outcome, self._read([piece.source for piece in pieces])))
        except InputError as error:
            if len(pieces) == 1:
                return [Outcome(None, str(error))]
        return [outcome for piece in pieces for outcome in self.read([piece])]

    def _read(self, tasks: list[_Task]) -> list[str]:
        from ocrfix.rereading.cleaning import clean_line, clean_page

        images: dict[str, list[tuple[int, Image]]] = {}
        for k, task in enumerate(tasks):
            scan = task.page.open()
            if task.lines is None:
                images.setdefault(_WHOLE_PAGE, []).append((k, clean_page(scan)))
            for number in task.lines or ():
                if strip := clean_line(scan, task.page.lines[number]):
                    images.setdefault(_ONE_LINE, []).append((k, strip))
        seconds = _LEAST_SECONDS + _SECONDS_A_LINE * sum(len(task.page.lines) for task in tasks)
        lines: list[list[str]] = [[] for _ in tasks]
        for mode, owned in images.items():
            texts = self._recognise([image for _, image in owned], mode, seconds)
            for (k, _), text in zip(owned, texts, strict=True):
                lines[k] += filter(str.strip, text.splitlines())
        return list(map("\n".join, lines))

    def _recognise(self, images: list[Image], mode: str, seconds: float) -> list[str]:
        """The text of each image. They go through a pipe, so that no copy is left on disk."""
        frames = io.BytesIO()
        images[0].save(frames, "TIFF", save_all=True, append_images=images[1:], compression="raw")
        inverting = f"tessedit_do_invert={int(mode == _WHOLE_PAGE)}"  # Lines are dark on light.
        options = "-l", self._language, "--psm", mode, "-c", inverting
        texts = _tesseract("-", "-", *options, data=frames.getvalue(), seconds=seconds).split("\f")
        if len(texts) < len(images):
            raise InputError("Tesseract stopped before the end of the page")
        return texts[: len(images)]


def _has_usable_boxes(page: ScannedPage, numbers: list[int]) -> bool:
    """Whether the lines have boxes, and these hold one line each that runs across the page."""
    boxes = [page.lines[number].box for number in numbers]
    flat = [box for box in boxes if box and box[2] - box[0] > 2 * (box[3] - box[1]) > 0]
    if not all(boxes) or 2 * len(flat) < len(boxes):
        return False
    if any(page.lines[number].words for number in numbers):
        return True
    # Without the words' boxes, the slope of a line is unknown, and its box may hold the next.
    n_overlaps = sum(a[1] < (b[1] + b[3]) / 2 < a[3] for a, b in pairwise(flat))
    return 4 * n_overlaps <= len(flat)


def _check_language(language: str) -> None:
    installed = [name.strip() for name in _tesseract("--list-langs").splitlines()[1:]]
    for name in language.split("+"):
        if name not in installed:
            known = ", ".join(other for other in installed if other != "osd") or "none"
            remedy = (
                f"install tesseract-ocr-{name.lower().replace('_', '-').replace('/', '-')}, or put "
                "its .traineddata file in the folder that `tesseract --list-langs` names"
                if len(name) > 2
                else "its names have three letters, such as eng, deu or fra"
            )
            raise InputError(f"Tesseract has no data for {name!r} (it has {known}); {remedy}")


def _tesseract(*arguments: str, data: bytes = b"", seconds: float = _LEAST_SECONDS) -> str:
    """Run the command with one thread: its own threads mostly wait for each other."""
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=data,
            capture_output=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            timeout=seconds,
        )
    except OSError:
        raise InputError(
            "--reread needs the tesseract command: apt install tesseract-ocr, "
            "brew install tesseract, or conda install -c conda-forge tesseract"
        ) from None
    except subprocess.TimeoutExpired:
        raise InputError(f"Tesseract did not finish in {seconds:,.0f} seconds") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"Tesseract failed with status {done.returncode}: {said}")
    return done.stdout.decode(errors="replace")
