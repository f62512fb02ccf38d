"""The context corrector's model, and its form as named arrays in the model file."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.errors import ModelError
from ocrfix.limits import MAX_MODEL_BYTES
from ocrfix.model.context.characters import BREAK, N_SYMBOLS, decode
from ocrfix.model.context.forest import N_LEAVES, SPLIT, Forest
from ocrfix.model.context.ngrams import NODE, is_sound
from ocrfix.model.context.rules import (
    BITS,
    MAX_RULE,
    RULE,
    SYMBOL_MASK,
    UNWRITABLE,
    Rules,
    confusions_of,
)
from ocrfix.model.context.source import Source
from ocrfix.model.context.tally import SLOT, Tally

Arrays = Mapping[str, NDArray[Any]]

TYPED, CORPUS, LIST, SEEN = "typed text", "corpus", "word list", "uncorrected documents"
"""The roles of a model's sources."""


@dataclass(frozen=True)
class Material:
    """The text that a model was counted from. It is kept so that more can be added exactly."""

    pairs: list[tuple[str, str]] = field(default_factory=list)
    decided: list[tuple[str, str]] = field(default_factory=list)
    corpus: list[str] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    confusions: list[tuple[str, str, float]] = field(default_factory=list)
    language: str | None = None

    def pack(self) -> NDArray[np.uint8]:
        text = json.dumps(asdict(self), ensure_ascii=False).encode("utf-8", "surrogatepass")
        return np.frombuffer(zlib.compress(text, 1), np.uint8)

    @classmethod
    def unpack(cls, packed: NDArray[np.uint8]) -> "Material":
        try:
            held = json.loads(zlib.decompressobj().decompress(packed.tobytes(), MAX_MODEL_BYTES))
            return cls(
                [(str(ocr), str(truth)) for ocr, truth in held["pairs"]],
                [(str(ocr), str(truth)) for ocr, truth in held["decided"]],
                [str(text) for text in held["corpus"]],
                [str(text) for text in held["documents"]],
                [(str(printed), str(read), float(p)) for printed, read, p in held["confusions"]],
                held["language"] and str(held["language"]),
            )
        except (zlib.error, KeyError, TypeError, ValueError, RecursionError) as error:
            raise ModelError(f"the model's training text is damaged ({error})") from None


@dataclass(frozen=True)
class Ranker:
    """What was fitted on held-out pairs.

    ``choice`` corrects each candidate's log odds, and ``doubt`` those of a word being right.
    ``record`` tallies how each kind of change fared, and ``noise`` is the share of the
    training words that it changed with confidence.
    """

    choice: Forest
    doubt: Forest
    record: Tally
    noise: float


