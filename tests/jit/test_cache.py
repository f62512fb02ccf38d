"""Compiling: once, never stale, and wherever the package is installed."""

import os
import subprocess
import sys

import pytest

from ocrfix.jit.fingerprint import fingerprint

CALLEE = """
from typing import NamedTuple
import numpy as np
from ocrfix.jit import kernel

WIDTH = {width}
CELL = np.dtype("{cell}")

class Pair(NamedTuple):
    {fields[0]}: int
    {fields[1]}: int

@kernel
def total(n):
    return np.ones(n).sum() * {factor}
"""

PROGRAM = """
import logging, os, sys
if os.environ.get("WITHOUT_HOOKS"):
    sys.modules["ocrfix.jit.tuned"] = None
if os.environ.get("DISK_FULL"):
    import resource, signal
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
if os.environ.get("READ_ONLY"):
    import tempfile
    def refuse(**_):
        raise PermissionError
    tempfile.TemporaryFile = refuse
import numpy as np
from callee import CELL, WIDTH, Pair, total
from ocrfix.jit import kernel

@kernel
def doubled(pair):
    return 2 * total(pair.a) + WIDTH + np.empty(1, CELL).itemsize

logging.basicConfig(level=logging.INFO, format="%(message)s")
print(int(doubled(Pair(3, 4))), "numba.np.linalg" in sys.modules)
"""

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache folder")


class Installed:
    """A program of two files, with a home folder and a cache of its own."""

    def __init__(self, root):
        self.root, self.cache = root, root / "cache"
        (root / "program.py").write_text(PROGRAM)
        self.change()

    def change(self, factor=1, width=0, cell="u1", fields="ab"):
        text = CALLEE.format(factor=factor, width=width, cell=cell, fields=fields)
        (self.root / "callee.py").write_text(text)

    def run(self, **settings):
        """The result, whether the compiler was imported, and the messages."""
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        environment |= {"NUMBA_CACHE_DIR": self.cache, "XDG_CACHE_HOME": self.root / "home"}
        command = [sys.executable, "-B", self.root / "program.py"]
        done = subprocess.run(command, env=environment | settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        result, compiled = done.stdout.split()
        return int(result), compiled == "True", done.stderr.splitlines()


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path)


def test_code_is_compiled_once_and_again_when_anything_in_it_changes(installed):
    result, compiled, [message] = installed.run()
    assert (result, compiled) == (7, True)
    assert "ocrfix compile" in message
    assert installed.run() == (7, False, [])
    installed.change(width=100)
    assert installed.run() == (107, True, []), "and nothing is announced again"
    installed.change(width=100, fields="ba")
    assert installed.run()[0] == 109


def test_the_fingerprint_follows_what_a_kernel_uses_and_nothing_else():
    def of(above="", **values):
        scope = {"__name__": "callee"}
        values = {"factor": 1, "width": 0, "cell": "u1", "fields": "ab"} | values
        exec(above + CALLEE.format(**values), scope)
        exec("import types; other = types.ModuleType('other'); other.N = WIDTH + 1", scope)
        exec("TABLE = np.arange(3) * WIDTH; NESTED = (1, (WIDTH,))", scope)
        uses = ["WIDTH", "CELL", "total(1)", "other.N", "TABLE[1]", "NESTED", "Pair(1, 2).a"]
        return {use: fingerprint(eval(f"lambda: {use}", scope), {}) for use in uses}

    def changed(**values):
        return {use for use, digest in of(**values).items() if digest != of()[use]}

    assert changed(above="# A comment.\n\nUNUSED = 1\n") == set()
    assert changed(width=1) == {"WIDTH", "other.N", "TABLE[1]", "NESTED"}
    assert changed(cell="u2") == {"CELL"}
    assert changed(factor=2) == {"total(1)"}
    assert changed(fields="ba") == {"Pair(1, 2).a"}


@posix_only
def test_a_failed_write_or_a_damaged_file_brings_back_no_earlier_code(installed):
    installed.run()
    installed.change(factor=10)
    assert installed.run(DISK_FULL="1")[0] == 61
    assert installed.run()[:2] == (61, True)
    [stored] = installed.cache.rglob("*.nbc")
    assert not list(installed.cache.rglob("*.part"))
    data = stored.read_bytes()
    stored.write_bytes(data[:500] + bytes(100) + data[600:])
    assert installed.run()[:2] == (61, True)


def test_without_the_private_hooks_code_is_still_kept_and_never_stale(installed):
    assert installed.run(WITHOUT_HOOKS="1")[0] == 7
    [stored] = installed.cache.rglob("program*.nbc")
    written = stored.stat().st_mtime_ns
    assert installed.run(WITHOUT_HOOKS="1")[0] == 7
    assert stored.stat().st_mtime_ns == written
    installed.change(factor=10, width=100)
    assert installed.run(WITHOUT_HOOKS="1")[0] == 161


@posix_only
def test_the_users_folder_stands_in_and_a_cache_is_read_though_it_cannot_be_written(installed):
    installed.cache.touch()  # Permissions do not stop root, but a file in a folder's place does.
    result, _, [message] = installed.run(READ_ONLY="1")
    assert result == 7
    assert "NUMBA_CACHE_DIR" in message
    installed.run()
    assert list((installed.root / "home").rglob("*.nbc"))
    assert installed.run(READ_ONLY="1") == (7, False, [])
