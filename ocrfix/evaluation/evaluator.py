"""Measuring a corrector on OCR whose truth is known."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ocrfix.documents.finding import pair_by_name
from ocrfix.documents.loading import read_document, read_sections, running_text
from ocrfix.evaluation.errors import ErrorCounts, Outcome, outcomes
from ocrfix.evaluation.sets import LABELS, as_text, cell, letter_answers, set_measures
from ocrfix.io.files import StrPath, name_of
from ocrfix.model.file import Model
from ocrfix.pipeline.correct import NO_TEXT, Pipeline, as_pipeline
from ocrfix.progress import progress
from ocrfix.text.alignment import Coverage, Passage, align, word_pairs
from ocrfix.training.letters import normalised_pairs

_N_CONFUSIONS = 10


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`. ``str()`` gives the tables that the command prints.

    Attributes
    ----------
    errors
        Error rates, as fractions, and counts of words.
    sets
        The dissertation's measures as rows; columns ``total``, ``ocr_right`` and ``ocr_wrong``.
    confusions
        The commonest, with the columns ``truth``, ``ocr``, ``before`` and ``after``.
    """

    errors: dict[str, float]
    sets: pd.DataFrame
    confusions: pd.DataFrame
    notices: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        sets = json.loads(self.sets.to_json(orient="index"))  # NaN becomes null.
        return self.errors | {"sets": sets, "confusions": self.confusions.to_dict("records")}

    def __str__(self) -> str:
        n = self.errors
        rates = [
            ["", "before", "after"],
            ["character error rate", f"{n['cer_before']:.2%}", f"{n['cer_after']:.2%}"],
            ["word error rate", f"{n['wer_before']:.2%}", f"{n['wer_after']:.2%}"],
            [f"words right, of {n['words']:,}", f"{n['right_before']:,}", f"{n['right_after']:,}"],
        ]
        words = (
            f"Words fixed: {n['fixed']:,}; broken: {n['broken']:,}; doubtful: {n['doubtful']:,}, "
            f"which hold {n['caught']:,} of the {n['still_wrong']:,} still wrong."
        )
        sets = [["", "total", "OCR right", "OCR wrong"]]
        for name, row in self.sets.iterrows():
            sets.append([LABELS[str(name)], *(cell(str(name), value) for value in row)])
        confusions = [["truth", "read as", "before", "after"]]
        for truth, ocr, before, after in self.confusions.itertuples(index=False):
            confusions.append([repr(truth), repr(ocr), f"{before:,}", f"{after:,}"])
        parts = [as_text(rates), words, as_text(sets)]
        return "\n\n".join([*parts, as_text(confusions, 2)] if confusions[1:] else parts)


def evaluate(
    ocr: StrPath,
    truth: StrPath,
    pipeline: Pipeline | Model | StrPath | None = None,
    *,
    encoding: str | None = None,
    include: Sequence[str] = (),
) -> Evaluation:
    """Correct the OCR and compare it with the truth: two files of any format, or two folders.

    Stretches that do not align are left out of every figure, and counted.
    """
    pipeline = as_pipeline(pipeline)
    files, notices = pair_by_name(ocr, truth, include, encoding)
    aligned, coverage = [], Coverage()
    for ocr_file, truth_file in progress(files, "aligning"):
        sections = list(read_sections(ocr_file, encoding))
        lines = [line for section in sections for line in section.lines]
        true_text = running_text(read_document(truth_file, encoding).lines)
        alignment = align(running_text(lines), true_text)
        coverage.add(alignment.coverage)
        aligned.append((sections, lines, alignment.passages))
    coverage.require_match(name_of(ocr), name_of(truth))
    if coverage.stretches:
        notices.append(coverage.notice())
    if pipeline.learns_alone and len(files) > 1:
        pipeline = pipeline.adapted(lines for _, lines, _ in aligned)
    judged: list[tuple[Passage, list[Outcome]]] = []
    for sections, lines, passages in progress(aligned, "correcting"):
        corrections = list(pipeline.correct_sections(sections))
        notices += [notice for part in corrections for notice in part.notices if notice != NO_TEXT]
        words = outcomes(lines, [edit for part in corrections for edit in part.edits])
        judged += [(p, words[p.first_word : p.first_word + len(p.ocr.split())]) for p in passages]
    counts = ErrorCounts()
    for passage, words in judged:
        counts.add(passage.ocr.split(), words, passage.truth.split())
    return Evaluation(
        _figures(counts, coverage),
        set_measures(_answers(judged, pipeline)),
        _commonest_confusions(counts),
        tuple(dict.fromkeys(notices)),
    )


def _figures(counts: ErrorCounts, coverage: Coverage) -> dict[str, float]:
    whole_numbers = {name: n for name, n in vars(counts).items() if isinstance(n, int)}
    return {
        "cer_before": counts.character_errors_before / counts.characters,
        "cer_after": counts.character_errors_after / counts.characters,
        "wer_before": counts.word_errors_before / counts.words,
        "wer_after": counts.word_errors_after / counts.words,
        **whole_numbers,
        "words_left_out": coverage.truth_left_out,
    }


def _commonest_confusions(counts: ErrorCounts) -> pd.DataFrame:
    rows = [
        (*pair, before, counts.confusions_after[pair])
        for pair, before in counts.confusions_before.most_common(_N_CONFUSIONS)
    ]
    return pd.DataFrame(rows, columns=["truth", "ocr", "before", "after"])


def _answers(judged: list[tuple[Passage, list[Outcome]]], pipeline: Pipeline) -> pd.DataFrame:
    """The set that the method gives for each word that stands one to one with its truth."""
    if pipeline.model and pipeline.method != "context":
        pairs = [pair for p, _ in judged for pair in normalised_pairs(p.ocr, p.truth)]
        keep = pipeline.lexicon + pipeline.protect
        return letter_answers(pairs, pipeline.model.letters, pipeline.method, pipeline.s, keep)
    rows: list[tuple[str, str, Sequence[str]]] = []
    for passage, words in judged:
        ocr, truth = passage.ocr.split(), passage.truth.split()
        for i, j in word_pairs(ocr, truth):
            if not words[i].doubtful:
                rows.append((ocr[i], truth[j], [words[i].text]))
            else:  # A doubtful word without a rival fits no reading, and is not determinate.
                rows.append((ocr[i], truth[j], words[i].candidates[1:] and words[i].candidates))
    return pd.DataFrame(rows, columns=["ocr", "truth", "solutions"])
