"""Draw the dissertation's figures, and refresh those that the docs show.

python -m experiments.figures
"""

import tempfile
from pathlib import Path

from PIL import Image

from ocrfix.evaluation.figures import draw_figures

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SHOWN = ["figure-5.1", "figure-5.4", "figure-5.8", "against-s", "against-training-text"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(*draw_figures(Path(folder)), sep="\n")
        for name in SHOWN:
            with Image.open(Path(folder, f"{name}.png")) as image:
                small = image.convert("RGB").quantize(128, dither=Image.Dither.NONE)
            small.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
