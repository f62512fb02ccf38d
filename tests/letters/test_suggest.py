"""The context corrector's candidates for single words."""

import json

import pytest

import ocrfix
from ocrfix.pipeline.suggest import suggest


def test_with_a_language_alone_the_best_reading_comes_first(cli):
    words = "fhall", "(tbe),", "shall", "fhall"
    lines = cli("suggest", *words, "--method", "context", "--language", "en", "--json").stdout
    found = list(map(json.loads, lines.splitlines()))
    assert [own["candidates"][0] for own in found] == ["shall", "(the),", "shall", "shall"]
    assert all(own["word"] in own["candidates"] for own in found)


def test_a_model_serves_too_and_the_letter_methods_point_to_it(cli, tmp_path):
    (tmp_path / "clean.txt").write_text("We shall go when they shall come, and so shall he.\n" * 40)
    cli("train", "clean.txt", "-o", "model")
    assert (
        cli("suggest", "fhall", "-m", "model", "--method", "context").stdout.split()[1] == "shall"
    )
    assert "--method context" in cli("suggest", "fhall", "-m", "model").stderr


def test_a_list_that_is_cut_says_so_and_what_is_no_word_stands_alone():
    cut, *others = suggest(["fhall", "", "a b", "?", "x" * 500], language="en", limit=1)
    assert (cut.candidates, cut.complete) == (["shall"], False)
    assert all(own.candidates == [own.word] and own.complete for own in others)


def test_a_single_word_needs_a_model_or_a_language():
    with pytest.raises(ocrfix.OcrfixError, match="--language or -m"):
        suggest("fhall", method="context")
