"""Every sample, under seeded random edits. lxml and the schemas judge the result."""

import random
import re
from collections import Counter
from functools import cache

import pytest
from lxml import etree

from tests.documents.editing import OWN_SAMPLES, expected_words, parse, random_edits

SHARED_FOLDERS = ["alto", "page", "hocr", "tsv", "text", "tesseract"]
ALTO_SCHEMAS = {"ns-v2#": "alto-2-1", "ns-v3#": "alto-3-1", "ns-v4#": "alto-4-4"}
ALTO_2 = "http://www.loc.gov/standards/alto/ns-v2#"


class LocalXlink(etree.Resolver):
    def __init__(self, folder):
        self.folder = folder

    def resolve(self, url, public_id, context):
        if "xlink" in url:
            return self.resolve_filename(str(self.folder / "xlink.xsd"), context)


@cache
def schema(folder, name):
    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(LocalXlink(folder))
    return etree.XMLSchema(etree.parse(folder / f"{name}.xsd", parser))


def schema_errors(data, folder):
    root = etree.fromstring(data)
    namespace = etree.QName(root).namespace or ""
    last = namespace.rpartition("/")[2]
    if "pagecontent" in namespace:
        name = f"page-{last}"
    elif not (name := ALTO_SCHEMAS.get(last)):  # Version 1 has the content model of 2.0.
        name = "alto-2-0"
        for element in root.iter(etree.Element):
            element.tag = f"{{{ALTO_2}}}{etree.QName(element).localname}"
    validator = schema(folder, name)
    validator.validate(root)
    return Counter(error.message for error in validator.error_log)


def repeated_ids(data):
    ids = Counter(re.findall(rb"""\s(?:id|ID)=["']?([^"'\s>]+)""", data))
    return {id_ for id_, count in ids.items() if count > 1}


def disagreeing_levels(data):
    """The PAGE elements whose text is not that of their children joined."""

    def text(element):
        equivs = element.findall("{*}TextEquiv")
        main = min(equivs, key=lambda e: int(e.get("index", 10**6)), default=None)
        return "" if main is None else (main.findtext("{*}Unicode") or "").strip()

    found = set()
    root = etree.fromstring(data)
    levels = [("TextRegion", "TextLine", "\n"), ("TextLine", "Word", " "), ("Word", "Glyph", "")]
    for parent, child, glue in levels:
        for element in root.iter(f"{{*}}{parent}"):
            joined = glue.join(map(text, element.findall(f"{{*}}{child}"))).strip()
            if joined and text(element) and joined != text(element):
                found.add(element.get("id"))
    return found


def check_boxes(before, after, edits):
    """A line that the edits changed has no box outside those of the words they touched."""
    for number, (old, new) in enumerate(zip(before, after, strict=True), start=1):
        assert (new.page, new.box) == (old.page, old.box)
        own = [edit for edit in edits if edit.line == number and edit.changed]
        areas = [box for _, _, box in old.words]
        for edit in own:
            if touched := [b for s, e, b in old.words if s < edit.end and edit.start < e]:
                lefts, tops, rights, bottoms = zip(*touched, strict=True)
                areas.append((min(lefts), min(tops), max(rights), max(bottoms)))
        for _, _, (left, top, right, bottom) in new.words if old.words else ():
            assert any(
                a - 1e-6 <= left <= right <= c + 1e-6 and b - 1e-6 <= top <= bottom <= d + 1e-6
                for a, b, c, d in areas
            )


def check_page_boxes(before, after):
    """Each word lies within the one it came from, together with the vanished ones after that."""

    def points(data):
        return {
            word.get("id"): [
                tuple(map(int, pair))
                for pair in re.findall(r"(\d+),(\d+)", word.find("{*}Coords").get("points"))
            ]
            for word in etree.fromstring(data).iter("{*}Word")
        }

    old, new = points(before), points(after)
    areas, area = {}, []
    for id_, own in old.items():
        area = areas.setdefault(id_, []) if id_ in new else area
        area += own
    for id_, own in new.items():
        if own == old.get(id_):
            continue
        xs, ys = zip(*areas[id_.partition("_new")[0]], strict=True)
        assert all(min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys) for x, y in own)


def check(path, seeds, schemas=None):
    """Return the share of edits that were taken."""
    data = path.read_bytes()
    document = parse(data)
    assert document.write([], keep_original=True).data == data
    layout = document.layout()
    n_offered = n_taken = 0
    for seed in seeds:
        edits = random_edits(document.lines, random.Random(seed), rate=0.4)
        written = document.write(edits, keep_original=bool(seed % 2))
        n_offered += sum(edit.changed for edit in edits)
        n_taken += sum(edit.changed for edit in written.edits)
        again = parse(written.data)
        expected = expected_words(document.lines, written.edits)
        words = [line.text.split() for line in again.lines]
        assert list(filter(None, words)) == list(filter(None, expected))
        assert document.write(written.edits, keep_original=bool(seed % 2)).data == written.data
        assert repeated_ids(written.data) <= repeated_ids(data)
        if document.format == "page":
            check_page_boxes(data, written.data)
            assert disagreeing_levels(written.data) <= disagreeing_levels(data)
        elif len(words) == len(expected):
            check_boxes(layout, again.layout(), written.edits)
        if schemas and document.format in ("alto", "page"):
            assert not schema_errors(written.data, schemas) - schema_errors(data, schemas)
    return n_taken / n_offered


@pytest.mark.parametrize("path", OWN_SAMPLES, ids=lambda path: path.name)
def test_own_samples(path):
    assert check(path, range(40)) > 0.5


def test_own_samples_stay_valid(shared):
    schemas = shared / "formats" / "schemas"
    for path in OWN_SAMPLES:
        if parse(path.read_bytes()).format in ("alto", "page"):
            assert not schema_errors(path.read_bytes(), schemas)
            check(path, range(40), schemas)


@pytest.mark.parametrize("folder", SHARED_FOLDERS)
def test_real_files(shared, folder):
    paths = [path for path in (shared / "formats" / folder).iterdir() if path.suffix != ".png"]
    assert paths
    for path in paths:
        assert check(path, range(2), shared / "formats" / "schemas") > 0.8, path.name


def test_real_finereader_files(shared):
    paths = list((shared / "books" / "abbyy-xml").iterdir())
    assert paths
    for path in paths:
        assert check(path, range(4)) == 1
