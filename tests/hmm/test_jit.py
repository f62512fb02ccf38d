"""Compiling: once, announced, and wherever the package is installed."""

import os
import subprocess
import sys

import pytest

CALLEE = """
import numpy as np
from ocrfix.jit import kernel

@kernel
def total(n):
    return np.ones(n).sum() * {factor}
"""

PROGRAM = """
import logging, sys
from callee import total
from ocrfix.jit import kernel

@kernel
def doubled(n):
    return 2 * total(n)

@kernel
def unused(n):
    return n

logging.basicConfig(level=logging.INFO, format="%(message)s")
print(doubled(3), "numba.np.linalg" in sys.modules)
"""


@pytest.fixture
def installed(tmp_path):
    folder = tmp_path / "installed"
    folder.mkdir()
    (folder / "callee.py").write_text(CALLEE.format(factor=1))
    (folder / "program.py").write_text(PROGRAM)
    return folder


def run(installed):
    """Return the result, whether the compiler was imported, and the messages."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
    home = installed.parent / "home"
    environment |= {"HOME": str(home), "XDG_CACHE_HOME": str(home / ".cache")}
    done = subprocess.run(
        [sys.executable, installed / "program.py"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return (*done.stdout.split(), done.stderr.splitlines())


def block(folder):
    """Permissions do not stop root, but a file in a folder's place stops everyone."""
    folder.touch()


def test_the_first_run_compiles_what_it_needs_and_says_so_once(installed):
    result, compiler_imported, [message] = run(installed)
    assert (result, compiler_imported) == ("6.0", "True")
    assert "done once" in message
    assert len(list(installed.rglob("*.nbc"))) == 1
    assert run(installed) == ("6.0", "False", [])

    (installed / "callee.py").write_text(CALLEE.format(factor=10))
    assert run(installed)[0] == "60.0", "a changed callee in another file is noticed"


def test_a_damaged_cache_is_replaced(installed):
    run(installed)
    for index in installed.rglob("*.nbc"):
        index.write_bytes(index.read_bytes()[:40])
    assert run(installed)[0] == "6.0"
    assert run(installed) == ("6.0", "False", [])


@pytest.mark.skipif(sys.platform == "win32", reason="the cache folder does not follow HOME")
def test_a_read_only_installation_caches_in_the_users_folder(installed):
    block(installed / "__pycache__")
    assert run(installed)[0] == "6.0"
    assert list((installed.parent / "home").rglob("*.nbc"))
    assert run(installed) == ("6.0", "False", [])


@pytest.mark.skipif(sys.platform == "win32", reason="the cache folder does not follow HOME")
def test_with_nothing_writable_it_runs_and_names_the_remedy(installed):
    block(installed / "__pycache__")
    block(installed.parent / "home")
    result, _, [message] = run(installed)
    assert result == "6.0"
    assert "NUMBA_CACHE_DIR" in message
