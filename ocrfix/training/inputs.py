"""Gather what `train` is given, from files or from memory, as text."""

import heapq
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ocrfix.documents.finding import expand, is_collection, pair_by_name, report_root
from ocrfix.documents.loading import has_text, read_document, running_text
from ocrfix.documents.memory import (
    Texts,
    each_reading,
    is_path,
    refuse_short_text,
    texts_in_memory,
    whole_readings,
)
from ocrfix.documents.order import ordered_lines
from ocrfix.documents.pairs import Pairs
from ocrfix.documents.readings import (
    ReadingFile,
    ReadingPaths,
    named_readings,
    no_pages_in_common,
    pair_readings,
)
from ocrfix.edits import Line, Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, as_list, identity, name_of, refuse_overwriting
from ocrfix.progress import progress
from ocrfix.report.entries import entries_by_file
from ocrfix.report.file import fitted, read_report
from ocrfix.text.alignment import Coverage, Passage, align
from ocrfix.training.checks import Stretch, look_swapped, stretches
from ocrfix.training.data import TrainingData
from ocrfix.training.reviewed import reviewed_pairs

_MOST_LISTED = 10

logger = logging.getLogger("ocrfix")


@dataclass(frozen=True)
class _Page:
    """OCR with its truth before they are aligned, and what messages call each of them."""

    ocr: str
    truth: str
    names: tuple[str, str]
    confidences: Sequence[float] = ()


