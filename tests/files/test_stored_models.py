"""Models from other versions of ocrfix open, because their material is the model.

``stored/format-2.model.xz`` was written by the first release, from made-up prose, a corpus, a
reviewed page, a table and a forbidden pair. After a change to what a model derives from its
material, raise ``RECIPE`` and run ``python -m tests.files.test_stored_models``.
"""

import json
import logging
import lzma
import random
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import ocrfix
from ocrfix.model import file as model_file
from ocrfix.model.forest import NO_TREES
from ocrfix.model.material import Material
from ocrfix.text.alignment import Passage
from ocrfix.training.context import boosting, ranker, train_context
from tests.context.texts import PAGE, lines_of, misread, prose
from tests.samples import model_bytes, save

STORED = Path(__file__).parent / "stored"
FORMAT_2 = lzma.decompress((STORED / "format-2.model.xz").read_bytes())
TRUTH = "\n".join(prose(random.Random(8), 6)) + "\n"
OCR = misread(TRUTH, random.Random(8))


@pytest.fixture
def old(tmp_path):
    return save(tmp_path / "old.model", FORMAT_2)


def test_a_format_2_model_is_rebuilt_whole_and_left_as_it_is(old, caplog):
    model = ocrfix.load_model(old)
    assert OCR != TRUTH == ocrfix.correct(OCR, model).text
    assert model.material.reviewed == [("bard ", "hard ")]
    assert ("k", "lc", 0.01) in model.material.confusions
    assert model.material.pairs[-1].ocr == "The har- bonr was quiet that rnorning"
    assert model.letters.forbidden == {"QQ"} and model.context.ranker
    assert model.describe()["context"]["words"] == {
        "typed text": 1807,
        "corpus": 215,
        "uncorrected documents": 123,
    }
    (notice,) = [message for message in caplog.messages if "is rebuilt" in message]
    assert "ocrfix train --base" in notice and old.read_bytes() == FORMAT_2


def test_the_letter_methods_need_no_rebuilding(old, caplog):
    assert ocrfix.correct(OCR, old, method="viterbi").text and "is rebuilt" not in caplog.text


def test_the_advised_command_saves_the_rebuilt_model(cli, old, caplog):
    cli("train", "--base", old, "-o", "new.model")
    assert model_bytes(ocrfix.load_model("new.model")) == Path("new.model").read_bytes()
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert Path("new.model").read_bytes() == model_bytes(ocrfix.load_model(old))


def test_workers_get_the_rebuilt_model(cli, old):
    for name in "abc":
        save(f"pages/{name}.txt", OCR)
    said = cli("correct", "pages", "-o", "out", "-m", old, "-j", 2).stderr
    assert said.count("is rebuilt") == 1 and Path("out/c.txt").read_text() == TRUTH


def test_a_model_of_another_recipe_is_rebuilt(tmp_path, monkeypatch, caplog):
    ocrfix.load_model("reynaerde").save(tmp_path / "model")
    with monkeypatch.context() as patch:
        patch.setattr(model_file, "RECIPE", model_file.RECIPE + 1)
        model = ocrfix.load_model(tmp_path / "model")
    assert model_bytes(model) == (tmp_path / "model").read_bytes() and "rebuilt" in caplog.text


def fingerprint():
    """Sums over all that a model derives, and over what its trees are fitted on.

    The trees themselves are left out, since they may differ with LightGBM's version.
    """
    rng, figures = random.Random(1), {}

    def note(name, values):
        figures[name] = float(np.abs(np.asarray(values, float)).sum())

    def boost(parts, n_trees, rate):
        trees = "doubt" if figures else "choice"
        note(f"{trees} trees", [n_trees, 1000 * rate])
        for name in ("start", "label", "weight"):
            note(f"{trees} {name}", np.concatenate([getattr(part, name) for part in parts]))
        rows = np.concatenate([part.features.rows for part in parts])
        for name, column in zip(parts[0].features.names, rows.T, strict=True):
            note(f"{trees} column {name}", column)
        return NO_TREES

    truths = [*prose(rng, 40), *PAGE.split("\n\n"), "Mr. McAdam's well-\nknown café (1,024 ft.)"]
    rng.shuffle(truths)
    pairs = [Passage(misread(truth, rng, 0.1), truth) for truth in truths]
    material = Material(reviewed=[("bard ", "hard ")], corpus=[PAGE.upper()[::-1]])
    with mock.patch.object(ranker, "boost", boost):
        models = {
            "ranked": train_context(pairs=pairs, documents=[lines_of(OCR)], base=material),
            "adapted": train_context(corpus=truths, documents=[lines_of(OCR)]),
        }
    for kind, model in models.items():
        for name, array in model.to_arrays().items():
            for field in array.dtype.names or ():
                note(f"{kind} {name} {field}", array[field])
    return figures | {k: v for k, v in boosting.SETTINGS.items() if not isinstance(v, str)}


def is_same(figures, stored):
    return figures == pytest.approx(stored["figures"], rel=1e-3)


def test_the_recipe_has_not_changed_without_its_version():
    stored = json.loads((STORED / "recipe.json").read_text())
    assert stored["recipe"] == model_file.RECIPE and is_same(fingerprint(), stored), __doc__


def test_a_changed_weight_changes_the_fingerprint(monkeypatch):
    from ocrfix.correction.context.score import weights

    monkeypatch.setattr(weights, "_IN_ORDER", weights._IN_ORDER * 1.05)
    assert not is_same(fingerprint(), json.loads((STORED / "recipe.json").read_text()))


if __name__ == "__main__":
    path, figures = STORED / "recipe.json", fingerprint()
    stored = json.loads(path.read_text())
    if stored["recipe"] == model_file.RECIPE and not is_same(figures, stored):
        raise SystemExit("The recipe has changed: raise RECIPE in ocrfix/model/file.py first.")
    figures = {k: float(f"{v:.6g}") if isinstance(v, float) else v for k, v in figures.items()}
    path.write_text(json.dumps({"recipe": model_file.RECIPE, "figures": figures}, indent=0) + "\n")
