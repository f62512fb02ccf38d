"""Small texts and documents that tests of several parts share."""

import json
from pathlib import Path
from xml.sax.saxutils import quoteattr

from ocrfix.resources import CORPORA

TRAIN_OCR, TRAIN_TRUTH = (CORPORA / f"reynaerde-train.{side}.txt" for side in ("ocr", "truth"))
EVAL_OCR, EVAL_TRUTH = (CORPORA / f"reynaerde-eval.{side}.txt" for side in ("ocr", "truth"))
LETTERS = ("-m", "reynaerde", "--method", "maxihmm")


def save(path, text, encoding="utf-8"):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return path


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def alto(text):
    lines = "".join(
        "<TextLine>"
        + "<SP/>".join(f"<String CONTENT={quoteattr(word)}/>" for word in line.split())
        + "</TextLine>\n"
        for line in text.splitlines()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Layout><Page ID="p"><PrintSpace>'
        f'<TextBlock ID="b">\n{lines}</TextBlock></PrintSpace></Page></Layout></alto>\n'
    )


def tree(folder):
    """The bytes of every file below a folder, by name, without what a run keeps for itself."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    names = {path.relative_to(folder).as_posix(): path for path in files}
    return {name: p.read_bytes() for name, p in names.items() if not name.startswith(".ocrfix/")}


def model_bytes(model, context=True):
    pieces = []
    model.write(pieces.append, context)
    return b"".join(pieces)
