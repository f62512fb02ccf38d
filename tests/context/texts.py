"""Text to test on: a page of ordinary English, made-up prose, and an engine that misreads it."""

import re

from ocrfix.edits import Line

PAGE = """\
The harbour was quiet that morning, and the boats lay close together under the
wall. A few men stood about the steps, talking of the weather and of the price
of fish, while the women carried their baskets up the hill to the market. It had
rained in the night, but the wind was now in the west and the road was nearly dry.

At the top of the town there is a small church, with a square tower which can be
seen for many miles from the sea. The people are proud of it, and will tell any
stranger who has time to listen that it was built by their own fathers, of stone
which they brought from the other side of the bay. Beside it stands the school,
and behind the school is the house of the doctor, who has lived there for thirty
years and knows every family in the place. He was the first person that we met,
and he was good enough to show us the way to the inn, where we found a fire, a
clean room and a very good dinner. In the evening we walked out again, and sat
for an hour on the grass above the water, until it was too dark to see the land.
"""

_WORDS = sorted(set(re.findall("[a-z]+", PAGE.lower())))
_MISREADINGS = [("m", "rn"), ("h", "b"), ("e", "c"), ("n", "u"), ("w", "vv"), ("s", "5")]


def prose(rng, n_passages, words=_WORDS):
    """Passages in which each word is followed by one of a few others, as in a language."""
    for _ in range(n_passages):
        at, chosen = rng.randrange(len(words)), []
        for _ in range(40):
            at = (at * 7 + rng.choice((1, 2, 30))) % len(words)
            chosen.append(words[at])
        yield " ".join(chosen).capitalize() + "."


def misread(text, rng, rate=0.05):
    for printed, read in _MISREADINGS:
        text = "".join(read if c == printed and rng.random() < rate else c for c in text)
    return text


def lines_of(text):
    return [Line(line) for line in text.split("\n")]


def applied(lines, edits):
    texts = [line.text for line in lines]
    for edit in reversed(edits):
        text = texts[edit.line - 1]
        assert text[edit.start : edit.end] == edit.ocr
        texts[edit.line - 1] = text[: edit.start] + edit.text + text[edit.end :]
    return "\n".join(texts)


def corrected(corrector, text):
    lines = lines_of(text)
    return applied(lines, corrector.correct(lines).edits)
