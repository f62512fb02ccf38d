"""Time and memory of whole `ocrfix` commands on collections and very large files.

    python -m experiments.batch_speed CLEAN.txt... [--only cores pages book huge training alignment]
    python -m experiments.batch_speed --real SET [--only cores pages book huge]

The clean texts should be real prose of a few megabytes. A model is trained on the start of the
first, paired with a corrupted copy; the rest of it, corrupted anew on each pass, is the OCR.
With a set of real OCR (see pairs.py), the model is trained on its first pairs, and the rest of
its OCR is repeated as often as needed.
Memory is the resident size, sampled ten times a second. Run it on an idle machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path

import psutil

import ocrfix
from experiments.pairs import PairSet, first_words, sets_in
from ocrfix.limits import MEGABYTE
from ocrfix.text.alignment import align

PAGE_WORDS = 300
TRAINING_WORDS = 50_000
ERROR_RATE = 0.02


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    main_megabytes: float
    total_megabytes: float

    def __str__(self) -> str:
        return (
            f"{self.seconds:7.1f} s, {self.cpu_seconds:7.1f} s of CPU, "
            f"{self.main_megabytes:5.0f} MB, {self.total_megabytes:5.0f} MB with workers"
        )


def measure(label: str, *arguments: object) -> Cost:
    started, main, total = time.perf_counter(), 0, 0
    command = [sys.executable, "-m", "ocrfix", *map(str, arguments)]
    with tempfile.TemporaryFile() as messages:
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            try:
                sizes = [p.memory_info().rss for p in (process, *process.children())]
                main, total = max(main, sizes[0]), max(total, sum(sizes))
            except psutil.NoSuchProcess:
                pass
            time.sleep(0.1)
        if ended[1]:
            messages.seek(0)
            raise SystemExit(f"{label} failed: {messages.read().decode()}")
    cpu = ended[2].ru_utime + ended[2].ru_stime
    cost = Cost(time.perf_counter() - started, cpu, main / MEGABYTE, total / MEGABYTE)
    print(f"{label:38}{cost}", flush=True)
    return cost


def noisy(text: str, seed: int = 0) -> str:
    return ocrfix.corrupt(text, "lookalikes", rate=ERROR_RATE, seed=seed)


def paged(text: str) -> list[str]:
    words = text.split()
    return [
        textwrap.fill(" ".join(words[i : i + PAGE_WORDS])) + "\n"
        for i in range(0, len(words) - PAGE_WORDS, PAGE_WORDS)
    ]


class Benchmark(ABC):
    """Commands on the pages of ``ocr_pages``, with a model from one pair of texts."""

    def __init__(self, ocr: str, truth: str, folder: Path, n_pages: int, megabytes: int) -> None:
        self.folder, self.n_pages, self.megabytes = folder, n_pages, megabytes
        self.model = folder / "model"
        pair = "--ocr", self.save("ocr", [ocr]), "--truth", self.save("truth", [truth])
        measure("training on pairs", "train", *pair, "-o", self.model)
        self.correct("one page", self.save("page.txt", islice(self.ocr_pages(), 1)))

    @abstractmethod
    def ocr_pages(self) -> Iterator[str]:
        """Pages without end."""

    def save(self, name: str, parts: Iterator[str] | list[str], megabytes: float = 1e9) -> Path:
        with (self.folder / name).open("wb") as file:
            for part in parts:
                if file.tell() >= megabytes * MEGABYTE:
                    break
                file.write(part.encode())
        return self.folder / name

    def collection(self, n_pages: int) -> Path:
        folder = self.folder / f"pages-{n_pages}"
        if not folder.exists():
            folder.mkdir()
            for number, page in enumerate(islice(self.ocr_pages(), n_pages)):
                (folder / f"{number}.txt").write_text(page, encoding="utf-8")
        return folder

    def correct(self, label: str, source: Path, *options: object) -> Cost:
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            outputs = "-o", f"{scratch}/out", "--report", f"{scratch}/report"
            return measure(label, "correct", source, "-m", self.model, *outputs, *options)

    def cores(self) -> None:
        """Many files against one large one, core for core."""
        files, book = (1000 * cost.cpu_seconds / self.n_pages for cost in self.both(self.n_pages))
        print(f"  CPU a page: {files:.1f} ms as files, {book:.1f} ms in one: {book / files:.0%}")

    def pages(self) -> None:
        """Two cores against one, many files against one large one, and ten times the input."""
        n = self.n_pages
        two, (one, whole), (few, short) = self.files(n, 2), self.both(n), self.both(n // 10)
        print(
            f"  two jobs: {one.seconds / two.seconds:.2f} times one\n"
            f"  one job: {n * PAGE_WORDS / one.seconds:,.0f} words a second, "
            f"{whole.seconds / one.seconds:.0%} of one file's "
            f"({whole.cpu_seconds / one.cpu_seconds:.0%} by CPU time)\n"
            f"  ten times the files: {one.cpu_seconds / few.cpu_seconds:.1f} times the CPU time; "
            f"ten times the text: {whole.cpu_seconds / short.cpu_seconds:.1f} times"
        )

    def files(self, n_pages: int, jobs: int) -> Cost:
        label = f"{n_pages:,} files, --jobs {jobs}"
        return self.correct(label, self.collection(n_pages), "--jobs", jobs)

    def both(self, n_pages: int) -> tuple[Cost, Cost]:
        files, book = (
            self.files(n_pages, 1),
            self.save("book.txt", islice(self.ocr_pages(), n_pages)),
        )
        return files, self.correct(f"{n_pages:,} pages in one file", book, "--jobs", 1)

    def book(self) -> None:
        """One large file on two cores against one. Both must give the same bytes."""
        book = self.save("book.txt", islice(self.ocr_pages(), self.n_pages))
        costs, results = [], set()
        for jobs in (1, 2):
            out, report = self.folder / "out.txt", self.folder / "report"
            options = "-m", self.model, "-o", out, "--report", report, "--jobs", jobs
            label = f"{self.n_pages:,} pages in one file, --jobs {jobs}"
            costs.append(measure(label, "correct", book, *options))
            results.add((out.read_bytes(), report.read_bytes()))
        if len(results) > 1:
            raise SystemExit("two cores gave other bytes than one")
        print(
            f"  two cores: {costs[0].seconds / costs[1].seconds:.2f} times one, with the same bytes"
        )

    def huge(self) -> None:
        path = self.save("huge.txt", self.ocr_pages(), self.megabytes)
        self.correct(f"{self.megabytes} MB in one file", path)


class RealOcr(Benchmark):
    def __init__(self, pairs: PairSet, folder: Path, n_pages: int, megabytes: int) -> None:
        typed = first_words(pairs.train, TRAINING_WORDS)
        self.rest = paged(" ".join(ocr for ocr, _ in pairs.train[len(typed) :] + pairs.dev))
        print(f"{pairs.name}: {len(self.rest):,} different pages")
        ocr, truth = ("\n".join(map(textwrap.fill, side)) for side in zip(*typed, strict=True))
        super().__init__(ocr, truth, folder, n_pages, megabytes)

    def ocr_pages(self) -> Iterator[str]:
        return cycle(self.rest)


class ArtificialErrors(Benchmark):
    def __init__(self, texts: list[str], folder: Path, n_pages: int, megabytes: int) -> None:
        pages, n_typed = paged(texts[0]), TRAINING_WORDS // PAGE_WORDS
        self.texts, self.clean_pages, typed = texts, pages[n_typed:], "".join(pages[:n_typed])
        super().__init__(noisy(typed), typed, folder, n_pages, megabytes)

    def ocr_pages(self) -> Iterator[str]:
        for seed in count():
            yield from noisy("\0".join(self.clean_pages), seed).split("\0")

    def training(self) -> None:
        """Passes after the first are corrupted, since repeated text would count too easily."""
        passes = enumerate(cycle(self.texts))
        parts = (text if i < len(self.texts) else noisy(text, i) for i, text in passes)
        path = self.save("corpus.txt", parts, self.megabytes / 4)
        label = f"training on {path.stat().st_size / MEGABYTE:.0f} MB"
        measure(label, "train", path, "-o", self.folder / "large")
        print(f"  the model has {(self.folder / 'large').stat().st_size / MEGABYTE:.0f} MB")

    def alignment(self) -> None:
        for n_pages in (len(self.clean_pages) // 10, len(self.clean_pages)):
            truth = "".join(self.clean_pages[:n_pages])
            ocr, started = textwrap.fill(noisy(truth), 50), time.process_time()
            left_out = align(ocr, truth).coverage.truth_left_out
            seconds = time.process_time() - started
            print(f"aligning {n_pages * PAGE_WORDS:,} words: {seconds:.2f} s, {left_out} left out")


def main() -> None:
    parts = ["cores", "pages", "book", "huge", "training", "alignment"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("texts", nargs="*", type=Path, default=[])
    given.add_argument("--real", type=sets_in, default=[], metavar="SET")
    parser.add_argument("--only", nargs="+", choices=parts)
    parser.add_argument("--pages", type=int, default=10_000)
    parser.add_argument("--megabytes", type=int, default=200, help="training gets a quarter")
    arguments = parser.parse_args()
    texts = [path.read_text(encoding="utf-8") for path in arguments.texts]
    kind, sources = (ArtificialErrors, [texts]) if texts else (RealOcr, arguments.real)
    chosen = arguments.only or [part for part in parts if hasattr(kind, part)]
    if lacking := [part for part in chosen if not hasattr(kind, part)]:
        parser.error(f"{lacking[0]} needs clean texts")
    for source in sources:
        with tempfile.TemporaryDirectory() as folder:
            benchmark = kind(source, Path(folder), arguments.pages, arguments.megabytes)
            for part in chosen:
                getattr(benchmark, part)()


if __name__ == "__main__":
    main()
