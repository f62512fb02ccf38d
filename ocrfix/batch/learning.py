"""One model for a collection that has none, learned from a sample and kept for a resumed run."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ocrfix import __version__
from ocrfix.batch.journal import Journal
from ocrfix.documents.finding import natural_order
from ocrfix.documents.loading import count_words, read_sections
from ocrfix.edits import Line
from ocrfix.errors import InputError
from ocrfix.io.files import write_bytes
from ocrfix.limits import MEGABYTE
from ocrfix.pipeline.correct import SAMPLE_WORDS, Pipeline

_SAMPLE_FILES = 10_000
_LEAST_SHARE = 20
"""A long document gives at most this part of the sample, if there are enough others."""

_LARGEST_SAMPLED = 50 * MEGABYTE
"""Markup is parsed whole, and here in the one process that must not die."""

logger = logging.getLogger("ocrfix")


def learned_pipeline(
    pipeline: Pipeline, journal: Journal, root: Path, state: Path, encoding: str | None
) -> Pipeline:
    """The pipeline with the collection's model.

    Learning again would redo every output, so the model outlasts changes to some of the files.
    It is replaced for another root or language, or once the collection has doubled in size.
    """
    model, origin = state / "learned.model", state / "learned.json"
    key, size = [str(root), pipeline.language, encoding, __version__], journal.extent()[1]
    with suppress(InputError, OSError, ValueError, TypeError):  # Absent or damaged: learn anew.
        old_key, old_size = json.loads(origin.read_bytes())
        if old_key == key and size <= 2 * old_size:
            return Pipeline(model, **pipeline.options())
    logger.info("learning from a sample of the collection")
    pipeline = pipeline.adapted(_sample(journal, root, encoding))
    if pipeline.model:
        origin.unlink(missing_ok=True)
        pipeline.model.save(model)
        write_bytes(origin, json.dumps([key, size]).encode())
    return pipeline


def _sample(journal: Journal, root: Path, encoding: str | None) -> Iterator[Sequence[Line]]:
    """Documents drawn by lot until there are enough words, in reading order."""
    drawn = journal.drawn(_SAMPLE_FILES)
    share = SAMPLE_WORDS // min(len(drawn), _LEAST_SHARE)
    sample, n_words = {}, 0
    for name, size in drawn:
        if n_words >= SAMPLE_WORDS:
            break
        if size <= _LARGEST_SAMPLED or name.lower().endswith(".txt"):
            with suppress(InputError):  # It will be listed when its turn comes.
                sample[name] = _opening(next(read_sections(root / name, encoding)).lines, share)
                n_words += count_words(sample[name])
    return (sample[name] for name in sorted(sample, key=natural_order))


def _opening(lines: Sequence[Line], n_words: int) -> Sequence[Line]:
    for i, line in enumerate(lines):
        n_words -= len(line.text.split())
        if n_words <= 0:
            return lines[: i + 1]
    return lines
