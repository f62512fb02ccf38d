"""PAGE's polygons and directions after a split or merge. OCR-D's validator is the judge."""

import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from ocrfix.documents.page.polygons import redraw
from tests.documents.editing import corrected, parse, texts

FAULTS = Path(__file__).parent / "faults"
SKEWED = (FAULTS / "skewed-line.xml").read_text("utf-8")
FROM_RIGHT = (FAULTS / "right-to-left.xml").read_text("utf-8")


def words(data):
    return re.findall(r'<Word id="(\w+)"><Coords points="([^"]*)"/><TextEquiv><Unicode>(\w+)', data)


def faults(data, folder):
    validators = pytest.importorskip("ocrd_validators")
    (path := folder / "page.xml").write_text(data, "utf-8")
    return validators.PageValidator.validate(filename=str(path), check_coords=True).errors


def changes(data):
    """A split of each word, a merge of each pair, and both at once."""
    own = texts(data)[0].split()
    yield from ({word: f"{word[:1]} {word[1:]}"} for word in own)
    for pair in pairwise(own):
        joined = "".join(pair)
        yield {" ".join(pair): joined}
        yield {" ".join(pair): f"{joined[:1]} {joined[1:]}"}


def test_parts_are_cut_from_the_words_own_polygon():
    assert words(corrected(SKEWED, {"ofthe": "of the"}))[:2] == [
        ("w1", "100,100 220,104 220,144 100,140", "of"),
        ("w1_new1", "220,104 400,109 400,149 220,144", "the"),
    ]


@pytest.mark.parametrize("data", [SKEWED, FROM_RIGHT], ids=["skewed", "right to left"])
def test_ocr_d_finds_no_new_fault(data, tmp_path):
    assert not faults(data, tmp_path)
    for change in changes(data):
        assert not faults(corrected(data, change), tmp_path), change


def test_words_listed_from_the_left_stay_so():
    old = [text for _, _, text in words(FROM_RIGHT)]
    new = words(corrected(FROM_RIGHT, {old[0]: f"{old[0][:1]} {old[0][1:]}"}))
    assert [text for _, _, text in new] == [old[0][1:], old[0][:1], *old[1:]]
    assert [name for name, _, _ in new[:2]] == ["w1_new1", "w1"]
    assert new[0][1].startswith("100,100")


def test_words_listed_as_they_are_read_stay_so():
    stated = SKEWED.replace("<Page ", '<Page readingDirection="right-to-left" ')
    assert words(corrected(stated, {"ofthe": "of the"})) == words(
        corrected(SKEWED, {"ofthe": "of the"})
    )


def test_a_word_in_a_column_is_cut_across():
    stated = SKEWED.replace("<TextLine ", '<TextLine readingDirection="top-to-bottom" ')
    first, second, *_ = parse(corrected(stated, {"ofthe": "of the"})).layout()[0].words
    assert first[2][3] == second[2][1] == 120


def test_any_outline_is_cut_as_shapely_cuts_it():
    shapely = pytest.importorskip("shapely")
    rng = random.Random(0)
    for _ in range(300):
        # A wavy top and bottom, as a layout analysis draws them, and a notch from the right.
        xs = sorted(rng.sample(range(10, 400, 10), rng.randint(1, 12)))
        top = [(x, rng.randint(0, 30)) for x in (0, *xs, 400)]
        bottom = [(x, rng.randint(70, 100)) for x in (400, *reversed(xs), 0)]
        word = [*top, (400, 45), (rng.randint(20, 390), 50), (400, 55), *bottom]
        word = word[:: rng.choice([1, -1])]
        parts = redraw([word], [], ["a", "bc", "d"], "")
        for part, (left, right) in zip(parts, [(0, 100), (100, 300), (300, 400)], strict=True):
            cut = shapely.Polygon(word) & shapely.box(left, 0, right, 100)
            areas = [pytest.approx(piece.area, rel=0.03) for piece in shapely.get_parts(cut)]
            assert shapely.Polygon(part).area in areas
            assert shapely.Polygon(part).within(shapely.Polygon(word).buffer(1.5))
            assert shapely.Polygon(part).is_valid
