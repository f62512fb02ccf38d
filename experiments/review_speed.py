"""How fast the review page opens and answers keys, for a book and for ten times a book.

python -m experiments.review_speed
"""

import random
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser

from experiments.browser import chromium
from experiments.review_screenshot import STORY
from experiments.scanning import scan_and_read
from ocrfix.documents.loading import read_document
from ocrfix.documents.scans import ScanFinder
from ocrfix.edits import Edit, Line
from ocrfix.review.fingerprints import serialised
from ocrfix.review.page import render_page
from ocrfix.review.scans import tiled_page
from ocrfix.review.source import Source

MARKED_SHARE = 0.1
KEYS = ["Enter", "1", "a", "ArrowDown", "0", "u", "ArrowRight", "ArrowDown"] * 12

NEXT_PAINT = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
TIME_OPENING = """
window.opened = new Promise(function poll(done) {
  const has = (selector) => document.querySelector(selector);
  const shown = has("[aria-current]") && has("#line[hidden], #strips img");
  if (shown) setTimeout(() => done(performance.now() / 1000));
  else requestAnimationFrame(() => poll(done));
});
"""
TIME_KEYS = f"""
window.delays = [];
addEventListener("keydown", async (event) => {{
  await {NEXT_PAINT};
  delays.push(performance.now() - event.timeStamp);
}}, true);
"""


def book(n_words: int, words_per_line: int) -> Source:
    """Running text with a tenth of its words marked, each with three candidates."""
    chance = random.Random(0)
    words = chance.choices(STORY.split(), k=n_words)
    lines, edits = [], []
    for number, first in enumerate(range(0, n_words, words_per_line), 1):
        start = 0
        for word in words[first : first + words_per_line]:
            if chance.random() < MARKED_SHARE:
                readings = (word, word + "e", word.upper())
                text = chance.choice(readings)
                end = start + len(word)
                edits.append(Edit(number, start, end, word, text, True, readings, chance.random()))
            start += len(word) + 1
        lines.append(Line(" ".join(words[first : first + words_per_line])))
    return Source(dict(enumerate(lines, 1)), edits, serialised(None, lines))


def with_scans(source: Source, folder: Path) -> Source:
    """Put the lines on copies of one worn page, which has 36 lines of ten words."""
    words = STORY.split()[:180] * 2
    scan_and_read([" ".join(words[k : k + 10]) for k in range(0, 360, 10)], folder, wear=0.5)
    [page] = ScanFinder().pages(folder / "scan.hocr", [read_document(folder / "scan.hocr")])
    tiled, numbers = tiled_page(page, page.lines), list(source.lines)
    scans = [
        replace(tiled, lines=dict(zip(numbers[first:], tiled.lines.values(), strict=False)))
        for first in range(0, len(numbers), len(tiled.lines))
    ]
    return replace(source, scans=scans)


def cases(folder: Path) -> Iterator[tuple[str, Source]]:
    yield "100,000 words", book(100_000, 10)
    yield "100,000 words on one line", book(100_000, 100_000)
    yield "100,000 words with scans", with_scans(book(100_000, 10), folder)
    yield "1,000,000 words", book(1_000_000, 10)


def measure(browser: Browser, path: Path) -> list[float]:
    """Seconds to open, by the clock and by CPU (medians of three), and ms from key to paint."""
    openings = []
    for _ in range(3):
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        started = cpu_seconds(browser)
        page.add_init_script(TIME_OPENING)
        page.goto(path.as_uri())
        openings.append((page.evaluate("opened"), cpu_seconds(browser) - started))
        if len(openings) < 3:
            page.close()
    page.evaluate(TIME_KEYS)
    for key in [*KEYS, "l", *KEYS]:  # With the likeliest errors first, each key jumps far.
        page.keyboard.press(key)
        page.evaluate(NEXT_PAINT)
    delays = page.evaluate("delays")
    page.close()
    opening = map(statistics.median, zip(*openings, strict=True))
    return [*opening, statistics.median(delays), statistics.quantiles(delays, n=20)[-1]]


def cpu_seconds(browser: Browser) -> float:
    """What all the browser's processes have used, which other work on the machine hardly moves."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return sum(process["cpuTime"] for process in processes["processInfo"])


def main() -> None:
    print("| Document | Page, MB | Opens in, s | CPU to load, s | Key, ms | 95% of keys, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder) / "page.html"
        for name, source in cases(Path(folder)):
            size = path.write_bytes(render_page("book.txt", [source])) / 1e6
            row = "| {} | {:.1f} | {:.2f} | {:.2f} | {:.0f} | {:.0f} |"
            print(row.format(name, size, *measure(browser, path)), flush=True)


if __name__ == "__main__":
    main()
