"""Compiling ahead and on several cores."""

import os
import signal
import subprocess
import sys

import numba
import numpy as np
import pytest

from experiments.record_plan import recorded_plan
from ocrfix import jit
from ocrfix.jit.plan import built, described, read_plan

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

HELPED = """
from ocrfix import hmm, load_model
from ocrfix.hmm.best_path import _viterbi
from ocrfix.jit import helpers

helpers.available_cores = lambda: 2
start = helpers._Team.start
def start_and_wait(team, work, n):
    start(team, work, n)
    for helper in team._helpers:
        helper.wait()
helpers._Team.start = start_and_wait
print(hmm.viterbi(load_model("reynaerde").letters.hmm(1), [[3, 8, 4]]).paths[0].tolist())
print(len(_viterbi.for_python.stats.cache_misses), helpers._team().folder)
"""


def test_the_hooks_that_make_compiling_quick_are_present():
    assert jit.compiler.__name__ == "ocrfix.jit.tuned"


def test_the_plan_knows_nearly_all_that_is_called():
    def keys(plan):
        return {(entry.kernel, tuple(map(built, entry.types))) for entry in plan}

    called, planned = keys(recorded_plan()), set()
    for entry in read_plan():
        try:
            planned |= keys([entry])
        except (AttributeError, ImportError):
            continue
    assert len(called & planned) > 0.8 * len(called), "run python -m experiments.record_plan"


def test_a_type_comes_back_from_its_description():
    from ocrfix.text.characters import TRAITS

    frozen = np.frombuffer(b"abcd", np.uint8)
    for value in (
        1,
        1.0,
        None,
        True,
        np.uint64(1),
        (1, 2.0),
        frozen,
        np.zeros((3, 3))[:, 1],
        TRAITS,
    ):
        assert built(described(numba.typeof(value))) == numba.typeof(value)


def test_a_helper_compiles_what_its_parent_then_only_loads(tmp_path):
    """The cache is the usual one but for one kernel, so that the helper has little to do."""
    from ocrfix.hmm.best_path import _viterbi
    from ocrfix.jit.folders import cache_folders
    from ocrfix.pipeline.rehearsal import WORKS

    WORKS["hmm"]()
    for folder in cache_folders(_viterbi.for_python._cache._source):
        for stored in folder.glob("best_path._viterbi.*.nbc"):
            stored.unlink()
    done = subprocess.run([sys.executable, "-c", HELPED], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    path, (n_compiled, folder) = done.stdout.splitlines()[0], done.stdout.splitlines()[1].split()
    assert (path, n_compiled) == ("[3, 8, 4]", "0")
    assert not os.path.exists(folder)  # noqa: PTH110


def test_the_command_compiles_everything(cli):
    assert cli("compile", "-j", 1).stderr.endswith("Everything is compiled.\n")
    program = (
        "import sys, ocrfix; ocrfix.correct('Tbe fhip and 1O men', 'reynaerde');"
        "ocrfix.suggest('comt', 'reynaerde'); print('ocrfix.jit.helpers' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@jit.kernel
def _arrays_after_a_while(n):
    total = 0.0
    for i in range(n):
        total += np.sqrt(total + i)
    return np.full(2, total), np.zeros(2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_ctrl_c_inside_a_kernel_is_a_keyboard_interrupt():
    _arrays_after_a_while(1)
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            for _ in range(1000):
                _arrays_after_a_while(10_000_000)
    finally:
        signal.signal(signal.SIGVTALRM, usual)
