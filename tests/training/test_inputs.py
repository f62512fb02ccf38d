"""What `train` takes, and what it tells its user."""

import io
import json
import os
import random
import stat
from pathlib import Path

import pandas as pd
import pytest

import ocrfix
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.text.alignment import align
from ocrfix.training.checks import look_swapped
from ocrfix.training.data import TrainingData
from tests.context.texts import PAGE, misread, prose
from tests.samples import EVAL_OCR, TRAIN_OCR, TRAIN_TRUTH, alto, save

TRUTHS = list(prose(random.Random(0), 20))
OCRS = [misread(truth, random.Random(k)) for k, truth in enumerate(TRUTHS)]
TRUTH, OCR = "\n".join(TRUTHS), "\n".join(OCRS)


@pytest.fixture
def gathered(monkeypatch, tmp_path):
    """Call `train`, and return the texts that it would count."""
    monkeypatch.chdir(tmp_path)
    found, count = [], TrainingData.count
    monkeypatch.setattr(TrainingData, "count", lambda *args: found.append(args[0]) or count(*args))
    return lambda *corpus, **options: ocrfix.train(*corpus, **options) and found[-1]


def test_pairs_in_memory_are_the_same_in_every_form(gathered):
    table = pd.DataFrame({"OCR": [*OCRS, None], "truth": [*TRUTHS, None]})
    expected = gathered(pairs=zip(OCRS, TRUTHS, strict=True)).pairs
    assert [(p.ocr, p.truth) for p in expected] == list(zip(OCRS, TRUTHS, strict=True))
    assert gathered(pairs=table).pairs == gathered(table).pairs == expected
    assert gathered(ocr=table["OCR"], truth=table["truth"]).pairs == expected
    assert gathered(ocr=iter(OCRS), truth=TRUTHS).pairs == expected
    files = gathered(ocr=save("ocr.txt", OCR), truth=save("truth.txt", TRUTH)).pairs
    assert gathered(ocr=OCR, truth=io.StringIO(TRUTH)).pairs == files


def test_a_text_is_never_opened_as_a_path(gathered):
    save("secret", "not to be read")
    assert gathered(pd.Series(["secret", None])).corpus == ["secret"]
    assert gathered(io.StringIO("secret")).corpus == ["secret"]
    assert gathered(["secret", PAGE]).corpus == ["secret", PAGE.rstrip()]
    assert [lines[0].text for lines in gathered(adapt=OCRS).documents] == OCRS
    with pytest.raises(InputError, match="empty"):
        gathered(pd.Series([None, ""]))


def test_a_mistyped_name_is_never_taken_for_a_text(cli):
    assert "my typed pages" in cli("train", "my typed pages", "-o", "model", status=1).stderr


def test_an_unknown_language_fails_at_once():
    with pytest.raises(UsageError, match="xx"):
        ocrfix.train(language="xx")


def test_swapped_sides_get_a_notice(gathered, caplog):
    gathered(ocr=OCR, truth=TRUTH)
    gathered(ocr=TRAIN_OCR, truth=TRAIN_TRUTH)
    assert not caplog.messages
    gathered(ocr=TRUTH, truth=OCR)
    gathered(ocr=TRAIN_TRUTH, truth=TRAIN_OCR)
    assert ["look swapped" in message for message in caplog.messages] == [True, True]


def test_real_pairs_look_swapped_only_when_they_are(shared):
    for path in sorted((shared / "realocr").glob("*/dev.jsonl")):
        records = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))[:60]
        for sides in (("ocr", "truth"), ("truth", "ocr")):
            passages = [p for r in records for p in align(*map(r.get, sides)).passages]
            assert look_swapped(passages) == (sides[0] == "truth"), path


def test_stretches_that_were_left_out_are_placed(gathered, caplog):
    advert = " ".join(f"Xq{k}z" for k in range(30))
    ocr = save("ocr.txt", "\n".join([*OCRS[:6], "", advert, *OCRS[6:]]))
    gathered(ocr=ocr, truth=save("truth.txt", TRUTH))
    (notice,) = caplog.messages
    assert "left out 1 stretch" in notice
    assert any(f"ocr.txt, line {line}, from " in notice for line in (6, 8)) and "Xq0z" in notice


def test_other_readings_go_with_their_pages(gathered):
    for k in range(3):
        save(f"ocr/p{k}.xml", alto(OCRS[k]))
        save(f"truth/p{k}.txt", TRUTHS[k])
    save("other/p1.txt", other := TRUTHS[1].replace("e", "c", 2))
    data = gathered(ocr="ocr", truth="truth", adapt="ocr", readings="other")
    assert [[r.lines[0].text for r in own] for own in data.readings] == [[], [other]]
    assert len(data.documents) == len(data.pairs) == 3
    data = gathered(ocr="ocr", truth="truth", readings="other")
    assert [lines[0].text for lines in data.documents] == [OCRS[1]]
    assert [[reading.name for reading in own] for own in data.readings] == [["other"]]
    with pytest.raises(UsageError, match="--with needs"):
        gathered("truth", readings="other")
    with pytest.raises(UsageError, match="must be a folder"):
        gathered(adapt=["ocr/p0.xml", "ocr/p1.xml"], readings="other/p1.txt")


