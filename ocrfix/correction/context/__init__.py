"""The corrector for real OCR, which reads across words. docs/how-it-works.md explains it."""

from ocrfix.correction.context.corrector import ContextCorrector
from ocrfix.correction.context.decision import DEFAULT_S

__all__ = ["DEFAULT_S", "ContextCorrector"]
