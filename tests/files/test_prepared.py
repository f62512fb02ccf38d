"""Prepared word lists are kept, and give what a fresh one gives."""

import subprocess
import sys

import pytest

from ocrfix.model import prepared
from ocrfix.model.wordlists import lexicon_source


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(prepared, "user_cache_path", lambda *_, **__: tmp_path)
    return tmp_path / "word-lists"


def size(name, *words):
    return prepared.prepared(name, lambda: lexicon_source(words)).size


def test_a_list_is_made_once_and_again_if_its_file_is_cut_off(folder):
    assert size("en", "one") == size("en", "one", "two") == 5
    (path,) = folder.iterdir()
    path.write_bytes(path.read_bytes()[:-40])
    assert size("en", "one", "two") == 10


def test_other_code_does_not_get_the_list(folder, monkeypatch):
    size("en", "one")
    monkeypatch.setattr(prepared, "toolchain", lambda: "another")
    assert size("en", "one", "two") == 10


def test_only_a_few_are_kept(folder):
    for name in "abcdefg":
        size(name, name)
    assert len(list(folder.iterdir())) == 4


def test_a_folder_that_cannot_be_written_stops_nothing(folder):
    folder.touch()
    assert size("en", "one") == 5


def test_a_new_process_corrects_the_same_with_a_kept_list(tmp_path, monkeypatch):
    pytest.importorskip("wordfreq")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    page = tmp_path / "page.txt"
    line = "Það var einu sinni maður sem hét Jón og hann fór til {} með {}.\n"
    page.write_text(line.format("Reykjavikur", "hcnni") + line.format("sjávar", "þcim"), "utf-8")
    command = [sys.executable, "-m", "ocrfix", "correct", page, "--language", "is"]
    for name in "first", "second":
        subprocess.run([*command, "--report", tmp_path / name], check=True, capture_output=True)
    assert (tmp_path / "first").read_text("utf-8") == (tmp_path / "second").read_text("utf-8") != ""
