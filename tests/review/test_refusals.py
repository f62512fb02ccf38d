"""The page refuses an answer just when the document's writer would."""

import re
from pathlib import Path

import pytest

from ocrfix.documents.loading import read_document
from ocrfix.edits import Edit

SAMPLES = Path(__file__).parents[1] / "documents" / "samples"
REFUSED = """answers => answers.map(([number, start, end, text]) =>
  Boolean(obstacleTo([{ line: documents.lineAt(null, number), start, end, text }])))"""


def answers_on(lines):
    """Each word deleted, changed, split, without its punctuation, and joined with the next."""
    for number, line in enumerate(lines, 1):
        words = list(re.finditer(r"\S+", line.text))
        for word, following in zip(words, [*words[1:], None], strict=False):
            texts = {re.sub(r"\w", new, word[0], count=1) for new in ("ж", "ж ж")}
            for text in {"", *texts, word[0].strip(".,;:()")} - {word[0]}:
                yield number, *word.span(), text
            if following:
                yield number, word.start(), following.end(), word[0] + following[0]


def check(path, cli, visit):
    Path("run.jsonl").touch()
    cli("review", path, "--report", "run.jsonl", "--no-scans", "-o", "page.html")
    document = read_document(path)
    answers = list(answers_on(document.lines))

    def is_refused(number, start, end, text):
        ocr = document.lines[number - 1].text[start:end]
        return not document.taken([Edit(number, start, end, ocr, text, reviewed=True)])[0].changed

    by_page = visit().page.evaluate(REFUSED, answers)
    expected = [answer for answer in answers if is_refused(*answer)]
    assert [answer for answer, own in zip(answers, by_page, strict=True) if own] == expected
    assert expected


@pytest.mark.parametrize("name", ["broken-words.alto.xml", "levels.page.xml", "styles.hocr"])
def test_samples(cli, visit, name):
    check(SAMPLES / name, cli, visit)


@pytest.mark.parametrize(
    "name",
    [
        "page/2013-transkribus-offsets.xml",
        "hocr/tesseract3-strong-em.hocr",
        "alto/v4-escriptorium-lines.xml",
    ],
)
def test_public_files(shared, cli, visit, name):
    check(shared / "formats" / name, cli, visit)


def test_unmarked_words_at_the_end_of_a_long_file_are_judged_too(cli, visit):
    words = '<span class="ocrx_word">plain</span> <span class="ocrx_word">{}</span>'
    line = f'<span class="ocr_line" title="bbox 0 0 9 9">{words}</span>'
    lines = line.format("type" * 20) * 300 + line.format("<em>italic</em>")
    Path("long.hocr").write_text(f'<html><body><div class="ocr_page">{lines}</div></body></html>')
    Path("run.jsonl").touch()
    cli("review", "long.hocr", "--report", "run.jsonl", "-o", "page.html")
    joins = [(300, 0, 86, "joined"), (301, 0, 12, "joined")]
    assert visit().page.evaluate(REFUSED, joins) == [False, True]
