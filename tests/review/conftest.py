import json
import shutil
from pathlib import Path

import pytest

from experiments.browser import chromium
from experiments.scanning import scan_and_read


@pytest.fixture(scope="package")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("the review page's tests need chromium on PATH")
    with chromium() as browser:
        yield browser


class Tab:
    """A review page in the browser, used as a reader would use it."""

    def __init__(self, page):
        self.page = page

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def type(self, text, opening_key="e"):
        self.press(opening_key)
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def save(self, name="saved.jsonl"):
        with self.page.expect_download() as download:
            self.press("Control+s")
        download.value.save_as(name)
        return [json.loads(row) for row in Path(name).read_bytes().splitlines()]

    def load(self, name):
        self.page.evaluate("document.getElementById('message').textContent = ''")
        with self.page.expect_file_chooser() as chooser:
            self.press("Control+o")
        chooser.value.set_files(name)
        self.page.locator("#message:not(:empty)").wait_for()

    def read(self, selector):
        return " ".join(self.page.locator(selector).all_text_contents())

    @property
    def selected(self):
        return self.read("[aria-current]")

    @property
    def rows(self):
        return self.page.locator(".row").all_text_contents()


@pytest.fixture
def visit(browser):
    """Open pages in one fresh browser profile. A script error or a request fails the test."""
    context = browser.new_context(offline=True)
    context.set_default_timeout(10_000)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))

    def open_tab(name="page.html", before=None):
        page = context.new_page()
        page.on("filechooser", lambda _: None)  # Listening starts late, so start it early.
        if before:
            page.add_init_script(before)
        page.goto(Path(name).resolve().as_uri())
        return Tab(page)

    yield open_tab
    context.close()
    assert not faults


@pytest.fixture
def make_page(cli):
    """Write a text and a report on it, and make their page.

    A mark is ``(line, ocr, text, further keys)``, for the next place where ``ocr`` stands.
    """

    def make(text, marks=(), name="book.txt", page="page.html"):
        Path(name).write_bytes(text.encode())
        lines, ends, rows = text.split("\n"), {}, []
        for line, ocr, reading, *more in marks:
            start = lines[line - 1].index(ocr, ends.get(line, 0))
            ends[line] = end = start + len(ocr)
            entry = {"line": line, "start": start, "end": end, "ocr": ocr, "text": reading}
            rows.append(json.dumps(entry | {"doubtful": reading == ocr} | dict(*more)))
        Path("run.jsonl").write_text("\n".join(rows))
        cli("review", name, "--report", "run.jsonl", "-o", page)

    return make


@pytest.fixture(scope="package")
def scanned(tmp_path_factory):
    """A folder with scan.png and what Tesseract makes of it: scan.xml, .hocr and .tsv."""
    if not shutil.which("tesseract"):
        pytest.skip("needs tesseract on PATH")
    folder = tmp_path_factory.mktemp("scanned")
    scan_and_read(["The harbour was full of ships", "and tbe wind stood fair"], folder)
    return folder
