"""The context corrector's model, and its form as named arrays in the model file."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.errors import ModelError
from ocrfix.model.confusions import (
    BITS,
    CONFUSION,
    MAX_SIDE,
    SYMBOL_MASK,
    UNWRITABLE,
    ConfusionTable,
    confusions_of,
)
from ocrfix.model.file import RECIPE, Arrays
from ocrfix.model.forest import N_LEAVES, SPLIT, Forest
from ocrfix.model.languages import CREDIT
from ocrfix.model.ngrams import NODE, is_sound
from ocrfix.model.profile import Profile
from ocrfix.model.readings import ReadingModel
from ocrfix.model.source import LanguageSource
from ocrfix.text.characters import BREAK, N_SYMBOLS, SPACE, decode
from ocrfix.text.counts import SLOT, Counts

TYPED, FUSED, CORPUS, LIST, UNCORRECTED = "typed", "fused", "corpus", "list", "uncorrected"
"""The roles of a model's sources."""
ROLE_NAMES = {
    TYPED: "typed text",
    FUSED: "fused text",
    CORPUS: "corpus",
    LIST: "word list",
    UNCORRECTED: "uncorrected documents",
}


@dataclass(frozen=True)
class Ranker:
    """What was fitted on held-out pairs.

    ``choice`` corrects each candidate's log odds, and ``doubt`` those of a word being right.
    ``history`` counts how each kind of change fared, and ``noise`` is the share of the
    training words that it changed with confidence.
    """

    choice: Forest
    doubt: Forest
    history: Counts
    noise: float


