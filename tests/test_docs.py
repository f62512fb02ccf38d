"""The examples of the README and the manual are run, so that they stay true.

A page's `python` and `console` blocks run in order in one folder, which starts with `corpora/`
and the contents of `docs/examples/`. Each section of the guide starts afresh. In a `console` block,
a line that starts with `$ ` is a command, and each line under it must occur in its output, with
`...` for anything.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from experiments.browser import chromium
from tests.rereading.conftest import Server

ROOT = Path(__file__).resolve().parents[1]
README, GUIDE = ROOT / "README.md", ROOT / "docs/guide.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
BEFORE_AND_AFTER = re.compile(r"```sh\n(ocrfix correct .*)\n```\n\n```text\n([^`]*)```")
SAVED_ANSWERS = re.compile(r"\S+\.(?:reviewed|audit)\.jsonl")


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def examples():
    """Each page that has examples, and each such section of the guide."""
    texts = {page.name: text_of(page) for page in PAGES if page != GUIDE}
    for section in text_of(GUIDE).split("\n## "):
        texts[f"{GUIDE.name}#{anchor(section.splitlines()[0])}"] = section
    found = {name: BLOCK.findall(text) for name, text in texts.items()}
    return [pytest.param(blocks, id=name) for name, blocks in found.items() if blocks]


@pytest.fixture
def folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("OCRFIX_LLM_KEY", "")
    shutil.copytree(ROOT / "corpora", tmp_path / "corpora")
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture
def language_model():
    """A server on this machine that stands in for the one that an example names."""
    with Server() as server:
        server.answer = lambda passage, _: passage.replace("bouts", "boats")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def need(program):
    if not shutil.which(program):
        pytest.skip(f"this example needs {program} on PATH")


def run(command, folder):
    if "--reread" in command:
        need("tesseract")
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


def shows(output, expected):
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
    return re.search(".*?".join(pieces), " ".join(output.split()))


def answer_and_save(folder):
    """Do a reviewer's part on the folder's one review page: accept a word, and press Save."""
    need("chromium")
    (page,) = folder.glob("*.html")
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto(page.as_uri())
        tab.locator("main [aria-current]").first.wait_for()
        tab.keyboard.press("Enter")
        with tab.expect_download() as download:
            tab.get_by_role("button", name="Save", exact=True).click()
        download.value.save_as(folder / download.value.suggested_filename)


@pytest.mark.parametrize("blocks", examples())
def test_the_examples_run(blocks, folder, language_model):
    for language, block in blocks:
        if language == "python":
            (folder / "example.py").write_text(block, encoding="utf-8")
            run(f'"{sys.executable}" example.py', folder)
            continue
        for command, expected in COMMAND.findall(block):
            if not all((folder / name).exists() for name in SAVED_ANSWERS.findall(command)):
                answer_and_save(folder)
            output = run(re.sub(r"(?<=--llm )\S+", language_model.address, command), folder)
            for line in expected.splitlines():
                assert shows(output, line), f"$ {command}\nlacks {line!r} in\n{output}"
            assert "--llm" not in command or language_model.requests


@pytest.mark.parametrize("number", [0, 1], ids=["long s", "reread"])
def test_the_readme_shows_real_input_and_output(number, folder):
    command, shown = BEFORE_AND_AFTER.findall(text_of(README))[number]
    command = command.replace("docs/examples/", "")
    texts = {"before": run(f"{command} -s inf", folder), "after": run(command, folder)}
    lines = [line.split(maxsplit=1) for line in shown.splitlines() if line]
    assert {side for side, _ in lines} == set(texts)
    for side, line in lines:
        assert shows(texts[side], line), f"$ {command}\nlacks {line!r} in\n{texts[side]}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    def exists(name, heading):
        target = page.parent / name if name else page
        if not (heading and target.exists()):
            return target.exists()
        return heading in map(anchor, re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE))

    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text_of(page))
    assert [link for link in links if not exists(*link)] == []


def test_the_reference_names_every_option():
    import click

    from ocrfix.cli import COMMANDS, ocrfix

    reference = text_of(ROOT / "docs/commands.md")
    flags = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", reference))
    for name in COMMANDS:
        options = [p for p in ocrfix.get_command(None, name).params if isinstance(p, click.Option)]
        assert f"ocrfix {name}" in reference
        assert [option.name for option in options if flags.isdisjoint(option.opts)] == []


def test_the_languages_in_the_reference_exist():
    from ocrfix.model.languages import packages

    rows = re.findall(r"from (\w+) \| ([a-z ]+) \|", text_of(ROOT / "docs/commands.md"))
    listed = {code: package for package, codes in rows for code in codes.split()}
    assert listed
    assert listed.items() <= packages().items()  # A newer package may bring more.
