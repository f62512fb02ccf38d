"""`ocrfix apply`: what a person's answers become, and what is said of those not taken."""

import json
import re
from pathlib import Path

import pytest

from tests.documents.editing import parse, texts
from tests.documents.test_order import alto, block


def report(*entries):
    Path("report").write_text("\n".join(map(json.dumps, entries)))
    return "report"


def entry(line, start, ocr, text, **more):
    return {"line": line, "start": start, "end": start + len(ocr), "ocr": ocr, "text": text, **more}


def broken(head, tail, whole=None):
    half = f'<String CONTENT="{{}}" SUBS_TYPE="HypPart{{}}" SUBS_CONTENT="{whole}"/>'
    half = half if whole else '<String CONTENT="{}"/>'
    first = half.format(head, 1) + ("" if head.endswith("-") else '<HYP CONTENT="-"/>')
    return alto(block("a", None, first), block("b", None, half.format(tail, 2)))


@pytest.mark.parametrize("group", [{}, {"group": 0}])
@pytest.mark.parametrize(
    ("old", "typed", "new"),
    [
        (("in", "crease", "increase"), ("increase", ""), ("in", "crease", "increase")),
        (("ln", "crcase", "lncrcase"), ("increase", ""), ("in", "crease", "increase")),
        (("ln-", "crease", "lncrease"), ("", "increase"), ("in-", "crease", "increase")),
        (("exarni", "natlon"), ("examination", ""), ("exami", "nation")),
        (("frorn", "tier"), ("fron-tier", ""), ("fron", "tier")),
    ],
)
def test_a_whole_word_typed_into_one_half_is_broken_again(cli, old, typed, new, group):
    Path("a.xml").write_text(broken(*old))
    entries = [entry(n + 1, 0, old[n], typed[n], reviewed=True, **group) for n in (0, 1)]
    applied = cli("apply", "a.xml", report(*entries))
    assert (applied.stdout, applied.stderr) == (broken(*new), "")


def test_a_word_that_cannot_be_broken_again_is_left_whole(cli):
    Path("a.xml").write_text(data := broken("in", "crease", "increase"))
    entries = entry(1, 0, "in", "into", reviewed=True), entry(2, 0, "crease", "", reviewed=True)
    applied = cli("apply", "a.xml", report(*entries), status=1)
    assert applied.stdout == data
    assert re.findall(r"line (\d).* '(\w+)' into", applied.stderr) == [("1", "in"), ("2", "crease")]


def test_a_half_is_not_taken_when_its_other_half_is_refused(cli):
    data = broken("in", "crease", "increase").replace(
        "/></TextLine></TextBlock></Page", '/><String CONTENT="of"/></TextLine></TextBlock></Page'
    )
    Path("a.xml").write_text(data)
    entries = entry(1, 0, "in", "increase"), entry(2, 0, "crease of", "of")
    assert cli("apply", "a.xml", report(*entries)).stdout == data


@pytest.mark.parametrize(("reviewed", "status"), [(True, 1), (False, 0)])
def test_a_change_that_is_not_taken_is_named(cli, reviewed, status):
    Path("a.txt").write_bytes(b"tbe\nle cceur")
    entries = entry(1, 0, "tbe", "the"), entry(2, 3, "cceur", "cœur", reviewed=reviewed)
    arguments = "a.txt", report(*entries), "--encoding=latin-1", "-o", "b.txt"
    message = "a.txt, line 2: the file cannot take the change of 'cceur' into 'cœur'"
    assert message in cli("apply", *arguments, status=status).stderr
    assert Path("b.txt").read_bytes() == b"the\nle cceur"


def test_a_document_knows_which_characters_it_can_hold():
    characters = parse(b"caf\xe9", "latin-1").characters
    assert sorted(map(ord, characters)) == list(range(256))
    assert (
        parse("café").characters is parse(broken("a", "b").encode(), "latin-1").characters is None
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a ~ b", "a b"),
        ("~ b", "b"),
        ("a ~", "a"),
        ("  ~ ~ b", "  b"),
        ("a ~ ~", "a"),
        ("a ~ ~ b ~", "a b"),
        ("a\t~\tb", "a\t\tb"),
        ("a ~\tb", "a\tb"),
        ("\f~ b", "\fb"),
        ("a~ b ~c", "a b c"),
        ("~", ""),
    ],
)
def test_a_deleted_word_leaves_one_space(cli, text, expected):
    Path("a.txt").write_text(f"x \n{text}\n y")
    entries = [entry(2, found.start(), "~", "") for found in re.finditer("~", text)]
    assert texts(cli("apply", "a.txt", report(*entries)).stdout) == ["x ", expected, " y"]


@pytest.fixture
def folder(cli):
    Path("in").mkdir()
    for name in "az":
        Path(f"in/{name}.txt").write_text("tbe\nend")
    return "in", report(entry(1, 0, "tbe", "the", file="a.txt")), "-o", "out"


def outputs():
    return {path.name: path.read_text() for path in Path("out").glob("[!.]*")}


def test_a_document_that_is_missing_from_the_output_is_a_failure(cli, folder):
    Path("in/m.txt").symlink_to("m.txt")
    Path("in/old/.ocrfix").mkdir(parents=True)
    messages = cli("apply", *folder, status=1).stderr
    assert "cannot read in/m.txt" in messages
    assert "passed over: in/old" in messages
    assert outputs() == {"a.txt": "the\nend", "z.txt": "tbe\nend"}


def test_only_its_own_unchanged_output_is_replaced(cli, folder):
    Path("out").mkdir()
    Path("out/z.txt").write_text("typed")
    assert "kept: out/z.txt" in cli("apply", *folder, status=1).stderr
    report(entry(1, 0, "tbe", "The", file="a.txt"))
    cli("apply", *folder, status=1)
    assert outputs() == {"a.txt": "The\nend", "z.txt": "typed"}
    cli("apply", *folder, "--overwrite")
    assert outputs()["z.txt"] == "tbe\nend"


def test_a_folder_is_written_as_running_text(cli, folder):
    Path("in/b.xml").write_text(broken("in", "crease"))
    cli("apply", *folder, "--to=text")
    assert outputs() == {"a.txt": "the end\n\n", "b.txt": "increase\n\n"}
    Path("in/b.alto").write_text(broken("in", "crease"))
    assert "both be written to b.txt" in cli("apply", *folder, "--to=text", status=1).stderr


def test_an_empty_report_names_no_column_and_so_copies_a_table(cli):
    Path("in").mkdir()
    Path("in/a.csv").write_text(table := "id,text\n1,tbe end\n")
    assert cli("apply", "in/a.csv", report()).stdout == table
    assert "the report is empty" in cli("apply", "in", report(), "-o", "out", status=1).stderr


def test_one_file_into_a_folder_is_named_for_its_format_and_spares_a_typed_one(cli):
    Path("a.xml").write_text(broken("in", "crease"))
    command = "apply", "a.xml", report(), "--to=text", "-o", "out/"
    cli(*command)
    assert Path("out/a.txt").read_text() == "increase\n\n"
    Path("out/a.txt").write_text("typed")
    assert "--overwrite" in cli(*command, status=1).stderr
    assert Path("out/a.txt").read_text() == "typed"
    cli(*command, "--overwrite")
    assert Path("out/a.txt").read_text() == "increase\n\n"


def test_an_output_that_is_named_as_text_gets_no_markup(cli):
    Path("a.xml").write_text(broken("in", "crease"))
    assert "running text" in cli("apply", "a.xml", report(), "-o", "plain.txt").stderr
    assert Path("plain.txt").read_text() == "increase\n\n"