@dataclass(frozen=True)
class ContextModel:
    """Sources by role, and confusions before and after adapting to the uncorrected documents.

    ``material`` is a packed `Material`. ``reviewed`` counts what reviewers made of each text.
    ``profile`` is that of the uncorrected documents, unless there is a ranker.
    """

    material: NDArray[np.uint8]
    language: str | None
    sources: dict[str, LanguageSource]
    confusions: ConfusionTable
    adapted_confusions: ConfusionTable
    reviewed: Counts
    ranker: Ranker | None
    readings: ReadingModel | None = None
    profile: Profile | None = None

    def describe(self) -> dict[str, object]:
        """What the model learned, for people to read."""
        confusions = sorted(confusions_of(self.adapted_confusions).items(), key=lambda c: -c[1][2])
        return {
            "words": {
                ROLE_NAMES[role]: round(source.size)
                for role, source in self.sources.items()
                if role != LIST
            },
            **({"readings": self.readings.words()} if self.readings else {}),
            "language": self.language,
            **({"word_list": CREDIT} if self.language else {}),
            "ranker": f"{len(self.ranker.choice.leaves)} trees"
            if self.ranker
            else "built-in weights",
            **({"found": self.profile.findings(self.profile.counts)} if self.profile else {}),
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
            "recipe": np.array([RECIPE], np.int64),
            "confusions": self.confusions,
            "adapted_confusions": self.adapted_confusions,
            "reviewed": self.reviewed.slots,
        }
        header: dict[str, Any] = {"language": self.language, "sources": [], "ranker": None}
        for k, (role, source) in enumerate(self.sources.items()):
            header["sources"].append([role, source.size, source.common, source.common_share])
            arrays |= {f"spellings{k}": source.spellings, f"shares{k}": source.shares}
            arrays |= {f"nodes{k}": source.nodes, f"counts{k}": source.counts.slots}
        if self.profile:
            arrays["profile"] = self.profile.pack()
        if ranker := self.ranker:
            header["ranker"] = [ranker.choice.names, ranker.doubt.names, ranker.noise]
            arrays["history"] = ranker.history.slots
            for name, forest in (("choice", ranker.choice), ("doubt", ranker.doubt)):
                arrays |= {f"{name}_splits": forest.splits, f"{name}_leaves": forest.leaves}
        if readings := self.readings:
            header["readings"] = readings.sizes
            arrays |= {"reading_counts": readings.counts.slots, "fused_nodes": readings.ngrams}
        return arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "ContextModel":
        """Check everything that a kernel will index by, since kernels check no bounds."""
        try:
            _require(np.array_equal(arrays["recipe"], [RECIPE]), "recipe")
            header = json.loads(_array(arrays, "header", np.uint8).tobytes())
            sources = {
                str(role): _source(arrays, k, role == LIST, *map(float, figures))
                for k, (role, *figures) in enumerate(header["sources"])
            }
            _require(set(sources) <= set(ROLE_NAMES), "a source's role")
            ranker = None
            if header["ranker"]:
                choice, doubt, noise = header["ranker"]
                _require(0 < noise <= 1, "noise")
                forests = _forest(arrays, "choice", choice), _forest(arrays, "doubt", doubt)
                ranker = Ranker(*forests, _counts(arrays, "history"), noise)
            return cls(
                _array(arrays, "material", np.uint8),
                header["language"] and str(header["language"]),
                sources,
                _table(arrays, "confusions"),
                _table(arrays, "adapted_confusions"),
                _counts(arrays, "reviewed"),
                ranker,
                _readings(arrays, header["readings"]) if "readings" in header else None,
                Profile.unpack(_array(arrays, "profile", np.uint8))
                if "profile" in arrays
                else None,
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


def _counts(arrays: Arrays, name: str) -> Counts:
    slots = _array(arrays, name, SLOT)
    # A look-up ends at a free slot.
    _require(2 * np.count_nonzero(slots["key"]) < len(slots), name)
    _require(0 <= slots["count"].min() <= slots["count"].max() < np.inf, name)
    return Counts(slots)


def _source(
    arrays: Arrays, k: int, listed: bool, size: float, common: float, share: float
) -> LanguageSource:
    nodes = _array(arrays, f"nodes{k}", NODE)
    _require(is_sound(nodes) and 0 < size < np.inf and common > 0 and 0 <= share <= 1, f"nodes{k}")
    spellings = _array(arrays, f"spellings{k}", np.int32)
    _require(((spellings > BREAK) & (spellings < N_SYMBOLS)).all(), f"spellings{k}")
    shares = _array(arrays, f"shares{k}", np.float64)
    _require(np.count_nonzero(spellings == SPACE) == len(shares), f"shares{k}")
    _require(((shares > 0) & (shares < np.inf)).all(), f"shares{k}")
    counts = _counts(arrays, f"counts{k}")
    return LanguageSource(nodes, counts, size, common, share, spellings, shares, listed)


def _readings(arrays: Arrays, sizes: Any) -> ReadingModel:
    nodes = _array(arrays, "fused_nodes", NODE)
    _require(is_sound(nodes), "fused_nodes")
    sizes = {str(name): float(size) for name, size in dict(sizes).items()}
    return ReadingModel(sizes, _counts(arrays, "reading_counts"), nodes)


def _table(arrays: Arrays, name: str) -> ConfusionTable:
    table = _array(arrays, name, CONFUSION)
    sides = np.concatenate((table["read"], table["printed"]))
    symbols = sides[:, None] >> BITS * np.arange(MAX_SIDE) & SYMBOL_MASK
    _require((sides >= 0).all() and (symbols < N_SYMBOLS).all(), name)
    written = decode(symbols[len(table) :].astype(np.int32))
    _require(not UNWRITABLE.search(written), name)
    _require(((symbols[:, 1:] == 0) | (symbols[:, :-1] != 0)).all(), name)
    _require((table["read"] != table["printed"]).all(), name)
    _require(((table["p"] > 0) & (table["p"] <= 1) & (table["seen"] >= 0)).all(), name)
    _require(np.isfinite(table["seen"]).all(), name)
    return table


def _forest(arrays: Arrays, name: str, names: list[str]) -> Forest:
    splits = _array(arrays, f"{name}_splits", SPLIT, 2)
    leaves = _array(arrays, f"{name}_leaves", np.float32, 2)
    _require(splits.shape == leaves.shape and leaves.shape[1] == N_LEAVES, name)
    _require(names and (splits["feature"] < len(names)).all() and np.isfinite(leaves).all(), name)
    return Forest(tuple(map(str, names)), splits, leaves)
