"""CPU time of every command, and of its Python function, on a page and on a book.

    python experiments/command_speed.py CLEAN.txt

The clean text should be real prose of 500,000 words or more. Its first 100,000 words, corrupted,
are the book, and the large model is trained on the rest, paired with a corrupted copy. Each figure
is the least of a few runs after one to warm up.
"""

import argparse
import contextlib
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ocrfix

SIZES = {"page": 300, "book": 100_000}
OCRFIX = str(Path(sys.executable).with_name("ocrfix"))


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def least(job: Callable[[], object], budget: float = 2.0) -> float:
    job()
    times: list[float] = []
    while sum(times) < budget and len(times) < 20:
        started = cpu_seconds()
        job()
        times.append(cpu_seconds() - started)
    return min(times)


def process(*command: str) -> float:
    return least(partial(subprocess.run, command, check=True, capture_output=True))


def save_pair(name: str, words: list[str]) -> None:
    truth = textwrap.fill(" ".join(words)) + "\n"
    Path(f"{name}.truth").write_text(truth, encoding="utf-8")
    Path(name).write_text(ocrfix.corrupt(truth, "lookalikes", rate=0.02), encoding="utf-8")


def jobs(name: str, pipeline: ocrfix.Pipeline) -> dict[str, Callable[[], object]]:
    """Each command line for one input, and the call that does the same with a loaded model."""
    text, truth = Path(name).read_text(encoding="utf-8"), f"{name}.truth"
    letters = partial(ocrfix.Pipeline, pipeline.model, method="maxihmm")
    words = " ".join(ocrfix.normalise(text).split()[:5000])
    return {
        f"normalise {name}": partial(ocrfix.normalise, text),
        f"corrupt {name}": partial(ocrfix.corrupt, text),
        f"train --ocr {name} --truth {truth} -o new": partial(
            ocrfix.train, ocr=name, truth=truth, output="new"
        ),
        f"correct {name} -m model --report report": partial(
            pipeline.correct_file, name, "out", report="report"
        ),
        f"apply {name} report": partial(ocrfix.apply_report, name, "report", "out"),
        f"correct {name} -m model --method maxihmm": lambda: letters().correct(text),
        f"evaluate --ocr {name} --truth {truth} -m model": partial(
            ocrfix.evaluate, name, truth, pipeline
        ),
        f"suggest -m model {words}": partial(ocrfix.suggest, words, pipeline.model),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path)
    words = parser.parse_args().text.read_text(encoding="utf-8").split()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, size in SIZES.items():
            save_pair(name, words[:size])
        save_pair("rest", words[SIZES["book"] :])
        pipeline = ocrfix.Pipeline(ocrfix.train(ocr="rest", truth="rest.truth", output="model"))
        print(f"the model has {Path('model').stat().st_size / 1e6:.0f} MB")
        for command, module in (("--help", "click"), ("correct page -m model", "numba")):
            own = process(OCRFIX, *command.split())
            bare = process(sys.executable, "-c", f"import {module}")
            print(f"ocrfix {command}: {own:.3f} s, {own / bare:.1f} times importing {module}")
        for command in ("demo", "reproduce", "info model"):
            print(f"ocrfix {command}: {process(OCRFIX, *command.split()):.2f} s")
        for name in SIZES:
            for command, call in jobs(name, pipeline).items():
                seconds = process(OCRFIX, *command.split()), least(call)
                print(
                    f"{command[:46]:46} {seconds[0]:6.2f} s, Python {seconds[1]:7.4f} s", flush=True
                )


if __name__ == "__main__":
    main()
