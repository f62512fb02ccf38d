"""The rules of polytonic Greek that no list of words holds."""

import re
import unicodedata

_VOWELS = "αεηιουω"
_LAST_ACUTE = re.compile(f"(?mi)\u0301(?=[^{_VOWELS}\n]*$)")
_NO_BREATHING = re.compile(f"[{_VOWELS}]{{1,2}}(?![{_VOWELS}\u0313\u0314])")
_ACCENT = re.compile("[\u0300\u0301\u0342]")
_ENCLITIC = re.compile("(?:ἐστ[ιο]|ἐσμ|εἰμ|εἰσ[ιί]|φη[σμ]|φασ|τιν|ποτ)")
_LONGEST_CLITIC = 4


def with_grave(text: str) -> str:
    """Put a grave for an acute on the last syllable of each line, as before another word."""
    return unicodedata.normalize("NFC", _LAST_ACUTE.sub("\u0300", _apart(text)))


def with_acute(text: str) -> str:
    return unicodedata.normalize("NFC", _apart(text).replace("\u0300", "\u0301"))


def count_accents(word: str) -> int:
    return len(_ACCENT.findall(_apart(word)))


def is_accented(word: str) -> bool:
    """Whether a small word has its breathing and, unless it may be a clitic, its accent."""
    marked = _apart(word)
    has_accent = len(word) <= _LONGEST_CLITIC or _ACCENT.search(marked)
    return bool(has_accent) and not _NO_BREATHING.match(marked)


def may_be_enclitic(word: str) -> bool:
    """An enclitic leaves the acute on the word before. Proclitics lack an accent too, but have a
    breathing."""
    marked = _apart(word)
    bare = unicodedata.normalize("NFC", _ACCENT.sub("", marked))
    return bool(_ENCLITIC.match(bare)) or not re.search(
        "[\u0300\u0301\u0342\u0313\u0314'’᾽᾿]", marked
    )


def _apart(text: str) -> str:
    return unicodedata.normalize("NFD", text)
