"""Damaged files give an InputError or a working document, and never anything else."""

import random
import re

import pytest

from ocrfix.errors import InputError
from tests.documents.editing import OWN_SAMPLES, expected_words, parse, random_edits

TOKEN = re.compile(rb"<[^<>]*>|[^<\t\n]+|.", re.DOTALL)
VALUE = re.compile(rb"""(?<==["'])[^"'<>]*|(?<=>)[^<>]*|(?<=\t)[^\t\n]*""")
ODD = [
    *(
        b"",
        b" ",
        b"a b",
        b"-1",
        b"1e999",
        b"nan",
        b"0.5",
        b"9" * 30,
        b"\xff",
        b"\0",
        b"\x7f",
        b"\t",
    ),
    *(
        b"\r",
        b"\n",
        b"&",
        b"&e;",
        b"&#10;",
        b"&#0;",
        b"&#99999999;",
        b"&nbsp;",
        b"<",
        b">",
        b"'",
        b'"',
    ),
    *(b"<!--x-->", b"<![CDATA[ <]]>", b"<![x]>", b"<?x?>", b"<br>", b"<b>x</b>", b"\xc2\xa0"),
    *(
        b"HypPart1",
        b"HypPart2",
        b"ocr_line",
        b"ocrx_word",
        b"ocrx_cinfo",
        b"x {offset:1; length:9;}",
    ),
]


def damaged(data, rng):
    for _ in range(rng.randint(1, 4)):
        spans = [found.span() for found in rng.choice([TOKEN, VALUE]).finditer(data)] or [(0, 0)]
        start, end = rng.choice(spans)
        other = data[slice(*rng.choice(spans))]
        odd = rng.choice(ODD)
        data = (
            data[:start] + rng.choice([b"", odd, odd, other, data[start:end] + other]) + data[end:]
        )
    return data


def survives(data, rng):
    """Whether the file was read; if so, it must take edits and read back as edited."""
    try:
        document = parse(data)
        assert len(document.layout()) in (0, len(document.lines))
    except InputError:
        return False
    assert document.write([]).data == data
    for line in document.lines:
        assert len(line.confidences) in (0, len(line.text.split()))
    edits = random_edits(document.lines, rng, rate=0.5)
    written = document.write(edits, keep_original=rng.random() < 0.5)
    if document.format != "text":
        words = [line.text.split() for line in parse(written.data).lines]
        expected = expected_words(document.lines, written.edits)
        assert list(filter(None, words)) == list(filter(None, expected))
    return True


@pytest.mark.parametrize("path", OWN_SAMPLES, ids=lambda path: path.name)
def test_damaged_samples(path):
    data = path.read_bytes()
    rngs = map(random.Random, range(150))
    assert sum(survives(damaged(data, rng), rng) for rng in rngs) > 10
