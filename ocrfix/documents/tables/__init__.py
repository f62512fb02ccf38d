"""Columns of CSV, TSV, JSON Lines and Parquet, read as documents and written back in place."""

from ocrfix.documents.tables.detect import is_table, refuse_table
from ocrfix.documents.tables.loading import fitted_sections, read_sections
from ocrfix.documents.tables.memory import Column

__all__ = ["Column", "fitted_sections", "is_table", "read_sections", "refuse_table"]
