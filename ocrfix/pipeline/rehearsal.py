"""Compiling everything ahead, by doing each kind of work once on a small text."""

import logging
from collections.abc import Callable
from importlib.util import find_spec

from ocrfix.corpus.corruptor import corrupt
from ocrfix.errors import OutputError
from ocrfix.pipeline.correct import METHODS, Pipeline
from ocrfix.pipeline.suggest import suggest
from ocrfix.resources import CORPORA

_PAGE = """\
It was the beft of all the houfes in the town, and the firft that a ftranger fhould fee. Tbe
mafter of it, who had been for 1O years at fea, was an honeft man ; and his wife, a moft indus-
trious woman, kept the acc ounts. They fhall not be forgotten, faid he, by thofe who knew them.
"""


def _reynaerde(side: str) -> str:
    return (CORPORA / f"reynaerde-train.{side}.txt").read_text("utf-8")


def _correct() -> None:
    Pipeline(language="en" if find_spec("wordfreq") else None).correct(_PAGE * 3)
    Pipeline().correct(_reynaerde("ocr"))


def _correct_with_readings() -> None:
    _correct()
    truth = _reynaerde("truth")
    first, second = (corrupt(truth, "lookalikes", rate=0.02, seed=seed) for seed in (1, 2))
    Pipeline().correct(first, second)


def _train_and_correct() -> None:
    from ocrfix.training.trainer import train

    _correct()
    model = train(pairs=[(_reynaerde("ocr"), _reynaerde("truth"))])
    Pipeline(model, lexicon=["bouke"], protect=["Willem"]).correct(_reynaerde("ocr"))


def _correct_by_letters() -> None:
    for method in set(METHODS) - {"context"}:
        Pipeline("reynaerde", method=method).correct("Hi bewaeht, die sprhc comt")
        suggest("comt", "reynaerde", method=method)


def _use_the_hmm_library() -> None:
    from ocrfix import hmm
    from ocrfix.training.trainer import load_model

    _correct_by_letters()
    model, words = load_model("reynaerde").letters.hmm(1), [[2, 14, 12, 19]]
    for function in (hmm.viterbi, hmm.possible_states, hmm.zero_lower_probability):
        function(model, words)


WORKS: dict[str, Callable[[], None]] = {
    "correct": _correct,
    "readings": _correct_with_readings,
    "train": _train_and_correct,
    "letters": _correct_by_letters,
    "hmm": _use_the_hmm_library,
}


def compile_ahead(jobs: int | None = None) -> None:
    """Compile all of ocrfix into its cache, in ``jobs`` processes, so that no later run waits."""
    from ocrfix.jit.folders import has_cache
    from ocrfix.jit.helpers import compile_plan

    if not has_cache():
        raise OutputError("no folder can keep compiled code; set NUMBA_CACHE_DIR to a writable one")
    compile_plan(jobs)
    logger = logging.getLogger("ocrfix")
    was_disabled, logger.disabled = logger.disabled, True  # The notices are not of a user's text.
    try:
        for work in WORKS.values():
            work()
    finally:
        logger.disabled = was_disabled
