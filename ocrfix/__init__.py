"""OCR post-correction that changes a word only when every plausible model agrees.

>>> import ocrfix
>>> ocrfix.correct("Hi bewaeht", "reynaerde", method="maxihmm").text
'Hi bewaent'

Each name is imported on first use, so that ``import ocrfix`` costs nothing.
"""

TYPE_CHECKING = False  # As typing.TYPE_CHECKING, without importing typing.
if TYPE_CHECKING:
    from ocrfix.batch.run import correct_collection
    from ocrfix.corpus.corruptor import corrupt
    from ocrfix.corpus.normaliser import normalise
    from ocrfix.edits import Edit
    from ocrfix.errors import OcrfixError
    from ocrfix.evaluation.evaluator import evaluate
    from ocrfix.evaluation.summary import summarise
    from ocrfix.evaluation.tables import reproduce
    from ocrfix.model.file import Model
    from ocrfix.pipeline.apply import apply_report
    from ocrfix.pipeline.correct import Pipeline, correct
    from ocrfix.pipeline.suggest import suggest
    from ocrfix.report.file import read_report
    from ocrfix.training.trainer import load_model, train

__version__ = "0.2.0"

__all__ = [
    "Edit",
    "Model",
    "OcrfixError",
    "Pipeline",
    "apply_report",
    "correct",
    "correct_collection",
    "corrupt",
    "evaluate",
    "load_model",
    "normalise",
    "read_report",
    "reproduce",
    "suggest",
    "summarise",
    "train",
]

_MODULES = {
    "Edit": "edits",
    "Model": "model.file",
    "OcrfixError": "errors",
    "Pipeline": "pipeline.correct",
    "apply_report": "pipeline.apply",
    "correct": "pipeline.correct",
    "correct_collection": "batch.run",
    "corrupt": "corpus.corruptor",
    "evaluate": "evaluation.evaluator",
    "load_model": "training.trainer",
    "normalise": "corpus.normaliser",
    "read_report": "report.file",
    "reproduce": "evaluation.tables",
    "suggest": "pipeline.suggest",
    "summarise": "evaluation.summary",
    "train": "training.trainer",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'ocrfix' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"ocrfix.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
