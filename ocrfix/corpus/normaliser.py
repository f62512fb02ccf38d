"""Text as the letter model sees it: words of capital letters, in any script (section 5.4.2)."""

import unicodedata

import regex

WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_LINE = regex.compile(r"[^\r\n]+")


class _Capitals(dict[int, str]):
    """A translation table that fills itself. One letter stays one, so that positions agree."""

    def __missing__(self, code: int) -> str:
        capital = chr(code).upper()
        self[code] = capital if len(capital) == 1 else chr(code)
        return self[code]


_CAPITALS = _Capitals({ord("ß"): "ẞ"})


def capitals(text: str) -> str:
    """The text composed (NFC) and in capitals."""
    return unicodedata.normalize("NFC", text).translate(_CAPITALS)


def normalised_words(text: str) -> list[str]:
    """The runs of letters, in capitals. Everything else separates words."""
    return WORD.findall(capitals(text))


def normalise(text: str) -> str:
    """Keep only words, in capitals and one space apart. Lines and their ends stay.

    >>> normalise("Willem, die 2 bouke maecte!")
    'WILLEM DIE BOUKE MAECTE'
    """
    return _LINE.sub(lambda line: " ".join(normalised_words(line[0])), text)
