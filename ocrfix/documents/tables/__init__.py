"""Columns of CSV, TSV, JSON Lines and Parquet, read as documents and written back in place."""

from ocrfix.documents.tables.detect import SUFFIXES_WITH_HEADER, is_table, refuse_table
from ocrfix.documents.tables.loading import fitted_sections, read_cells, read_sections
from ocrfix.documents.tables.memory import Column

__all__ = [
    "SUFFIXES_WITH_HEADER",
    "Column",
    "fitted_sections",
    "is_table",
    "read_cells",
    "read_sections",
    "refuse_table",
]