@dataclass
class Gatherer:
    """Adds to ``data``, and lists the ``sources`` that it reads. None may be ``output``."""

    data: TrainingData
    encoding: str | None
    include: Sequence[str]
    output: StrPath | None
    sources: list[StrPath] = field(default_factory=list)
    _paired: dict[Path, list[ReadingFile]] = field(default_factory=dict)
    _coverage: Coverage = field(default_factory=Coverage)
    _longest: list[Stretch] = field(default_factory=list)

    def guarded(self, path: StrPath) -> StrPath:
        refuse_overwriting([self.output], [path])
        self.sources.append(path)
        return path

    def pair_readings(self, documents: Sequence[StrPath], readings: ReadingPaths) -> None:
        """Find the other readings of the documents that are about to be added."""
        if not all(map(is_path, each_reading(readings, has_rows=False).values())):
            raise UsageError("beside documents that are files, give other readings as paths too")
        if not (named := named_readings(readings)):
            return
        documents = list({identity(path) or path: path for path in documents}.values())
        if len(documents) > 1 and not all(map(is_collection, named.values())):
            raise UsageError(
                "with several documents, --with must be a folder that holds each page "
                "under the same name"
            )
        self.sources += named.values()
        for document in documents:
            self._paired |= pair_readings(
                document, named, self.include, self.encoding, may_lack=len(documents) > 1
            )
        used = {file.name for files in self._paired.values() for file in files}
        for name in named.keys() - used:
            raise no_pages_in_common(documents[0], named[name])

    def add_corpus(self, given: Texts) -> None:
        self.data.corpus += (running_text(lines) for lines, _ in self._documents(given))

    def add_documents(self, given: Texts) -> None:
        for lines, path in self._documents(given):
            self.data.add_document(lines, self._readings(path) if path else [])

    def add_rows(self, texts: Sequence[str], readings: Any) -> None:
        """OCR that is no file of its own, as one document with its other readings."""
        if not texts:
            raise UsageError("--with needs OCR, given as --adapt, --ocr, --pairs or --reviewed")
        others, files = whole_readings(readings, len(texts) > 1, self.encoding)
        for file in files:
            self.guarded(file)
        self.data.add_document(list(map(Line, "\n".join(texts).splitlines())), others)

    def add_files(self, ocr: StrPath, truth: StrPath) -> None:
        if identity(ocr) and identity(ocr) == identity(truth) and not Path(ocr).is_dir():
            raise UsageError(
                f"{name_of(ocr)} is both the OCR and the truth, so it shows no errors; "
                "give clean text as a corpus, and uncorrected OCR with --adapt"
            )
        self.sources += ocr, truth
        files, notices = pair_by_name(ocr, truth, self.include, self.encoding)
        self._add_aligned([self._page(*pair) for pair in files], name_of(ocr), name_of(truth))
        for notice in notices:
            logger.warning(notice)

    def add_pairs(self, pairs: Pairs) -> None:
        where = f" of {name_of(self.guarded(pairs.path))}" if pairs.path else ""
        pages = [
            _Page(*texts, (f"the OCR of pair {k:,}{where}", f"the truth of pair {k:,}{where}"))
            for k, texts in enumerate(pairs.texts, 1)
        ]
        self._add_aligned(pages, *pairs.names)

    def add_reviewed(self, document: StrPath, report: StrPath) -> None:
        edits = read_report(self.guarded(report))
        if not any(edit.reviewed for edit in edits):
            raise InputError(f"{name_of(report)} holds no decisions; save it from the review page")
        self.sources.append(document)
        with entries_by_file(edits, report_root(document)) as entries:
            for path, own in entries.items():
                read = read_document(self.guarded(path), self.encoding)
                own = fitted(own, read.lines, name_of(path))
                self.data.reviewed += reviewed_pairs(read.lines, own)
                self.data.add_document(ordered_lines(read), self._readings(path))

    def report_left_out(self) -> None:
        if not self._coverage.stretches:
            return
        lines = [f"  {s.n_words:,} word{'s' * (s.n_words != 1)}: {s.place}" for s in self._longest]
        heading = "; the longest are" if len(lines) == _MOST_LISTED else ""
        logger.warning("\n".join([self._coverage.notice() + heading, *lines]))

    def _lines(self, path: StrPath) -> Sequence[Line]:
        return ordered_lines(read_document(self.guarded(path), self.encoding))

    def _readings(self, path: StrPath) -> list[Reading]:
        """A file's other readings, once: it may be given under several options."""
        files = self._paired.pop(Path(path), [])
        for file in files:
            self.guarded(file.path)
        return [file.load() for file in files]

    def _documents(self, given: Texts) -> Iterator[tuple[Sequence[Line], StrPath | None]]:
        """Each document that has text, with its path if it is a file."""
        if (texts := texts_in_memory(given)) is not None:
            if not any(map(str.strip, texts)):
                raise InputError("the text that was given is empty")
            yield from ((list(map(Line, t.splitlines())), None) for t in texts if t.strip())
            return
        refuse_short_text(as_list(given))
        for path in as_list(given):
            self.sources.append(path)
            files = progress(expand([path], self.include, self.encoding), "reading")
            if not (found := [(text, f) for f in files if has_text(text := self._lines(f))]):
                raise InputError(f"{name_of(path)} is empty: it holds no text")
            yield from found

    def _page(self, ocr: StrPath, truth: StrPath) -> _Page:
        lines, confidences = self._lines(ocr), list[float]()
        for line in lines if any(line.confidences for line in lines) else ():
            confidences += line.confidences or [math.nan] * len(line.text.split())
        if readings := self._readings(ocr):  # They are learned from as documents, without truth.
            self.data.add_document(lines, readings)
        texts = running_text(lines), running_text(self._lines(truth))
        return _Page(*texts, (name_of(ocr), name_of(truth)), confidences)

    def _add_aligned(self, pages: Sequence[_Page], ocr_name: str, truth_name: str) -> None:
        coverage, passages = Coverage(), list[Passage]()
        for page in progress(pages, "aligning"):
            alignment = align(page.ocr, page.truth)
            passages += (_with_confidences(p, page.confidences) for p in alignment.passages)
            coverage.add(alignment.coverage)
            for side in zip((page.ocr, page.truth), alignment.left_out, page.names, strict=True):
                if found := list(stretches(*side)):
                    both = self._longest + found
                    self._longest = heapq.nlargest(_MOST_LISTED, both, key=lambda s: s.n_words)
        coverage.require_match(ocr_name, truth_name)
        if look_swapped(passages):
            logger.warning(
                f"{ocr_name} and {truth_name} look swapped: where they differ, the OCR mostly has "
                "the known word; a model of swapped texts is worse than none"
            )
        self._coverage.add(coverage)
        self.data.pairs += passages


def _with_confidences(passage: Passage, confidences: Sequence[float]) -> Passage:
    own = confidences[passage.first_word : passage.first_word + len(passage.ocr.split())]
    return replace(passage, confidences=tuple(own))
