"""What an evaluation is given, from files or memory: documents, each with its truth."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ocrfix.documents import Document, text_sections
from ocrfix.documents.finding import expand, pair_by_name
from ocrfix.documents.loading import read_sections, running_text
from ocrfix.documents.memory import Texts, is_frame, texts_in_memory, whole_readings
from ocrfix.documents.order import ordered_lines
from ocrfix.documents.pairs import GivenPairs, Pairs, pairs_in_memory, read_pairs
from ocrfix.documents.readings import ReadingFile, pair_readings
from ocrfix.edits import Line, Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, name_of


@dataclass(frozen=True)
class Part:
    """Lines of OCR with their truth: a file, or one pair. ``delivered`` is their output.

    The ``lines`` are in reading order, and ``numbers`` are those that a report gives them.
    """

    name: str
    lines: Sequence[Line]
    numbers: Sequence[int]
    truth: str
    delivered: str | None = None


@dataclass(frozen=True)
class Case:
    """What is corrected at once. The lines of its ``sections`` are those of its ``parts``."""

    sections: list[Document]
    parts: list[Part]
    readings: list[Reading]


@dataclass
class Cases:
    """The cases of one pair of inputs, which messages call by ``names``.

    Where the OCR is a collection, ``collection`` holds all of its files with their other readings,
    also the files without truth.
    """

    names: tuple[str, str]
    cases: list[Case] = field(default_factory=list)
    collection: dict[StrPath, list[ReadingFile]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reader:
    """Reads the cases. The fields are those arguments of `evaluate` that all of them share."""

    corrected: Texts | None
    readings: Any
    encoding: str | None
    include: Sequence[str]

    def read(self, ocr: Any, truth: Any, pairs: GivenPairs | None) -> Cases:
        if is_frame(ocr) and truth is not None:
            raise UsageError("a DataFrame holds its own truth; give a pipeline as pipeline=")
        if is_frame(ocr) and pairs is None:
            ocr, pairs = None, ocr
        if pairs is not None and ocr is None and truth is None:
            return self._from_pairs(_joined(read_pairs(pairs, self.encoding)))
        if pairs is not None or ocr is None or truth is None:
            raise UsageError("give --ocr and --truth, or else --pairs")
        if isinstance(ocr, list | tuple) and isinstance(truth, list | tuple):
            if ocr and all(map(_is_file, [*ocr, *truth])):
                raise UsageError("these lists name files; give two folders, or texts as two Series")
            ocr, truth = map(_column, (ocr, truth))
        if texts := pairs_in_memory(ocr, truth):
            return self._from_pairs(texts)
        return self._from_files(_one_path(ocr), _one_path(truth))

    def lines(self, path: StrPath) -> list[Line]:
        return _lines(list(read_sections(path, self.encoding)))

    def _text(self, path: StrPath) -> str:
        return running_text(self.lines(path))

    def _from_files(self, ocr: StrPath, truth: StrPath) -> Cases:
        files, notices = pair_by_name(ocr, truth, self.include, self.encoding)
        found = Cases((name_of(ocr), name_of(truth)), notices=notices)
        others = pair_readings(ocr, self.readings, self.include, self.encoding)
        outputs = self._outputs(ocr)
        for file, true_file in files:
            if outputs is not None and file not in outputs:
                raise InputError(f"{self.corrected} holds no corrected file for {file}")
            sections = list(read_sections(file, self.encoding))
            delivered = None if outputs is None else self._text(outputs[file])
            lines, numbers = _lines(sections), _numbers(sections)
            part = Part(name_of(file), lines, numbers, self._text(true_file), delivered)
            readings = [other.load() for other in others.get(Path(file), [])]
            found.cases.append(Case(sections, [part], readings))
        if len(every := expand([ocr], self.include, self.encoding)) > 1:
            truths = {true_file for _, true_file in files}
            found.collection = {f: others.get(Path(f), []) for f in every if f not in truths}
        return found

    def _outputs(self, ocr: StrPath) -> dict[StrPath, StrPath] | None:
        if self.corrected is None:
            return None
        corrected = _one_path(self.corrected)
        return dict(pair_by_name(ocr, corrected, self.include, self.encoding)[0])

    def _from_pairs(self, pairs: Pairs) -> Cases:
        """The pairs are corrected as one document, so that each profits from the others."""
        texts = [_text_lines(ocr) for ocr, _ in pairs.texts]
        names = [f"pair {number}" for number in range(1, len(texts) + 1)]
        truths = [running_text(_text_lines(truth)) for _, truth in pairs.texts]
        numbers = [range(1, len(lines) + 1) for lines in texts]
        parts = list(map(Part, names, texts, numbers, truths, self._delivered(texts)))
        whole = "".join(f"{line.text}\n" for lines in texts for line in lines)
        readings, _ = whole_readings(self.readings, len(texts) > 1, self.encoding)
        return Cases(pairs.names, [Case(_sections(whole), parts, readings)])

    def _delivered(self, texts: Sequence[Sequence[Line]]) -> Sequence[str | None]:
        """The output of each pair: given one for each, or as a file with the same lines."""
        if self.corrected is None:
            return [None] * len(texts)
        outputs = texts_in_memory(_column(self.corrected))
        if outputs is None:
            lines, n_lines = self.lines(_one_path(self.corrected)), sum(map(len, texts))
            if len(lines) != n_lines:
                raise InputError(
                    f"{self.corrected} has {len(lines):,} lines and the OCR of the pairs "
                    f"{n_lines:,}; give the output line for line"
                )
            rest = iter(lines)
            return [running_text([next(rest) for _ in own]) for own in texts]
        if len(outputs) != len(texts):
            raise InputError(
                f"the OCR has {len(texts):,} texts and the output {len(outputs):,}; "
                "give one for each"
            )
        return [running_text(_text_lines(text)) for text in outputs]


def _joined(inputs: Sequence[Pairs]) -> Pairs:
    if len(inputs) == 1:
        return inputs[0]
    texts = [pair for pairs in inputs for pair in pairs.texts]
    return Pairs(texts, ("the OCR of the pairs", "its truth"))


def _column(given: Any) -> Any:
    """A list holds texts here, however short they are: an evaluation takes no list of paths."""
    if isinstance(given, list | tuple):
        import pandas as pd

        return pd.Series(given, dtype=object)
    return given


def _is_file(given: object) -> bool:
    return isinstance(given, str | os.PathLike) and os.path.isfile(given)  # noqa: PTH113 (never raises)


def _one_path(given: Any) -> StrPath:
    if not isinstance(given, str) and not hasattr(given, "__fspath__"):
        raise UsageError("give the OCR, its truth and its output all as one path, or all as text")
    path: StrPath = given
    return path


def _sections(text: str) -> list[Document]:
    return list(text_sections(io.BytesIO(text.encode(errors="replace")), "the text"))


def _lines(sections: Sequence[Document]) -> list[Line]:
    return [line for section in sections for line in ordered_lines(section)]


def _numbers(sections: Sequence[Document]) -> list[int]:
    numbers: list[int] = []
    for section in sections:
        first = len(numbers) + 1
        numbers += (first + index for index in section.order)
    return numbers


def _text_lines(text: str) -> list[Line]:
    return _lines(_sections(text))
