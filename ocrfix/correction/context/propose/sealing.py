"""Text that must stay whatever the models think: addresses, markup, and the user's words."""

import re

from ocrfix.text.characters import BREAK
from ocrfix.text.protection import Protected
from ocrfix.text.stream import Stream

_ADDRESS = re.compile(r"://|www\.\w|@[\w-]+\.[a-z]{2,}\b")
_TWICE_ENCODED = re.compile(rf"[ÂÃÅ][\x80-\xbf{chr(BREAK)}‚„…‰“”–—˜™œŸ]|Ã(?<=[a-z].) |â€")
"""UTF-8 that was read as Latin-1. It can be decoded again as long as nothing in it changes."""
_MARKUP = re.compile(
    r"""&(?:[a-zA-Z]{2,8}\d{0,2}|\#\d+|\#x[0-9a-fA-F]+);   # &lt;
    | \$\$?[^$]{0,200}?(?:\\[a-zA-Z]|[_^=])[^$]{0,200}\$      # $ \ln t $
    | \\[(\[].{1,400}?\\[)\]]                               # \( x \)
    | (?<!`)`[^`'‘’\s][^`'‘’]{0,80}(?<!\s)`                     # `code`
    | </?[a-z][a-z0-9]{0,9}(?:\ [a-z-]+="[^"<>]*")*\ ?/?>     # <sup>
    """,
    re.VERBOSE,
)
"""Entities, formulas, code and tags, as in Markdown."""


def seal(stream: Stream, protected: Protected) -> None:
    if any(sign in stream.text for sign in ("://", "www.", "@")):
        stream.seal(stream.tokens_matching(_ADDRESS))
    if any(lead in stream.text for lead in "ÂÃÅ€"):
        stream.seal(stream.tokens_matching(_TWICE_ENCODED))
    if any(sign in stream.text for sign in "&$\\`<"):
        for match in _MARKUP.finditer(stream.text):
            first, last = stream.starts.searchsorted([match.start() + 1, match.end()]) - 1
            stream.seal(range(first, last + 1))
    if protected:
        tokens = stream.text.replace(chr(BREAK), "").split(" ")[:-1]
        held = set(filter(protected.covers, set(tokens)))
        stream.seal([k for k, token in enumerate(tokens) if token in held])
