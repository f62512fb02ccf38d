"""The examples of the README and the manual are run, so that they stay true.

A page's `python` and `console` blocks run in order in one folder, which starts with `corpora/`
and the contents of `docs/examples/`. In a `console` block, a line that starts with `$ ` is a
command, and each line under it must occur in its output, with `...` for anything.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"{command[-1]}\n{done.stdout}"
    return done.stdout


def shows(output, expected):
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
    return re.search(".*?".join(pieces), " ".join(output.split()))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    if "$ tesseract" in text_of(page) and not shutil.which("tesseract"):
        pytest.skip(f"the examples of {page.name} need tesseract on PATH")
    shutil.copytree(ROOT / "corpora", tmp_path / "corpora")
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    for language, block in BLOCK.findall(text_of(page)):
        if language == "python":
            (tmp_path / "example.py").write_text(block, encoding="utf-8")
            run([sys.executable, "example.py"], tmp_path)
            continue
        for command, expected in COMMAND.findall(block):
            output = run(["bash", "-c", command], tmp_path)
            for line in expected.splitlines():
                assert shows(output, line), f"$ {command}\nlacks {line!r} in\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_names_every_option():
    import click

    from ocrfix.cli import COMMANDS, ocrfix

    reference = text_of(ROOT / "docs/commands.md")
    for name in COMMANDS:
        options = [p for p in ocrfix.get_command(None, name).params if isinstance(p, click.Option)]
        assert f"ocrfix {name}" in reference
        assert [o.name for o in options if not any(flag in reference for flag in o.opts)] == []
