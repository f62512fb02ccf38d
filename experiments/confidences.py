"""Do Tesseract's word confidences help ``--language``? Pages are printed, worn and read.

    python -m experiments.confidences en.txt de.txt fr.txt [--pages N] [--seed N] [--keep FOLDER]

Each file is clean text, named for its language. The seed draws each page's passage and wear.
"""

import argparse
import random
import shutil
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from experiments.measures import PAGE_WORDS, Figures, percent, print_header, print_row, tally
from experiments.scanning import scan_and_read
from ocrfix import Pipeline
from ocrfix.documents.loading import read_document, running_text
from ocrfix.edits import Line
from ocrfix.evaluation.words import output_words
from ocrfix.io.files import read_text

TESSERACT_LANGUAGES = {"en": "eng", "de": "deu", "fr": "fra"}
FONTS = {
    "STIXGeneral": 30,
    "STIXGeneralItalic": 32,
    "DejaVuSerif": 25,
    "DejaVuSans": 23,
    "DejaVuSansMono": 24,
}
"""Sizes in pixels, at which the same wear does about the same harm."""
WEAR = 0.5, 1.15

Page = tuple[Sequence[Line], str]
"""The lines that Tesseract read, and the truth."""


def scanned_pages(text: Path, n_pages: int, seed: int, folder: Path) -> Iterator[Page]:
    """Make pages from passages of a text, and leave NAME.tsv and NAME.truth.txt in the folder."""
    words, chance = read_text(text).split(), random.Random(f"{text.stem} {seed}")
    starts = chance.sample(range(0, len(words) - PAGE_WORDS + 1, PAGE_WORDS), n_pages)
    for number, (face, size) in enumerate(islice(cycle(FONTS.items()), n_pages)):
        truth = " ".join(words[starts[number] :][:PAGE_WORDS])
        printed = textwrap.wrap(truth, 70, break_on_hyphens=False)
        name, language = f"{text.stem}-{seed}-{number}", TESSERACT_LANGUAGES[text.stem]
        with tempfile.TemporaryDirectory() as scratch:
            wear, noise = chance.uniform(*WEAR), chance.getrandbits(32)
            scan_and_read(
                printed, Path(scratch), wear, face=face, size=size, language=language, seed=noise
            )
            shutil.copy(f"{scratch}/scan.tsv", folder / f"{name}.tsv")
        (folder / f"{name}.truth.txt").write_text("\n".join(printed) + "\n", encoding="utf-8")
        yield read_document(folder / f"{name}.tsv").lines, truth


def compare(language: str, pages: list[Page]) -> None:
    """Correct each page on its own, with the confidences and without."""
    corrector = Pipeline(language=language).corrector
    for used in (False, True):
        pairs, words, worse = [], [], 0
        for read, truth in pages:
            lines = read if used else [replace(line, confidences=()) for line in read]
            pair = running_text(lines), truth
            outcome = output_words(lines, corrector.correct(lines).edits)
            worse += Figures.of(tally([pair], outcome)).cut < 0
            pairs.append(pair)
            words += outcome
        counts = tally(pairs, words)
        figures, wrong = Figures.of(counts), counts.words - counts.right_before
        print_row(
            f"{language}, {'with' if used else 'without'}",
            f"{percent(counts.character_errors_before, counts.characters):.1f}",
            figures,
            f"{figures.doubtful:.1f} / {figures.caught:.0f}",
            *(f"{n / len(pages):.1f}" for n in (wrong, counts.fixed, counts.broken)),
            f"{worse} of {len(pages)}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--pages", type=int, default=10, help="for each text")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder to leave the OCR and its truth in")
    options = parser.parse_args()
    if any(text.stem not in TESSERACT_LANGUAGES for text in options.texts):
        parser.error(f"name each text for its language: {', '.join(TESSERACT_LANGUAGES)}")
    rates = "Error rate", "Cut (broken)", "Doubtful / caught"
    print_header("Confidences", *rates, "Wrong a page", "Fixed", "Broken", "Pages made worse")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for text in options.texts:
            compare(text.stem, list(scanned_pages(text, options.pages, options.seed, folder)))


if __name__ == "__main__":
    main()
