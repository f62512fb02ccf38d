"""Training: from a user's files to one model for both correctors."""

from __future__ import annotations

import logging
import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import TextIOBase
from pathlib import Path
from typing import Any

from ocrfix.corpus.tables import read_table
from ocrfix.corpus.wordlists import read_forbidden
from ocrfix.documents.memory import Texts, is_empty, is_frame, texts_in_memory
from ocrfix.documents.pairs import GivenPairs, pairs_in_memory, read_pairs
from ocrfix.errors import OutputError, UsageError
from ocrfix.io.files import StrPath, as_list, read_text
from ocrfix.model.file import Arrays, Model, read_model
from ocrfix.resources import CORPORA
from ocrfix.text.alignment import align
from ocrfix.training.data import TrainingData

BUILT_IN = "reynaerde"
Paths = StrPath | Iterable[StrPath]

logger = logging.getLogger("ocrfix")


def train(
    corpus: Texts = (),
    *,
    ocr: Texts = (),
    truth: Texts = (),
    pairs: GivenPairs = (),
    table: Paths = (),
    forbid: Paths = (),
    adapt: Texts = (),
    readings: Any = (),
    reviewed: Iterable[tuple[StrPath, StrPath]] = (),
    base: Model | StrPath | None = None,
    language: str | Sequence[str] | None = None,
    encoding: str | None = None,
    include: Sequence[str] = (),
    output: StrPath | None = None,
) -> Model:
    """Count a model from files, folders and text in memory, and save it as ``output`` if given.

    The arguments are the options of `ocrfix train`, with ``readings`` for ``--with``. Each takes
    one path or several. ``corpus``, ``adapt``, ``ocr`` and ``truth`` also take text: a string, a
    list or a pandas Series. ``pairs`` also takes ``(ocr, truth)`` strings, records with those keys
    or a DataFrame with those columns. Beside text, ``readings`` can be text in the same form.
    Notices are logged as warnings on the logger ``ocrfix``.
    """
    from ocrfix.training.inputs import Gatherer  # Loading a model does without the file readers.

    corpus, ocr, truth, adapt, readings = map(_reusable, (corpus, ocr, truth, adapt, readings))
    in_memory = pairs_in_memory(ocr, truth)
    ocr_files, truth_files = ([] if in_memory else as_list(side) for side in (ocr, truth))
    if len(ocr_files) != len(truth_files):
        raise UsageError("give one --truth for each --ocr")
    if output is not None and not Path(output).parent.is_dir():  # Say so before the long part.
        raise OutputError(f"cannot write {output}: there is no folder {Path(output).parent}")
    data = TrainingData(language=_checked(language))
    given = Gatherer(data, encoding, include, output)
    if isinstance(base, str | os.PathLike):
        base = _stored(given.guarded(base))
    for path in as_list(table):
        data.confusions |= read_table(given.guarded(path), encoding)
    for path in as_list(forbid):
        data.forbidden |= read_forbidden(given.guarded(path), encoding)
    all_pairs = [*filter(None, [in_memory]), *read_pairs(pairs, encoding)]
    if is_frame(corpus):
        all_pairs = read_pairs(corpus) + all_pairs
    else:
        given.add_corpus(corpus)
    adapt_texts, reviewed = texts_in_memory(adapt), list(reviewed)
    files = [*ocr_files, *(() if adapt_texts else as_list(adapt)), *(pair[0] for pair in reviewed)]
    if files or is_empty(readings):
        given.pair_readings(files, readings)
        given.add_documents(adapt)
    else:
        given.add_rows(adapt_texts or [ocr for own in all_pairs for ocr, _ in own.texts], readings)
    for sides in zip(ocr_files, truth_files, strict=True):
        given.add_files(*sides)
    for texts in all_pairs:
        given.add_pairs(texts)
    for document, report in reviewed:
        given.add_reviewed(document, report)
    if not (base or data.language or data.corpus or data.pairs or data.documents):
        raise UsageError(
            "nothing to train on; give a corpus, --ocr and --truth, --pairs or --adapt"
        )
    given.report_left_out()
    model = data.count(base)
    model.sources = [*given.sources, *(base.sources if base else ())]
    _name_unused_readings(data, model)
    if output is not None:
        model.save(output)
    return model


def _name_unused_readings(data: TrainingData, model: Model) -> None:
    for name in dict.fromkeys(reading.name for own in data.readings for reading in own):
        learned = model.context.readings
        if not learned or name not in learned.sizes:
            logger.warning(
                f"the reading {name} went unused: it is a copy of the text, or too far from it"
            )


def _reusable(given: Texts) -> Texts:
    """The same in a form that can be looked at twice."""
    if isinstance(given, TextIOBase):
        return [given.read() + "\n"]  # With a line end, it cannot be taken for a path.
    return list(given) if isinstance(given, Iterator) else given


def _checked(language: str | Sequence[str] | None) -> str | None:
    if not language:
        return None
    from ocrfix.model.languages import known_language

    known_language(language := language if isinstance(language, str) else "+".join(language))
    return language


def load_model(name: StrPath) -> Model:
    """Read a model file, or count the built-in ``reynaerde`` from the dissertation's texts.

    A model from another version of ocrfix is derived again from its material, on first use.
    """
    model = _stored(name)
    if _is_built_in(name) or not model.is_outdated:
        return model
    return Model(model.letters, partial(_rebuilt, model), model.name, model.sources)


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
