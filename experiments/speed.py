"""Every speed benchmark: real OCR against symspellpy, and then each of the other *_speed.py.

    python -m experiments.speed FOLDER CLEAN.txt... [--only PART...]

FOLDER holds sets as experiments/pairs.py describes them, and the clean texts are prose of 500,000
words or more. Times are CPU time over all threads, so a second core gains nothing.
"""

import argparse
import contextlib
import filecmp
import json
import math
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import ocrfix
from experiments import batch_speed, peers
from experiments.command_speed import OCRFIX, least, process
from experiments.measures import PAGE_WORDS, print_header, print_row
from experiments.pairs import Pairs, PairSet, sets_in, words_in

BOOK_WORDS = 100_000
LEAST_TRAINING_WORDS = 40_000
WORDS_IN_A_CALL = 10


def command_seconds(command: str) -> float:
    return process(OCRFIX, *command.split())


def save_ocr(name: str, words: list[str]) -> None:
    lines = textwrap.wrap(" ".join(words), break_long_words=False, break_on_hyphens=False)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def hold_out_book(data: PairSet) -> tuple[Pairs, list[str], list[str]]:
    """The pairs to train on, and the last `BOOK_WORDS` words of a set's OCR with their truth."""
    pairs, words, truth = data.train + data.dev, [], []
    while pairs and len(words) < BOOK_WORDS:
        words[:0], truth[:0] = map(str.split, pairs.pop())
    return pairs, words[-BOOK_WORDS:], truth


def against_symspell(sets: Sequence[PairSet]) -> None:
    """The whole command, against symspellpy's calls alone once its dictionary is built."""
    ways = ["-m MODEL", "-m and --with", "--language", "no model"]
    print_header("Set", "Words trained on", "symspellpy, s", *(f"{way}, s" for way in ways))
    for data in sets:
        train, words, truth = hold_out_book(data)
        if words_in(train) < LEAST_TRAINING_WORDS:
            continue
        save_ocr("book", words)
        save_ocr("other", ocrfix.corrupt(" ".join(truth), "lookalikes", rate=0.03).split())
        ocrfix.train(pairs=train, output="model")
        speller, started = peers.symspell([truth for _, truth in train]), time.process_time()
        for first in range(0, len(words), WORDS_IN_A_CALL):
            speller.lookup_compound(" ".join(words[first : first + WORDS_IN_A_CALL]), 2)
        theirs = time.process_time() - started
        ours = (
            command_seconds(f"correct book -o out {options}")
            for options in ("-m model", "-m model --with other", f"--language {data.language}", "")
        )
        cells = (f"{seconds:.2f} ({theirs / seconds:.1f}×)" for seconds in ours)
        print_row(data.name, f"{words_in(train):,}", f"{theirs:.1f}", *cells)


def two_cores(sets: Sequence[PairSet]) -> None:
    """One large file by the clock, with all cores and confined to one."""
    data = max(sets, key=lambda data: words_in(data.train))
    ocrfix.train(pairs=data.dev, output="model")
    save_ocr("large", " ".join(ocr for ocr, _ in data.train).split() * 3)
    cores, seconds = sorted(os.sched_getaffinity(0)), {}
    for n in (1, 2) * 3:
        started = time.perf_counter()
        command = [OCRFIX, "correct", "large", "-m", "model", "-o", f"out-{n}"]
        confine = partial(os.sched_setaffinity, 0, cores[:n])
        subprocess.run(command, check=True, capture_output=True, preexec_fn=confine)
        seconds[n] = min(seconds.get(n, math.inf), time.perf_counter() - started)
    assert filecmp.cmp("out-1", "out-2", shallow=False)
    print_header("Words", "One core, s", "Two cores, s", "Ratio")
    cells = seconds[1], seconds[2], seconds[1] / seconds[2]
    print_row(f"{3 * words_in(data.train):,}", *(f"{cell:.2f}" for cell in cells))


def large_model(sets: Sequence[PairSet]) -> None:
    """Train on the largest set, and time starting up and what command_speed.py leaves out."""
    data = max(sets, key=lambda data: words_in(data.train))
    records = (json.dumps({"ocr": ocr, "truth": truth}) + "\n" for ocr, truth in data.train)
    Path("pairs.jsonl").write_text("".join(records), encoding="utf-8")
    print(f"\n{data.name}, {words_in(data.train):,} words")
    batch_speed.measure("training", "train", "--pairs", "pairs.jsonl", "-o", "model")
    print(f"the model has {Path('model').stat().st_size / 1e6:.0f} MB")
    words = " ".join(ocr for ocr, _ in data.dev).split()
    save_ocr("page", words[:PAGE_WORDS])
    save_ocr("book", words)
    print_header("Command", "s", "Against", "s", "Ratio")
    for command, module in {
        "--help": "click",
        "correct page -m model": "numba",
        f"correct page --language {data.language}": "numba",
        "correct page": "numba",
    }.items():
        ours, bare = command_seconds(command), process(sys.executable, "-c", f"import {module}")
        cells = f"{ours:.3f}", f"`import {module}`", f"{bare:.3f}", f"{ours / bare:.1f}×"
        print_row(f"`ocrfix {command}`", *cells)
    model = ocrfix.load_model("model")
    calls = {
        "load_model": partial(ocrfix.load_model, "model"),
        "Model.save": partial(model.save, "copy"),
        "Model.describe": model.describe,
    }
    print_header("Job", "s")
    for name, n_words in {"page": PAGE_WORDS, "book": len(words)}.items():
        ocrfix.Pipeline(model).correct_file(name, "out", report=f"{name}.jsonl")
        calls[f"read_report, {n_words:,} words"] = partial(ocrfix.read_report, f"{name}.jsonl")
        seconds = command_seconds(f"review {name} -m model -o page.html")
        print_row(f"ocrfix review, {n_words:,} words", f"{seconds:.2g}")
    for name, call in calls.items():
        print_row(name, f"{least(call):.2g}")


def main() -> None:
    own = {"symspell": against_symspell, "cores": two_cores, "model": large_model}
    parts = [*own, "command", "hmm", "formats", "review", "batch"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", type=sets_in, metavar="FOLDER")
    parser.add_argument("texts", nargs="+", metavar="CLEAN.txt")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    arguments = {"command": options.texts[:1], "batch": options.texts}
    for part in options.only:
        if part in own:
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                own[part](options.sets)
        else:  # In a process of its own, so that none is timed with another's heap.
            print(f"\n{part}_speed", flush=True)
            script = [sys.executable, "-m", f"experiments.{part}_speed", *arguments.get(part, ())]
            subprocess.run(script, check=True)


if __name__ == "__main__":
    main()
