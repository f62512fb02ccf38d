import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from experiments.browser import chromium
from experiments.scanning import scan_and_read
from tests.review.marked import MARKS, TEXT


@pytest.fixture(scope="module")
def browser():
    """Closed after each module, since Playwright cannot be started again while it runs."""
    if not shutil.which("chromium"):
        pytest.skip("the review page's tests need chromium on PATH")
    with chromium() as browser:
        yield browser


_STEADY_HAND = """{
  let now = 0;
  addEventListener("keydown", () => (now += 100), true);
  addEventListener("click", () => (now += 100), true);
  addEventListener("pause", () => (now += 5000));
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
}"""
"""The page tells typing from commands by their pace, which must not depend on the machine's."""
_BOX_OF = """word => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.includes(word));
  const [range, start] = [new Range(), texts.currentNode.data.indexOf(word)];
  range.setStart(texts.currentNode, start);
  range.setEnd(texts.currentNode, start + word.length);
  const { left, top, right, bottom } = range.getBoundingClientRect();
  return [left, top, right, bottom];
}"""
_IS_WITHIN = """async selectors => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const [a, b] = selectors.map(own => document.querySelector(own).getBoundingClientRect());
  const isAcross = a.width > 0 && a.left >= b.left && a.right <= b.right;
  return isAcross && a.top >= b.top && a.bottom <= Math.min(b.bottom, innerHeight);
}"""


class Tab:
    """A review page in the browser, used as a reader would use it."""

    def __init__(self, page):
        self.page = page

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def pause(self):
        self.page.evaluate("dispatchEvent(new Event('pause'))")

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
        self.page.locator("#message:not(:empty), #refusal:not([hidden])").first.wait_for()

    def click(self, name, **options):
        self.page.get_by_role("button", name=name, exact=True).click(**options)

    def click_word(self, word):
        """Click in the middle of the first place where the text has this word."""
        left, top, right, bottom = self.box_of(word)
        self.page.mouse.click((left + right) / 2, (top + bottom) / 2)

    def box_of(self, word):
        return self.page.evaluate(_BOX_OF, word)

    def sees(self, selector, within="html"):
        """Whether all of an element lies within the window, or within another element."""
        return self.page.evaluate(_IS_WITHIN, [selector, within])

    def read(self, selector):
        return " ".join(self.page.locator(selector).all_text_contents())

    @property
    def selected(self):
        return self.read("[aria-current]")

    @property
    def count(self):
        return self.read("#count")

    @property
    def refusal(self):
        return self.read("#refusal:not([hidden])")

    @property
    def typed(self):
        """What the editor holds, or None if it is closed."""
        field = self.page.locator("#field")
        return field.input_value() if field.is_visible() else None

    @property
    def rows(self):
        return self.page.locator(".row").all_text_contents()


@pytest.fixture
def visit(browser):
    """Open pages in one fresh browser profile. A script error or a request fails the test."""
    context = browser.new_context(offline=True, has_touch=True)
    context.add_init_script(_STEADY_HAND)
    context.set_default_timeout(30_000)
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

    def make(text, marks=(), name="book.txt", page="page.html", encoding="utf-8"):
        Path(name).write_bytes(text.encode(encoding))
        lines, ends, rows = text.split("\n"), {}, []
        for line, ocr, reading, *more in marks:
            start = lines[line - 1].index(ocr, ends.get(line, 0))
            ends[line] = end = start + len(ocr)
            entry = {"line": line, "start": start, "end": end, "ocr": ocr, "text": reading}
            rows.append(json.dumps(entry | {"doubtful": reading == ocr} | dict(*more)))
        Path("run.jsonl").write_text("\n".join(rows))
        cli("review", name, "--report", "run.jsonl", "-o", page, "--encoding", encoding)

    return make


@pytest.fixture
def tab(make_page, visit):
    make_page(TEXT, MARKS)
    return visit()


@pytest.fixture
def applied(cli):
    """Press Save in a tab, and give the text that `apply` makes of that."""

    def apply(tab, document="book.txt"):
        tab.save()
        return cli("apply", document, "saved.jsonl").stdout

    return apply


@pytest.fixture
def scan(scanned, cli):
    """The scan and its OCR in the working folder, with an empty report."""
    shutil.copytree(scanned, ".", dirs_exist_ok=True)
    Path("run.jsonl").touch()
    return Image.open(scanned / "scan.png")


@pytest.fixture(scope="package")
def scanned(tmp_path_factory):
    """A folder with scan.png and what Tesseract makes of it: scan.xml, .hocr and .tsv."""
    if not shutil.which("tesseract"):
        pytest.skip("needs tesseract on PATH")
    folder = tmp_path_factory.mktemp("scanned")
    scan_and_read(["The harbour was full of ships", "and tbe wind stood fair"], folder)
    return folder
