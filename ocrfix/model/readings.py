"""What a model has learned from documents that came with other readings."""

from dataclasses import dataclass

from ocrfix.model.ngrams import Nodes
from ocrfix.text.counts import Counts


@dataclass(frozen=True)
class ReadingModel:
    """How each reading behaves, and the language of the text that they bear out together.

    Attributes
    ----------
    sizes
        For each reading by its name, the number of tokens that it covered.
    counts
        Expected counts of each reading's misreadings, of the disputes that it won, and of words.
    ngrams
        A character model of the fused text, with case and signs.
    """

    sizes: dict[str, float]
    counts: Counts
    ngrams: Nodes

    def words(self) -> dict[str, int]:
        return {name: round(size) for name, size in self.sizes.items()}
