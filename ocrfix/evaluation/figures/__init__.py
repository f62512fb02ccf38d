"""The figures of the dissertation's chapter 5 and of the EstiHMM poster, with their claims."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from ocrfix.evaluation.figures import accuracy, heat, timing
from ocrfix.evaluation.figures.common import Claim, Drawing
from ocrfix.io.files import write_bytes
from ocrfix.progress import progress

__all__ = ["Claim", "draw_figures"]


def draw_figures(folder: Path, effort: float = 1) -> list[Claim]:
    """Run the experiments, write each figure into `folder` as a PNG, and check the claims.

    `effort` scales the numbers of pixels, runs and seeds; at 1 it all takes about a minute.
    """
    figures: dict[str, Callable[[float], Drawing]] = {
        "figure-5.1": timing.dna,
        "figure-5.2": timing.four_states,
        "figure-5.3": timing.scatter,
        "figure-5.4": heat.varying_imprecision,
        "figure-5.5": heat.varying_length,
        "figure-5.6": heat.alternating,
        "figure-5.7": heat.paired,
        "figure-5.8": heat.exploding,
        "figure-5.9": heat.barely_exploding,
        "poster-heat": heat.poster,
        "poster-length-100": timing.poster,
        "against-s": accuracy.against_s,
        "against-training-text": accuracy.against_training_text,
    }
    folder.mkdir(parents=True, exist_ok=True)
    claims = []
    for name, draw in progress(figures.items(), "drawing"):
        figure, found = draw(effort)
        image = BytesIO()
        figure.savefig(image, format="png", dpi=100)
        write_bytes(folder / f"{name}.png", image.getvalue())
        claims += found
    return claims
