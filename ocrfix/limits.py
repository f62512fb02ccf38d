"""The sizes past which input is refused. docs/limits.md explains them."""

MEGABYTE = 1_000_000

MAX_TEXT_BYTES = 4_000 * MEGABYTE
"""A plain-text document, which is corrected section by section."""

MAX_FILE_BYTES = 500 * MEGABYTE
"""Any file that is read whole: markup, TSV, corpora, pairs."""

MAX_ENTRIES = 5_000_000
"""The entries of a report that are held at once, such as those of one document."""

MAX_LINE_CHARACTERS = 10_000_000
MAX_XML_DEPTH = 256
MAX_MODEL_BYTES = 4_000 * MEGABYTE
"""A model once unpacked."""

MAX_WORD_CHARACTERS = 64
"""A longer run without white space is not refused: it is passed through unjudged."""

MAX_LETTERS = 256
"""The alphabet of the word-by-word methods, whose cost grows with its cube."""

MAX_READINGS = 1_000_000
"""The readings that `suggest` lists for one word."""

MAX_REVIEW_CHARACTERS = 10_000_000
MAX_REVIEW_LINES = 300_000
MAX_CROP_BYTES = 300 * MEGABYTE
"""A review page, which a browser keeps in memory several times over while it reads it."""

MAX_PARQUET_BYTES = 4_000 * MEGABYTE
"""A Parquet table, which is read a row group at a time."""

MAX_ROW_GROUP_BYTES = 2_000 * MEGABYTE
"""One of its row groups, unpacked."""

MAX_SCAN_PIXELS = 500_000_000
"""One page of a scan. A broadsheet at 600 dpi has about 200 million."""

MAX_PDF_PAGES = 20_000
MAX_PDF_CHARACTERS = 50_000_000
"""The text layer of a PDF, which is held whole."""
