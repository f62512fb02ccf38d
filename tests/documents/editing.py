"""Samples, and short ways to make edits, for the tests of every format."""

import re
from pathlib import Path

from ocrfix.documents import parse_document
from ocrfix.edits import Edit

SAMPLES = Path(__file__).parent / "samples"
OWN_SAMPLES = sorted(path for path in SAMPLES.iterdir() if not path.name.startswith("."))


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def parse(data, encoding=None):
    return parse_document(data.encode() if isinstance(data, str) else data, "sample", encoding)


def texts(data):
    return [line.text for line in parse(data).lines]


def edit_of(document, ocr, text, **more):
    """An edit of the first place where ``ocr`` stands as whole words."""
    for number, line in enumerate(document.lines, start=1):
        if found := re.search(rf"(?<!\S){re.escape(ocr)}(?!\S)", line.text):
            return Edit(number, *found.span(), ocr, text, **more)
    raise LookupError(ocr)


def corrected(data, replacements, *, keep_original=False):
    """The file with these replacements, all of which it must take."""
    document = parse(data)
    edits = [edit_of(document, *pair) for pair in replacements.items()]
    written = document.write(edits, keep_original=keep_original)
    assert written.edits == edits
    return written.data.decode() if isinstance(data, str) else written.data


def is_refused(data, ocr, text):
    document = parse(data)
    written = document.write([edit_of(document, ocr, text)])
    (edit,) = written.edits
    return edit.doubtful and not edit.changed and written.data == document.write([]).data


def random_edits(lines, rng, rate):
    """Replacements, splits, merges and deletions of whole words, with awkward characters."""
    edits = []
    for number, line in enumerate(lines, start=1):
        spans = [word.span() for word in re.finditer(r"\S+", line.text)]
        while spans:
            n_words = rng.choice([1, 1, 1, 2, 2, 3])
            taken, spans = spans[:n_words], spans[n_words:]
            if rng.random() < rate:
                start, end = taken[0][0], taken[-1][1]
                ocr = line.text[start:end]
                edits.append(Edit(number, start, end, ocr, _mangled(ocr, rng)))
    return edits


def _mangled(ocr, rng):
    at = rng.randrange(len(ocr))
    joined = "".join(ocr.split())
    odd = rng.choice(["x", "é", "<", "&", '"', "'", "]]>", "&amp;", "ſ", "𝔄", ","])
    text = rng.choice(
        [
            ocr[:at] + odd + ocr[at + 1 :],
            ocr[:at] + odd + ocr[at:],
            ocr[:at] + ocr[at + 1 :],
            ocr[:at] + " " + ocr[at:],
            joined,
            joined[:at] + " " + joined[at:],
            f"a{odd}b c d",
            "",
        ]
    )
    return " ".join(text.split())


def expected_words(lines, edits):
    """The words of each line once the edits are made, by plain slicing."""
    rows = [line.text for line in lines]
    for edit in sorted(edits, key=lambda edit: -edit.start):
        row = rows[edit.line - 1]
        rows[edit.line - 1] = row[: edit.start] + edit.text + row[edit.end :]
    return [row.split() for row in rows]
