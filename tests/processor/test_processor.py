"""`ocrd-ocrfix` on local workspaces, run and checked by OCR-D's own commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree
from ocrd import Resolver
from ocrd_models.ocrd_page import parseString
from ocrd_validators import PageValidator
from PIL import Image

import ocrfix
from ocrfix.documents import parse_document
from ocrfix.documents.loading import read_document, running_text
from ocrfix.ocrd.outlines import clip_new_words, word_outlines
from tests.samples import EVAL_OCR, EVAL_TRUTH, alto, jsonl, read_jsonl, save, tree

PAGE = "application/vnd.prima.page+xml"
TOOL = Path(ocrfix.__file__).parent / "ocrd" / "ocrd-tool.json"
LETTERS = "-P model reynaerde -P method maxihmm"
OCR, TRUTH = (path.read_text().splitlines() for path in (EVAL_OCR, EVAL_TRUTH))


def run(*command, status=0):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": path})
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def element(tag, name, left, top, right, bottom, text, inner=""):
    points = f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"
    return (
        f'<{tag} id="{name}"><Coords points="{points}"/>{inner}'
        f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv></{tag}>"
    )


def page_xml(name, lines, image):
    rows = ""
    for i, line in enumerate(lines):
        top, bottom = 10 * i, 10 * i + 9
        words = "".join(
            element("Word", f"w{i}_{k}", 60 * k, top, 60 * k + 50, bottom, word)
            for k, word in enumerate(line.split())
        )
        rows += element("TextLine", f"l{i}", 0, top, 999, bottom, line, words)
    time = "2020-01-01T00:00:00"
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15" '
        f'pcGtsId="{name}"><Metadata><Creator>test</Creator><Created>{time}</Created>'
        f"<LastChange>{time}</LastChange></Metadata>"
        f'<Page imageFilename="{image}" imageWidth="1000" imageHeight="1000">'
        + element("TextRegion", "r", 0, 0, 999, 999, "\n".join(lines), rows)
        + "</Page></PcGts>"
    )


def workspace(**groups):
    """A workspace in the current folder. A group is a list of pages: lines, ALTO, or ``None``."""
    space = Resolver().workspace_from_nothing(directory=".")
    space.mets.unique_identifier = "test"
    Path("IMG").mkdir()

    def add(group, n, suffix, mimetype):
        name = f"{group}_{n}"
        path = f"{group}/{name}{suffix}"
        space.add_file(group, file_id=name, page_id=f"P{n}", local_filename=path, mimetype=mimetype)
        return path

    for n in range(1, max(map(len, groups.values())) + 1):
        Image.new("1", (1000, 1000)).save(add("IMG", n, ".png", "image/png"), dpi=(300, 300))
    for group, pages in groups.items():
        for n, page in enumerate(pages, 1):
            if isinstance(page, str):
                save(add(group, n, ".xml", "application/alto+xml"), page)
            elif page:
                save(
                    add(group, n, ".xml", PAGE), page_xml(f"{group}_{n}", page, f"IMG/IMG_{n}.png")
                )
    space.save_mets()


def text_of(path):
    return running_text(read_document(path).lines)


def test_the_tool_description_is_valid():
    assert 'valid="true"' in run("ocrd", "ocrd-tool", TOOL, "validate")
    assert json.loads(TOOL.read_text())["version"] == ocrfix.__version__


def test_a_workflow_step_corrects_records_itself_and_stays_valid(cli):
    workspace(OCR=[OCR[:10], OCR[10:]])
    before = Path("OCR/OCR_1.xml").read_bytes()
    run("ocrd", "process", f"ocrfix -I OCR -O COR,REPORT {LETTERS} -P keep_original true")
    assert 'valid="true"' in run(
        "ocrd", "workspace", "validate", "--page-coordinate-consistency", "poly"
    )
    expected = ocrfix.correct(EVAL_OCR.read_text(), "reynaerde", method="maxihmm")
    assert f"{text_of('COR/COR_1.xml')}\n{text_of('COR/COR_2.xml')}\n" == expected.text
    assert Path("OCR/OCR_1.xml").read_bytes() == before
    entries = read_jsonl("REPORT/REPORT_1.jsonl") + read_jsonl("REPORT/REPORT_2.jsonl")
    assert [entry["text"] for entry in entries] == [edit.text for edit in expected.edits]
    cli("apply", "OCR/OCR_1.xml", "REPORT/REPORT_1.jsonl", "-o", "again.xml")
    assert text_of("again.xml") == text_of("COR/COR_1.xml")
    (step,) = etree.parse("COR/COR_1.xml").xpath("//*[@value='ocrd-ocrfix']")
    assert step.get("name") == "recognition/post-correction"
    assert step.xpath(".//*[@type='method']/@value") == ["maxihmm"]
    assert f"ocrd-ocrfix v{ocrfix.__version__}" in Path("mets.xml").read_text()


def test_further_groups_are_other_readings_as_in_a_collection(cli):
    pages = [slice(0, 7), slice(7, 14), slice(14, 20)]
    other = [alto("\n".join(TRUTH[page])) for page in pages[:2]]
    workspace(OCR=[*(OCR[page] for page in pages), None], OTHER=[*other, None, other[0]])
    run("ocrd-ocrfix", "-I", "OCR,OTHER", "-O", "COR,REPORT")
    for n, page in enumerate(other, 1):
        save(f"readings/OTHER/OCR_{n}.xml", page)
    cli("correct", "OCR", "--with", "readings/OTHER", "-o", "out", "--report", "report", "-j", 1)
    assert sorted(path.name for path in Path("COR").iterdir()) == [f"COR_{n}.xml" for n in "123"]
    entries = [entry for n in "123" for entry in read_jsonl(f"REPORT/REPORT_{n}.jsonl")]
    assert entries == read_jsonl("report")
    assert any(["OTHER"] in entry.get("support", ()) for entry in entries)
    assert all(text_of(f"COR/COR_{n}.xml") == text_of(f"out/OCR_{n}.xml") for n in "123")


def test_evaluate_pairs_the_groups_of_a_mets_file_by_page(cli):
    workspace(OCR=[OCR[:10], OCR[10:]], GT=[None, TRUTH[10:]], COR=[OCR[:10], TRUTH[10:]])
    groups = "--ocr mets.xml#OCR --truth mets.xml#GT --corrected mets.xml#COR"
    figures = json.loads(cli("evaluate", *groups.split(), "--json").stdout)
    words = list(zip(" ".join(OCR[10:]).split(), " ".join(TRUTH[10:]).split(), strict=True))
    assert (figures["words"], figures["fixed"]) == (len(words), sum(a != b for a, b in words))


def test_every_command_takes_a_group_with_its_report(cli):
    workspace(OCR=[OCR[:10], OCR[10:]])
    save("OCR/stray.xml", alto("BEWAEHT"))
    group, model = "mets.xml#OCR", ("-m", "reynaerde", "--method", "maxihmm")
    cli("correct", group, *model, "-o", "out", "--report", "report", "-j", 1)
    cli("apply", group, "report", "-o", "again")
    assert tree("again") == tree("out") and sorted(tree("out")) == ["OCR_1.xml", "OCR_2.xml"]
    assert "no scan" not in cli("review", group, "--report", "report", "-o", "page.html").stderr
    assert "needs --report" in cli("review", group, "-o", "page.html", status=2).stderr
    save("decisions", jsonl(entry | {"reviewed": True} for entry in read_jsonl("report")))
    assert ocrfix.train(reviewed=[(group, "decisions")]).letters.marginal


def test_a_damaged_reading_costs_no_page_and_a_private_page_stays_private(cli):
    workspace(OCR=[OCR], OTHER=[alto("DIE COMT")[:-30]])
    Path("OCR/OCR_1.xml").chmod(0o600)
    said = run("ocrd-ocrfix", "-I", "OCR,OTHER", "-O", "COR,REPORT", "-P", "model", "reynaerde")
    assert "the reading OTHER went unused" in said
    for path in ("COR/COR_1.xml", "REPORT/REPORT_1.jsonl"):
        assert Path(path).stat().st_mode & 0o777 == 0o600


def test_splitting_a_word_that_sticks_out_of_its_line_adds_no_error():
    data = page_xml("p", ["ofthe king"], "p.png").replace(
        "0,0 50,0 50,9 0,9", "0,0 50,0 50,20 0,20"
    )
    edits = [ocrfix.Edit(1, 0, 5, "ofthe", "of the")]
    before = parseString(data.encode(), silence=True)
    after = parseString(parse_document(data.encode(), "p").write(edits).data, silence=True)

    def errors(page):
        return PageValidator.validate(ocrd_page=page).errors

    assert (len(errors(before)), len(errors(after))) == (1, 2)
    clip_new_words(after, word_outlines(before))
    assert errors(after) == []


def test_alto_stays_alto_and_half_a_word_is_left_alone(cli):
    workspace(OCR=[alto("DIE BE-"), alto("BEWAEHT BEWAEHT")])
    run("ocrd-ocrfix", "-I", "OCR", "-O", "COR", "-g", "P2", *LETTERS.split())
    assert [path.read_text() for path in Path("COR").iterdir()] == [alto("BEWAEHT BEWAENT")]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-O COR -P model absent", 1, "Error: cannot read absent"),
        (f"-O OCR --overwrite {LETTERS}", 2, "an input group is never replaced"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(cli, arguments, status, message):
    workspace(OCR=[OCR])
    before = Path("mets.xml").read_bytes()
    said = run("ocrd-ocrfix", "-I", "OCR", *arguments.split(), status=status)
    assert message in said.splitlines()[-1]
    assert Path("mets.xml").read_bytes() == before


def test_the_missing_extra_is_named(monkeypatch):
    from ocrfix.ocrd import main

    monkeypatch.setitem(sys.modules, "ocrd", None)
    with pytest.raises(SystemExit, match=r"pip install 'ocrfix\[ocrd\]'"):
        main()
