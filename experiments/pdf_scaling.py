"""Time and memory for reading a PDF and writing it as running text, at one and ten times the size.

python -m experiments.pdf_scaling [PAGES]

A page holds 400 of the Reynaerde words. Nothing is corrected. Each size gets a new process, whose
peak resident memory is given less what it had before reading.
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from ocrfix.documents.loading import count_words, read_document
from ocrfix.documents.running import as_running_text
from ocrfix.limits import MEGABYTE
from ocrfix.resources import CORPORA
from tests.documents.pdfs import pdf_of


def make(path: Path, n_pages: int) -> None:
    words = cycle(re.findall(r"\w+", (CORPORA / "reynaerde-train.ocr.txt").read_text("utf-8")))
    pages = ([" ".join(islice(words, 10)) for _ in range(40)] for _ in range(n_pages))
    path.write_bytes(pdf_of(pages))


def peak_bytes() -> int:
    """As Linux reports it. ``getrusage`` would include the parent's peak."""
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status)[0])


def measure(path: Path) -> tuple[int, float, int]:
    before, start = peak_bytes(), time.process_time()
    document = read_document(path)
    as_running_text(document).write([])
    return count_words(document.lines), time.process_time() - start, peak_bytes() - before


def main(n_pages: int = 2000) -> None:
    print("| Pages | Words | CPU, s | Peak MB |")
    print("|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for size in (n_pages // 10, n_pages):
            make(path := Path(folder, "book.pdf"), size)
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                n_words, seconds, peak = process.submit(measure, path).result()
            print(f"| {size:,} | {n_words:,} | {seconds:.1f} | {peak / MEGABYTE:.0f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
