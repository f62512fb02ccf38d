"""Appendix A.3 of the dissertation, from arrays counted here."""

import json

import numpy as np
import pytest

from ocrfix import hmm
from ocrfix.hmm import CredalSet, ImpreciseHMM
from ocrfix.resources import CORPORA

FORBIDDEN = "QQ QX QV QT QZ QF XQ XV VQ VX XX TQ ZR ZQ NQ XZ ZX"
APPENDIX = [json.loads(line) for line in (CORPORA / "appendix-a3.jsonl").read_text().splitlines()]


def codes(word):
    return [ord(letter) - ord("A") for letter in word]


def words(paths):
    return ["".join(chr(ord("A") + code) for code in path) for path in paths]


OBSERVED = [codes(entry["ocr"]) for entry in APPENDIX]


@pytest.fixture(scope="module")
def counts():
    marginal, transition, emission = np.zeros(26), np.zeros((26, 26)), np.zeros((26, 26))
    texts = [(CORPORA / f"reynaerde-train.{side}.txt").read_text() for side in ("truth", "ocr")]
    for truth, ocr in zip(*(map(codes, text.split()) for text in texts), strict=True):
        marginal[truth[0]] += 1
        np.add.at(transition, (truth[:-1], truth[1:]), 1)
        np.add.at(emission, (truth, ocr), 1)
    return marginal, transition, emission


@pytest.fixture(scope="module")
def model(counts):
    return ImpreciseHMM(*(CredalSet.idm(part, s=1) for part in counts))


def test_three_best(counts):
    precise = ImpreciseHMM(*map(CredalSet.frequencies, counts))
    found = hmm.k_best_viterbi(precise, OBSERVED, 3)
    assert [words(best.paths) for best in found] == [entry["best3"] for entry in APPENDIX]
    assert words(hmm.viterbi(precise, OBSERVED).paths) == [entry["best3"][0] for entry in APPENDIX]


def test_maxihmm(model):
    found = hmm.maxihmm(model, OBSERVED, limit=101)
    assert [words(each.paths) for each in found] == [entry["maxihmm"] for entry in APPENDIX]
    assert hmm.maxihmm(model, OBSERVED).complete.tolist() == [e["complete"] for e in APPENDIX]


def test_estihmm(model):
    printed = [entry for entry in APPENDIX if entry["complete"]]
    found = hmm.estihmm(model, [codes(entry["ocr"]) for entry in printed], limit=1000)
    assert len(printed) == 185
    assert [words(each.paths) for each in found] == [entry["estihmm"] for entry in printed]


def test_verdicts_need_no_lists(model):
    determinate = hmm.determinacy(model, OBSERVED).determinate
    assert determinate.tolist() == [len(entry["maxihmm"]) == 1 for entry in APPENDIX]
    rivals = hmm.strongest_rivals(model, OBSERVED, OBSERVED)
    best = hmm.best_undominated(model, OBSERVED)
    for entry, rival, ranked in zip(APPENDIX, words(rivals.paths), best, strict=True):
        if entry["complete"]:
            assert (rival == entry["ocr"]) == (entry["ocr"] in entry["maxihmm"])
            assert {rival, *words(ranked.paths)} <= set(entry["maxihmm"])
        assert len(ranked.paths) == min(9, len(entry["maxihmm"]))


def test_forbidden_pairs(counts):
    forbidden = np.zeros((26, 26), bool)
    for pair in FORBIDDEN.split():
        forbidden[tuple(codes(pair))] = True
    marginal, transition, emission = counts
    model = ImpreciseHMM(
        CredalSet.idm(marginal, 1),
        CredalSet.idm(transition, 1, forbidden),
        CredalSet.idm(emission, 1),
    )
    [found] = hmm.maxihmm(model, [codes("PANUER")])
    assert words(found.paths) == ["PANUER", "PANXER", "QANUER", "QANXER", "WANUER", "WANXER"]


def test_the_vacuous_model_changes_nothing_and_doubts_everything(counts):
    model = ImpreciseHMM(*(CredalSet.idm(part, np.inf) for part in counts))
    for method in ("maxihmm", "estihmm"):
        assert hmm.strongest_rivals(model, OBSERVED, OBSERVED, method).maximal.all()
        assert hmm.determinacy(model, OBSERVED, method).several.all()
        assert (hmm.best_undominated(model, OBSERVED, method=method).counts == 9).all()
