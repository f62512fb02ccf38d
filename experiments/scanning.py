"""Print lines of text, wear the page, and read it with Tesseract."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = Path(get_data_path()) / "fonts" / "ttf"


def scan_and_read(
    lines: Sequence[str],
    folder: Path,
    wear: float = 0,
    *,
    face: str = "STIXGeneral",
    size: int = 36,
    language: str = "eng",
    seed: int = 1,
) -> None:
    """Write scan.png in the folder, and Tesseract's scan.xml, scan.hocr and scan.tsv.

    ``face`` is one of matplotlib's fonts. ``wear`` blurs the ink and makes it blotchy.
    """
    font, leading = ImageFont.truetype(FONTS / f"{face}.ttf", size), size * 3 // 2
    width = round(max(map(font.getlength, lines))) + 160
    page = Image.new("L", (width, leading * len(lines) + 160), 240)
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((80, 80 + leading * number), line, fill=20, font=font)
    if wear:
        ink = np.asarray(page.filter(ImageFilter.GaussianBlur(1.2)), dtype=float)
        ink += (240 - ink) * np.random.default_rng(seed).normal(0.1, wear, ink.shape)
        page = Image.fromarray(ink.clip(0, 240).astype(np.uint8))
        page = page.filter(ImageFilter.GaussianBlur(0.8))
    page.save(folder / "scan.png")
    run_tesseract(folder, "scan.png", "scan", "-l", language, "--psm", "6", "alto", "hocr", "tsv")


def run_tesseract(folder: Path, *arguments: str) -> str:
    return subprocess.run(
        ["tesseract", *arguments],
        cwd=folder,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        check=True,
        capture_output=True,
        encoding="utf-8",
    ).stdout
