"""What a report says about a run, where there is no truth to measure it against."""

from ocrfix.evaluation.summary.counting import summarise
from ocrfix.evaluation.summary.result import ReportSummary

__all__ = ["ReportSummary", "summarise"]
