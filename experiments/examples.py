"""Print the manual's example pages, wear them, and read them with Tesseract.

    python -m experiments.examples [FOLDER]    # by default docs/examples

Their text was written for ocrfix.
"""

import re
import sys
import tempfile
from pathlib import Path

from PIL import Image

from experiments.scanning import run_tesseract, scan_and_read

EXAMPLES = Path(__file__).resolve().parents[1] / "docs" / "examples"

OLD_PAGE = """\
The master of the house was a person of most honest disposition,
and said that we should stay with him till the season was past.
His sister, who had the best understanding in the whole parish,
was pleased to shew us several letters, which she had preserved
since the first year of the late troubles. These were so curious,
that I resolved to publish some of them, and desired her consent;
but she answered, that such things must not be made publick while
any of those persons were still alive, lest they should suffer by it.
I confess I was not satisfied with this reason, and asked the same
question of her brother after supper. He smiled, and observed, that
he had never yet been able to persuade her against her own sense
of what was just; and so we passed the rest of the evening in
discourse upon other subjects, and went to sleep at the usual hour.
"""

HARBOUR = """\
The harbour was quiet that morning, and the boats lay close together under the
wall. A few men stood about the steps, talking of the weather and of the price
of fish, while the women carried their baskets up the hill to the market. It had
rained in the night, but the wind was now in the west and the road was nearly dry.
At the top of the town there is a small church, with a square tower which can be
seen for many miles from the sea. The people are proud of it, and will tell any
stranger who has time to listen that it was built by their own fathers, of stone
which they brought from the other side of the bay. Beside it stands the school,
and behind the school is the house of the doctor, who has lived there for thirty
years and knows every family in the place. He was the first person that we met,
and he was good enough to show us the way to the inn, where we found a fire, a
clean room and a very good dinner. In the evening we walked out again, and sat
for an hour on the grass above the water, until it was too dark to see the land.
"""

MILL = """\
The next day we set out early, and took the road which follows the river into the
hills. It is a narrow road, with high banks on either hand, and for the first hour
we saw nothing but the trees and a little of the sky. Then the valley opened, and
we came to a mill, where a boy was loading a cart with sacks of flour. He told us
that the bridge had been carried away in the winter, and that we must either turn
back or cross by the stones below the wheel. We chose the stones, and reached the
other bank with wet feet and in very good spirits. From there the path climbs
through a wood of oak and birch, until it comes out upon the open moor, where there
is no sound but the wind and the cry of the birds. We had brought bread and cheese
with us, which we ate in the shelter of a wall, looking down on the whole country
through which we had passed. The town seemed very small from that height, and the
church no larger than a thimble. It was almost night when we came down again, and
the people of the inn had begun to think that we were lost among the rocks.
"""


def long_s_page(folder: Path, scratch: Path) -> None:
    scan_and_read(re.sub(r"s(?=[a-z])", "ſ", OLD_PAGE).splitlines(), scratch, wear=0.2)
    text = run_tesseract(scratch, "scan.png", "-", "--psm", "6")
    (folder / "long-s.txt").write_text(text.replace("\n\n", "\n"), "utf-8")


def small_book(folder: Path, scratch: Path) -> None:
    """The scans with their ALTO, which was read from a coarse copy as from a microfilm."""
    for name in "book", "typed":
        (folder / name).mkdir(exist_ok=True)
    for page, text in {"p1": HARBOUR, "p2": MILL}.items():
        scan_and_read(text.splitlines(), scratch, wear=0.3)
        scan = Image.open(scratch / "scan.png")
        four_greys = scan.point(lambda grey: round(grey / 80) * 80).quantize(4)
        four_greys.save(folder / "book" / f"{page}.png", optimize=True)
        coarse = scan.reduce(3).resize(scan.size, Image.Resampling.BILINEAR)
        coarse.point(lambda grey: 255 * (grey > 170)).save(scratch / f"{page}.png")
        run_tesseract(scratch, f"{page}.png", str(folder / "book" / page), "--psm", "6", "alto")
        (folder / "typed" / f"{page}.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for make in long_s_page, small_book:
            make(Path(sys.argv[1]).resolve() if sys.argv[1:] else EXAMPLES, Path(name))
