"""After any keys and clicks, `apply` gives what the page shows, and so does a reload."""

import json
import random
import shutil
from pathlib import Path

import pytest

from ocrfix.documents.loading import read_document

SAMPLES = Path(__file__).parents[1] / "documents" / "samples"
TEXT = "Tbe old  hoiise ~ by tbe sea\n\nand tbe mill was exami-\nncd by tlie con-\nftable é\f1784\n"
KEYS = [
    *"0127aulejx",
    *["Enter", "Enter", "Enter", "Escape", "Escape", "Backspace", "Home", "Space"],
    *["ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight", "ArrowRight"],
    *["Control+z", "Control+Shift+Z"],
    *["j Enter", "e Backspace Enter", "e x Space y Enter", "e x - Enter", "u n t i l Enter"],
]
TEXTS = ["œ", "\x01", "whole word", "𝔞", "-", "<&"]
SHOWN = """() => [...document.querySelectorAll(".row")].map((row) =>
  [...row.childNodes].map((n) => (n.matches?.(".deleted") ? "" : n.textContent)).join(""))"""


def marks_on(lines, chance):
    """Two words in five, each with candidates that change, split and delete it."""
    for number, line in enumerate(lines, 1):
        start = 0
        for word in line.text.split():
            start = line.text.index(word, start)
            if chance.random() < 0.4 and not line.locked:
                span = {"line": number, "start": start, "end": start + len(word), "ocr": word}
                yield span | {"text": word, "doubtful": True, "candidates": [f"x{word}", "a b", ""]}
            start += len(word)


def act(tab, chance):
    keyboard, mouse = tab.page.keyboard, tab.page.mouse
    kind = chance.choices(["keys", "text", "button", "anywhere", "pause"], [12, 1, 4, 3, 3])[0]
    if kind == "keys":
        tab.press(chance.choice(KEYS))
    elif kind == "pause":
        tab.pause()
    elif kind == "text":
        keyboard.insert_text(chance.choice(TEXTS))
    elif kind == "anywhere":
        mouse.click(chance.uniform(200, 600), chance.uniform(60, 250))
    else:
        places = tab.page.locator("#panel button:visible:enabled").evaluate_all(
            "buttons => buttons.map(button => button.getBoundingClientRect().toJSON())"
        )
        place = chance.choice(places)
        mouse.click(place["x"] + 9, place["y"] + 9, click_count=chance.choice([1, 1, 2]))


def walk(cli, visit, name, encoding, seed):
    chance = random.Random(seed)
    marks = marks_on(read_document(name, encoding).lines, chance)
    Path("run.jsonl").write_text("\n".join(map(json.dumps, marks)))
    cli("review", name, "--report", "run.jsonl", "--encoding", encoding, "-o", "page.html")
    tab = visit()
    seen = {tuple(tab.page.evaluate(SHOWN))}
    for _ in range(4):
        for _ in range(30):
            act(tab, chance)
        tab.press("Escape Escape")  # A question, and the editor behind it.
        shown, saved = tab.page.evaluate(SHOWN), tab.save()
        Path("out").unlink(missing_ok=True)
        cli("apply", name, "saved.jsonl", "--encoding", encoding, "-o", "out")
        written = read_document("out", encoding).lines
        assert [line.text.split() for line in written] == [row.split() for row in shown]
        tab.page.reload()
        assert tab.save() == saved
        seen.add(tuple(shown))
    assert len(seen) > 1


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_plain_text(cli, visit, encoding):
    Path("book.txt").write_text(TEXT, encoding)
    walk(cli, visit, "book.txt", encoding, seed=encoding)


@pytest.mark.parametrize("name", ["broken-words.alto.xml", "levels.page.xml", "kraken.hocr"])
def test_markup(cli, visit, name):
    shutil.copy(SAMPLES / name, name)
    walk(cli, visit, name, "utf-8", seed=name)