@dataclass(frozen=True)
class ContextModel:
    """Sources by role, and rules before and after adapting to the uncorrected documents.

    ``decisions`` tallies what reviewers made of each reading.
    """

    material: NDArray[np.uint8]
    language: str | None
    sources: dict[str, Source]
    rules: Rules
    adapted_rules: Rules
    decisions: Tally
    ranker: Ranker | None

    def describe(self) -> dict[str, object]:
        """What the model learned, for people to read."""
        confusions = sorted(confusions_of(self.adapted_rules).items(), key=lambda c: -c[1][2])
        return {
            "words": {
                role: round(source.size) for role, source in self.sources.items() if role != LIST
            },
            "language": self.language,
            "ranker": f"{len(self.ranker.choice.leaves)} trees"
            if self.ranker
            else "built-in weights",
            "rules": len(confusions),
            "confusions": [
                {
                    "printed": _shown(printed),
                    "read": _shown(read),
                    "count": round(seen),
                    "chance": round(p, 5),
                }
                for (printed, read), (p, _, seen) in confusions[:20]
                if seen >= 0.5
            ],
        }

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = {
            "material": self.material,
            "rules": self.rules,
            "adapted_rules": self.adapted_rules,
            "decisions": self.decisions.slots,
        }
        header: dict[str, Any] = {"language": self.language, "sources": [], "ranker": None}
        for k, (role, source) in enumerate(self.sources.items()):
            header["sources"].append([role, source.size, source.common, source.common_share])
            arrays |= {f"nodes{k}": source.nodes, f"tally{k}": source.tally.slots}
        if ranker := self.ranker:
            header["ranker"] = [ranker.choice.names, ranker.doubt.names, ranker.noise]
            arrays["record"] = ranker.record.slots
            for name, forest in (("choice", ranker.choice), ("doubt", ranker.doubt)):
                arrays |= {f"{name}_splits": forest.splits, f"{name}_leaves": forest.leaves}
        return arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "ContextModel":
        """Check everything that a kernel will index by, since kernels check no bounds."""
        try:
            header = json.loads(_array(arrays, "header", np.uint8).tobytes())
            sources = {
                str(role): _source(arrays, k, role == LIST, *map(float, figures))
                for k, (role, *figures) in enumerate(header["sources"])
            }
            ranker = None
            if header["ranker"]:
                choice, doubt, noise = header["ranker"]
                _require(0 < noise <= 1, "noise")
                forests = _forest(arrays, "choice", choice), _forest(arrays, "doubt", doubt)
                ranker = Ranker(*forests, _tally(arrays, "record"), noise)
            return cls(
                _array(arrays, "material", np.uint8),
                header["language"] and str(header["language"]),
                sources,
                _rules(arrays, "rules"),
                _rules(arrays, "adapted_rules"),
                _tally(arrays, "decisions"),
                ranker,
            )
        except (KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
            raise ModelError(f"the model's context part is damaged ({error})") from None


def _shown(side: str) -> str:
    return side.replace(chr(BREAK), "- ")


def _require(holds: object, name: str) -> None:
    if not holds:
        raise ValueError(f"{name} is out of range")


def _array(arrays: Arrays, name: str, dtype: Any, ndim: int = 1) -> NDArray[Any]:
    _require(arrays[name].dtype == dtype and arrays[name].ndim == ndim, name)
    return np.require(arrays[name], requirements=("C", "A", "W"))


def _tally(arrays: Arrays, name: str) -> Tally:
    slots = _array(arrays, name, SLOT)
    # A look-up ends at a free slot.
    _require(2 * np.count_nonzero(slots["key"]) < len(slots), name)
    _require(0 <= slots["count"].min() <= slots["count"].max() < np.inf, name)
    return Tally(slots)


def _source(
    arrays: Arrays, k: int, listed: bool, size: float, common: float, share: float
) -> Source:
    nodes = _array(arrays, f"nodes{k}", NODE)
    _require(is_sound(nodes) and 0 < size < np.inf and common > 0 and 0 <= share <= 1, f"nodes{k}")
    return Source(nodes, _tally(arrays, f"tally{k}"), size, common, share, listed)


def _rules(arrays: Arrays, name: str) -> Rules:
    rules = _array(arrays, name, RULE)
    sides = np.concatenate((rules["read"], rules["printed"]))
    symbols = sides[:, None] >> BITS * np.arange(MAX_RULE) & SYMBOL_MASK
    _require((sides >= 0).all() and (symbols < N_SYMBOLS).all(), name)
    written = decode(symbols[len(rules) :].astype(np.int32))
    _require(not UNWRITABLE.search(written), name)
    _require(((symbols[:, 1:] == 0) | (symbols[:, :-1] != 0)).all(), name)
    _require((rules["read"] != rules["printed"]).all(), name)
    _require(((rules["p"] > 0) & (rules["p"] <= 1) & (rules["seen"] >= 0)).all(), name)
    _require(np.isfinite(rules["seen"]).all(), name)
    return rules


def _forest(arrays: Arrays, name: str, names: list[str]) -> Forest:
    splits = _array(arrays, f"{name}_splits", SPLIT, 2)
    leaves = _array(arrays, f"{name}_leaves", np.float32, 2)
    _require(splits.shape == leaves.shape and leaves.shape[1] == N_LEAVES, name)
    _require(names and (splits["feature"] < len(names)).all() and np.isfinite(leaves).all(), name)
    return Forest(tuple(map(str, names)), splits, leaves)