def test_passages_keep_their_line_ends_and_confidences(gathered):
    marked = alto(OCR).replace('CONTENT="the"', 'CONTENT="the" WC="0.25"')
    data = gathered(ocr=save("ocr.xml", marked), truth=save("truth.txt", TRUTH))
    lines = [line for passage in data.pairs for line in passage.lines()]
    assert len(data.pairs) > 2 and len(lines) >= len(OCRS)
    values = [
        pair for line in lines for pair in zip(line.text.split(), line.confidences, strict=True)
    ]
    assert [word for word, value in values if value == 0.25] == ["the"] * OCR.split().count("the")
    assert "the" in OCR.split()


def test_pages_are_paired_through_a_mets_file(gathered):
    def group(name, files):
        entries = "".join(
            f'<file ID="{name}{k}" MIMETYPE="text/plain">'
            f'<FLocat LOCTYPE="OTHER" l:href="{path}"/></file>'
            for k, path in enumerate(files)
        )
        return f'<fileGrp USE="{name}">{entries}</fileGrp>'

    ocr = [save(f"a/{name}.txt", OCRS[k]) for k, name in enumerate("xy")]
    truth = [save(f"b/{name}.txt", TRUTHS[k]) for k, name in enumerate("yx")]
    pages = "".join(
        f'<div TYPE="page" ID="p{k}"><fptr FILEID="OCR{k}"/><fptr FILEID="GT{k}"/></div>'
        for k in (0, 1)
    )
    save(
        "mets.xml",
        '<mets xmlns="http://www.loc.gov/METS/" xmlns:l="http://www.w3.org/1999/xlink">'
        f"<fileSec>{group('OCR', ocr)}{group('GT', truth)}</fileSec>"
        f'<structMap TYPE="PHYSICAL"><div>{pages}</div></structMap></mets>',
    )
    data = gathered(ocr="mets.xml#OCR", truth="mets.xml#GT")
    assert [passage.truth for passage in data.pairs] == TRUTHS[:2]


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_a_model_is_no_more_readable_than_its_texts(cli):
    save("pages/private.txt", EVAL_OCR.read_text()).chmod(0o600)
    cli("train", "pages", "-o", "one")
    cli("train", "--base", "one", "-o", "two")
    ocrfix.train("pages").save("three")
    ocrfix.load_model("one").save("four")
    modes = {stat.S_IMODE(Path(name).stat().st_mode) for name in ("one", "two", "three", "four")}
    assert modes == {0o600}


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.tsv", "pairs.parquet", "pairs.jsonl"])
def test_pairs_come_from_any_table_whatever_the_order_of_its_columns(gathered, cli, name):
    table = pd.DataFrame({"page": range(len(OCRS)), "truth": TRUTHS, "ocr": OCRS})
    if name.endswith("sv"):
        table.rename(columns=str.upper).to_csv(name, sep=";" if "csv" in name else "\t")
    elif name.endswith("parquet"):
        table.to_parquet(name)
    else:
        table.to_json(name, orient="records", lines=True)
    found = gathered(pairs=name).pairs
    assert [(p.ocr, p.truth) for p in found] == list(zip(OCRS, TRUTHS, strict=True))
    scored = cli("evaluate", "--pairs", name, "--corrected", save("out.txt", TRUTH), "--json")
    figures = json.loads(scored.stdout)
    assert figures["cer_before"] > figures["cer_after"] == 0


@pytest.mark.parametrize(
    ("table", "cause"),
    [("ocr,typed\ntbe,the\n", "no column 'truth'"), ("ocr,truth\n", "is empty")],
)
def test_a_table_without_pairs_is_refused(gathered, table, cause):
    with pytest.raises(InputError, match=cause):
        gathered(pairs=save("pairs.csv", table))


def test_beside_text_in_memory_a_reading_has_its_form_or_is_a_file(gathered):
    def readings(**given):
        (own,) = gathered(**given).readings
        return {reading.name: [line.text for line in reading.lines] for reading in own}

    pairs, one = list(zip(OCRS, TRUTHS, strict=True)), {"reading 1": TRUTHS}
    assert readings(adapt=OCR, readings=TRUTH) == readings(adapt=OCRS, readings=TRUTHS) == one
    assert readings(pairs=pairs, readings=pd.Series(TRUTHS)) == one
    assert readings(adapt=OCRS, readings=[TRUTHS, OCRS]) == one | {"reading 2": OCRS}
    assert readings(pairs=pairs, readings=save("b.txt", TRUTH)) == {"b.txt": TRUTHS}
    with pytest.raises(OutputError, match="also an input"):
        gathered(adapt=OCR, readings="b.txt", output="b.txt")
    with pytest.raises(UsageError, match="as paths too"):
        gathered(adapt=save("a.txt", OCR), readings=TRUTH)


def test_a_reading_of_other_pages_is_named_as_unused(cli):
    save("a.txt", OCR), save("good.txt", TRUTH)
    given = "--adapt", "a.txt", "--with", "good.txt", "--with", EVAL_OCR
    said = cli("train", *given, "-o", "model").stderr
    assert f"the reading {EVAL_OCR.name} went unused" in said and "good.txt" not in said
