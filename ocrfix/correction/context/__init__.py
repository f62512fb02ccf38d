"""The corrector for real OCR, which reads across words. docs/contributing.md is its map."""

from ocrfix.correction.context.corrector import ContextCorrector
from ocrfix.correction.context.section import DEFAULT_S

__all__ = ["DEFAULT_S", "ContextCorrector"]
