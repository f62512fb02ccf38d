"""Where the bundled data lies: inside an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

CORPORA = _DATA / "corpora"
CORRUPTION_TABLES = _DATA / "corruption_tables"
