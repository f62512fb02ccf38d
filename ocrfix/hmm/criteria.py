"""The rules by which a path can be excluded, as the kernels number them."""

from ocrfix.errors import UsageError

POSSIBLE, MAXIHMM, ESTIHMM = 0, 1, 2


def criterion_of(method: str) -> int:
    """Translate the `method` argument of the public functions."""
    if method not in ("maxihmm", "estihmm"):
        raise UsageError(f"method must be 'maxihmm' or 'estihmm', not {method!r}")
    return MAXIHMM if method == "maxihmm" else ESTIHMM
