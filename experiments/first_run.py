"""Seconds until the first `ocrfix correct --language en` is done, with nothing compiled yet.

    python experiments/first_run.py [OTHER_COMMAND]

OTHER_COMMAND is another release's `ocrfix`, to compare with.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from command_speed import cpu_seconds

PAGE = Path(__file__).resolve().parents[1] / "docs" / "examples" / "page.txt"


def first_run(command: list[str]) -> tuple[float, float]:
    """The time on the clock, and the CPU time of all processes."""
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "XDG_CACHE_HOME": cache}
        arguments = [*command, "correct", str(PAGE), "--language", "en"]
        clock, cpu = time.perf_counter(), cpu_seconds()
        subprocess.run(arguments, env=environment, check=True, capture_output=True)
        return time.perf_counter() - clock, cpu_seconds() - cpu


if __name__ == "__main__":
    clock, cpu = first_run([sys.executable, "-m", "ocrfix"])
    print(f"this release: {clock:.1f} s, and {cpu:.1f} s of CPU time")
    if sys.argv[1:]:
        other, cpu = first_run(sys.argv[1:])
        print(f"the other: {other:.1f} s, and {cpu:.1f} s of CPU time; ratio {clock / other:.2f}")
