"""Training: from a user's files to one model for both correctors."""

from __future__ import annotations

import logging
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ocrfix.corpus.tables import Confusions, in_both_cases, read_table
from ocrfix.corpus.wordlists import read_forbidden
from ocrfix.documents.finding import expand, pair_by_name
from ocrfix.documents.loading import has_text, read_document, running_text
from ocrfix.edits import Line
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.io.files import StrPath, as_list, identity, name_of, read_text, refuse_overwriting
from ocrfix.io.json_lines import json_records
from ocrfix.model.file import Arrays, Model, read_model
from ocrfix.model.letters import LetterCounts
from ocrfix.progress import progress
from ocrfix.report.entries import entries_by_file
from ocrfix.report.file import fitted, read_report
from ocrfix.resources import CORPORA
from ocrfix.text.alignment import Coverage, Passage, align
from ocrfix.training.letters import count_emissions, count_texts

BUILT_IN = "reynaerde"
Paths = StrPath | Iterable[StrPath]
Pair = Sequence[str] | Mapping[str, str]

logger = logging.getLogger("ocrfix")


@dataclass
class TrainingData:
    """Everything that a model is counted from, as text."""

    pairs: list[Passage] = field(default_factory=list)
    corpus: list[str] = field(default_factory=list)
    documents: list[Sequence[Line]] = field(default_factory=list)
    reviewed: list[tuple[str, str]] = field(default_factory=list)
    confusions: Confusions = field(default_factory=dict)
    forbidden: set[str] = field(default_factory=set)
    language: str | None = None

    def count(self, base: Model | None = None) -> Model:
        """The model of this material, added to ``base``."""
        pairs = [(passage.ocr, passage.truth) for passage in self.pairs]
        letters = count_texts([*self.corpus, *(truth for _, truth in pairs + self.reviewed)])
        if self.confusions:
            counted = letters if letters.marginal or not base else base.letters
            letters += LetterCounts(emission=counted.expected_emissions(self.confusions))
        letters += count_emissions(pairs) + LetterCounts(forbidden=frozenset(self.forbidden))
        if base:
            letters += base.letters
        return Model(letters, partial(self._context, base))

    def _context(self, base: Model | None) -> Arrays:
        from ocrfix.training.context import train_context

        return train_context(
            pairs=self.pairs,
            corpus=self.corpus,
            documents=self.documents,
            confusions=in_both_cases(self.confusions) or None,
            language=self.language,
            base=base.material if base else None,
            reviewed=self.reviewed,
        ).to_arrays()


def train(
    corpus: Paths = (),
    *,
    ocr: Paths = (),
    truth: Paths = (),
    pairs: StrPath | Iterable[StrPath | Pair] = (),
    table: Paths = (),
    forbid: Paths = (),
    adapt: Paths = (),
    reviewed: Iterable[tuple[StrPath, StrPath]] = (),
    base: Model | StrPath | None = None,
    language: str | None = None,
    encoding: str | None = None,
    include: Sequence[str] = (),
    output: StrPath | None = None,
) -> Model:
    """Count a model from files and folders, and save it as ``output`` if that is given.

    The arguments are the options of `ocrfix train`; each takes one path or several, and
    ``pairs`` also ``(ocr, truth)`` strings or records with those keys. What was left out is
    logged as a warning on the logger ``ocrfix``.
    """
    ocr, truth, table, forbid = map(as_list, (ocr, truth, table, forbid))
    if len(ocr) != len(truth):
        raise UsageError("give one --truth for each --ocr")
    if output is not None and not Path(output).parent.is_dir():  # Say so before the long part.
        raise OutputError(f"cannot write {output}: there is no folder {Path(output).parent}")
    if language:
        from ocrfix.model.wordlists import known_language

        known_language(language)
    reader = _Reader(encoding, include, output, TrainingData(language=language))
    if isinstance(base, str | os.PathLike):
        base = _stored(reader.guarded(base))
    for path in table:
        reader.material.confusions |= read_table(reader.guarded(path), encoding)
    for path in forbid:
        reader.material.forbidden |= read_forbidden(reader.guarded(path), encoding)
    for path in as_list(corpus):
        reader.material.corpus += map(running_text, reader.documents(path))
    for path in as_list(adapt):
        reader.material.documents += reader.documents(path)
    for sides in zip(ocr, truth, strict=True):
        reader.add_texts(*sides)
    reader.add_pairs([pairs] if isinstance(pairs, str | os.PathLike) else list(pairs))
    for document, report in reviewed:
        reader.add_reviewed(document, report)
    material = reader.material
    if not (base or language or material.corpus or material.pairs or material.documents):
        raise UsageError(
            "nothing to train on; give a corpus, --ocr and --truth, --pairs or --adapt"
        )
    if reader.coverage.stretches:
        logger.warning(reader.coverage.notice())
    model = material.count(base)
    if output is not None:
        model.save(output)
    return model


