"""Tables for a terminal."""

import re
from collections.abc import Sequence

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def as_text(rows: Sequence[Sequence[str]], n_left: int = 1) -> str:
    """Rows of cells in columns, of which the first ``n_left`` are set left and the rest right.

    A control character in a user's text is shown as its escape, and so cannot steer the terminal.
    """
    rows = [[_CONTROL.sub(lambda c: repr(c[0])[1:-1], text) for text in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            text.ljust(width) if i < n_left else text.rjust(width)
            for i, (text, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
