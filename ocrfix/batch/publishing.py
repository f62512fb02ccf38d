"""Handing a pipeline to the workers, through files in the output folder that last for one run."""

import hashlib
import json
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ocrfix import __version__
from ocrfix.errors import OcrfixError
from ocrfix.io.files import StrPath, Write, open_output, write_bytes
from ocrfix.pipeline.correct import Pipeline


def fingerprint(pipeline: Pipeline, *more: object) -> str:
    """A digest of the version, the model, the options and whatever else an output depends on."""
    digest = hashlib.sha256(ascii([__version__, pipeline.options(), *more]).encode())
    _write_model(pipeline, digest.update)
    return digest.hexdigest()


def publish(pipeline: Pipeline, path: Path, sources: Sequence[StrPath]) -> None:
    """Store a pipeline under ``path``. An older model is rebuilt by now, so no worker does it."""
    sources = [*sources, *pipeline.inputs]
    if pipeline.model:
        with open_output(path.with_suffix(".model"), sources=sources) as write:
            _write_model(pipeline, write)
    stored = [__version__, bool(pipeline.model), pipeline.options()]
    write_bytes(path, json.dumps(stored).encode(), sources)


def new_path(scratch: Path) -> Path:
    """A name that no other run has had, since the workers of a cluster remember the last."""
    return scratch / f"{os.urandom(8).hex()}.json"


@lru_cache(maxsize=1)
def published_pipeline(path: Path) -> Pipeline:
    try:
        version, has_model, options = json.loads(path.read_bytes())
    except OSError:
        raise OcrfixError(
            f"a worker cannot see {path.parent}; all must share the input and output folders"
        ) from None
    if version != __version__:
        raise OcrfixError(f"a worker has ocrfix {__version__}, and this is {version}")
    pipeline = Pipeline(path.with_suffix(".model") if has_model else None, **options)
    _ = pipeline.corrector  # Built here, so that a bad option stops the run and not each file.
    return pipeline


def _write_model(pipeline: Pipeline, write: Write) -> None:
    if pipeline.model:
        pipeline.model.write(write, context=pipeline.method == "context")
