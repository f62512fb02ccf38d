"""Print a page, wear it, read it with Tesseract, and photograph its review page.

python -m experiments.review_screenshot    # writes docs/images/review.png
"""

import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from experiments.browser import chromium
from experiments.scanning import scan_and_read

TARGET = Path(__file__).parents[1] / "docs" / "images" / "review.png"
STORY = """
The harbour of this town was formerly much larger than it is at present, and ships of
considerable burden could come up to the quay at every tide. In the course of the last century
the river brought down so much sand that the merchants were obliged to remove their warehouses
nearer to the sea, and the old market, which had been the centre of their trade, was left to the
fishermen. The church stands upon a hill behind the market, and its tower is still a mark for
those who approach the coast from the north. From the top of it the traveller may follow the
river through the meadows for many miles, and in clear weather he will see the smoke of the iron
works beyond them. The inhabitants are a plain and industrious people, who live chiefly by the
herring fishery in summer and by the making of nets and ropes in winter. There is a school for
thirty children, founded by the widow of a captain, and a small library, to which every
householder may send for a book on the first Monday of the month.
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        scan_and_read(textwrap.wrap(STORY.strip(), 72), folder, wear=1.25)
        command = ["review", "scan.hocr", "--language", "en", "-o", "page.html"]
        subprocess.run([sys.executable, "-m", "ocrfix", *command], cwd=folder, check=True)
        page = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=1.25)
        page.goto((folder / "page.html").as_uri())
        for _ in range(2):
            readings = page.locator(".choice bdi").all_text_contents()
            right = [key for key, reading in enumerate(readings) if reading in STORY.split()]
            page.keyboard.press(str(right[0]) if right else "ArrowDown")
        page.get_by_role("button", name="Whole page").click()
        page.locator("#whole img").first.evaluate("image => image.decode()")
        page.mouse.move(0, 0)
        page.screenshot(path=TARGET)


if __name__ == "__main__":
    main()
