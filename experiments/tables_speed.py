"""CPU time and memory of correcting a column, against the same text in one file.

    python experiments/tables_speed.py OCR.txt [--words 100000]

The text should be real OCR of at least that many words. Each table has three other columns.
Speeds are the best of three rounds in one process, with a report. Growth is measured on the whole
command, at that size and with the rows ten times over.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import pandas as pd

import ocrfix

TABLES = ("t.csv", "t.tsv", "t.jsonl", "t.parquet")


def save(rows: list[str]) -> None:
    Path("t.txt").write_text("\n".join(rows) + "\n", encoding="utf-8")
    frame = pd.DataFrame({"id": range(len(rows)), "paper": "The Times", "text": rows, "year": 1850})
    frame.to_csv("t.csv", index=False)
    frame.to_csv("t.tsv", index=False, sep="\t")
    frame.to_json("t.jsonl", orient="records", lines=True, force_ascii=False)
    frame.to_parquet("t.parquet")


def rows_of(words: list[str], length: int) -> list[str]:
    return [" ".join(words[k : k + length]) for k in range(0, len(words), length)]


def cpu_seconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def compare(rows: list[str], pipeline: ocrfix.Pipeline) -> None:
    save(rows)
    correct = partial(pipeline.correct_file, output="out", report="report")
    jobs: dict[str, Callable[[], object]] = {
        "t.txt": partial(correct, "t.txt"),
        **{name: partial(correct, name, columns=["text"]) for name in TABLES},
        "Series": partial(pipeline.correct, pd.Series(rows)),
    }
    rounds = [{name: cpu_seconds(job) for name, job in jobs.items()} for _ in range(3)]
    best = pd.DataFrame(rounds).min()
    for name, seconds in best.items():
        print(f"  {name:10} {seconds:6.2f} s, {best['t.txt'] / seconds:4.0%} of the file's speed")


def command(name: str) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one run."""
    column = ["--column", "text"] * (name in TABLES)
    arguments = [sys.executable, "-m", "ocrfix", "correct", name, *column, "-o", "out"]
    _, status, usage = os.wait4(subprocess.Popen(arguments, stderr=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=100_000)
    options = parser.parse_args()
    words = list(islice(options.text.read_text(encoding="utf-8").split(), options.words))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # First, since a child's peak memory starts at that of this process.
        for times in (1, 10):
            save(rows_of(words, 100) * times)
            if times == 1:
                command("t.txt")  # Compiles.
            print(f"the command on {times * len(words):,} words")
            for name in ("t.txt", "t.csv", "t.jsonl", "t.parquet"):
                print("  {:10} {:6.2f} s, {:4.0f} MB".format(name, *command(name)), flush=True)
        for length in (100, 10):
            print(f"{length} words a row")
            compare(rows_of(words, length), ocrfix.Pipeline())


if __name__ == "__main__":
    main()
