"""The texts that a model is made of. Everything else in it can be derived from them again."""

import json
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.errors import ModelError
from ocrfix.limits import MAX_MODEL_BYTES
from ocrfix.text.alignment import Passage

_OF_PASSAGE = ("ocr", "truth", "confidences")


@dataclass(frozen=True)
class Material:
    """``reviewed`` and ``documents`` hold a stream's symbols; the other texts are as they came."""

    pairs: list[Passage] = field(default_factory=list)
    reviewed: list[tuple[str, str]] = field(default_factory=list)
    corpus: list[str] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    confusions: list[tuple[str, str, float]] = field(default_factory=list)
    language: str | None = None
    readings: list[tuple[int, str, str]] = field(default_factory=list)
    """The number of a document, and the name and the symbols of another reading of it."""
    all_compared: bool = False
    """The model was made for pages that all have other readings."""

    def pack(self) -> NDArray[np.uint8]:
        pairs = [{name: getattr(pair, name) for name in _OF_PASSAGE} for pair in self.pairs]
        text = json.dumps(vars(self) | {"pairs": pairs}, ensure_ascii=False)
        return np.frombuffer(zlib.compress(text.encode("utf-8", "surrogatepass"), 1), np.uint8)

    @classmethod
    def unpack(cls, packed: NDArray[np.uint8]) -> "Material":
        try:
            held = json.loads(zlib.decompressobj().decompress(packed.tobytes(), MAX_MODEL_BYTES))
            return cls(
                list(map(_passage, held["pairs"])),
                [
                    (str(ocr), str(truth))
                    for ocr, truth in held.get("decided") or held.get("reviewed", ())
                ],
                [str(text) for text in held["corpus"]],
                [str(text) for text in held["documents"]],
                [(str(printed), str(read), float(p)) for printed, read, p in held["confusions"]],
                held["language"] and str(held["language"]),
                [(int(k), str(name), str(text)) for k, name, text in held.get("readings", ())],
                bool(held.get("all_compared")),
            )
        except (
            zlib.error,
            AttributeError,
            KeyError,
            TypeError,
            ValueError,
            RecursionError,
        ) as error:
            raise ModelError(f"the model's training text is damaged ({error})") from None


def _passage(held: Any) -> Passage:
    if isinstance(held, list):  # Format 2 has two strings, with U+0001 for a break in a word.
        ocr, truth = (str(side).replace("\x01", "- ") for side in held)
        return Passage(ocr.strip(), truth.strip())
    confidences = tuple(map(float, held["confidences"]))
    return Passage(str(held["ocr"]), str(held["truth"]), 0, confidences)