def load_model(name: StrPath) -> Model:
    """Read a model file, or count the built-in ``reynaerde`` from the dissertation's texts.

    A model from another version of ocrfix is derived again from its material, on first use.
    """
    model = _stored(name)
    if _is_built_in(name) or not model.is_outdated:
        return model
    return Model(model.letters, partial(_rebuilt, model), model.name)


def _is_built_in(name: StrPath) -> bool:
    return name == BUILT_IN and not Path(name).is_file()


def _stored(name: StrPath) -> Model:
    return built_in_model() if _is_built_in(name) else read_model(name)


def _rebuilt(model: Model) -> Arrays:
    from ocrfix.training.context import train_context

    material = model.material
    logger.warning(
        f"{model.name} is from another version of ocrfix, and is rebuilt from its texts on every "
        f"run; to save the result: ocrfix train --base {shlex.quote(model.name)} -o NEW_MODEL"
    )
    with model.naming_errors():
        return train_context(base=material).to_arrays()


def built_in_model() -> Model:
    texts = [read_text(CORPORA / f"reynaerde-train.{side}.txt") for side in ("ocr", "truth")]
    return TrainingData(pairs=align(*texts).passages).count()


def _sides(pair: Pair) -> tuple[str, str]:
    match pair:
        case (str(ocr), str(truth)) | {"ocr": str(ocr), "truth": str(truth)}:
            return ocr, truth
    raise InputError(f"a pair must be two strings, the OCR and its truth, not {pair!r:.80}")


@dataclass
class _Reader:
    """Gathers material from files, none of which may be the file to write."""

    encoding: str | None
    include: Sequence[str]
    output: StrPath | None
    material: TrainingData
    coverage: Coverage = field(default_factory=Coverage)

    def guarded(self, path: StrPath) -> StrPath:
        refuse_overwriting([self.output], [path])
        return path

    def lines(self, path: StrPath) -> Sequence[Line]:
        return read_document(self.guarded(path), self.encoding).lines

    def documents(self, path: StrPath) -> list[Sequence[Line]]:
        files = expand([path], self.include, self.encoding)
        documents = list(filter(has_text, map(self.lines, progress(files, "reading"))))
        if not documents:
            raise InputError(f"{name_of(path)} is empty: it holds no text")
        return documents

    def add_texts(self, ocr: StrPath, truth: StrPath) -> None:
        if identity(ocr) and identity(ocr) == identity(truth) and not Path(ocr).is_dir():
            raise UsageError(
                f"{name_of(ocr)} is both the OCR and the truth, so it shows no errors; "
                "give clean text as a corpus, and uncorrected OCR with --adapt"
            )
        files, notices = pair_by_name(ocr, truth, self.include, self.encoding)
        texts = [(running_text(self.lines(a)), running_text(self.lines(b))) for a, b in files]
        self._add_aligned(texts, name_of(ocr), name_of(truth))
        for notice in notices:
            logger.warning(notice)

    def add_pairs(self, pairs: Sequence[StrPath | Pair]) -> None:
        for path in pairs:
            if isinstance(path, str | os.PathLike):
                self._add_records(path)
        if texts := [_sides(pair) for pair in pairs if not isinstance(pair, str | os.PathLike)]:
            self._add_aligned(texts, "the OCR of the pairs", "its truth")

    def _add_records(self, path: StrPath) -> None:
        name = name_of(path)
        records = json_records(read_text(self.guarded(path), self.encoding), name, ("ocr", "truth"))
        texts = [(record["ocr"], record["truth"]) for _, record in records]
        if not texts:
            raise InputError(f'{name} is empty; expected lines of {{"ocr": ..., "truth": ...}}')
        self._add_aligned(texts, f"the OCR in {name}", "its truth")

    def _add_aligned(self, texts: Sequence[tuple[str, str]], *names: str) -> None:
        coverage = Coverage()
        for sides in progress(texts, "aligning"):
            alignment = align(*sides)
            self.material.pairs += alignment.passages
            coverage.add(alignment.coverage)
        coverage.require_match(*names)
        self.coverage.add(coverage)

    def add_reviewed(self, document: StrPath, report: StrPath) -> None:
        from ocrfix.training.reviewed import reviewed_pairs

        edits = read_report(self.guarded(report))
        if not any(edit.reviewed for edit in edits):
            raise InputError(f"{name_of(report)} holds no decisions; save it from the review page")
        with entries_by_file(edits, document) as entries:
            for path, own in entries.items():
                lines = self.lines(path)
                self.material.reviewed += reviewed_pairs(lines, fitted(own, lines, name_of(path)))
                self.material.documents.append(lines)
