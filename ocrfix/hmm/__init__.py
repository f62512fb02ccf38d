"""State sequences in precise and imprecise hidden Markov models: arrays in, arrays out.

Equation and section numbers are those of Cedric De Boom's dissertation. See docs/hmm.md.
"""

from ocrfix.hmm.best_path import BestPaths, viterbi
from ocrfix.hmm.credal import CredalSet
from ocrfix.hmm.listing import (
    PathSet,
    PathSets,
    best_undominated,
    estihmm,
    k_best_viterbi,
    maxihmm,
)
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.outer import possible_states
from ocrfix.hmm.rivals import Rivals, strongest_rivals
from ocrfix.hmm.sequences import Sequences
from ocrfix.hmm.uniqueness import Determinacy, determinacy
from ocrfix.hmm.zero import zero_lower_probability

__all__ = [
    "BestPaths",
    "CredalSet",
    "Determinacy",
    "ImpreciseHMM",
    "PathSet",
    "PathSets",
    "Rivals",
    "Sequences",
    "best_undominated",
    "determinacy",
    "estihmm",
    "k_best_viterbi",
    "maxihmm",
    "possible_states",
    "strongest_rivals",
    "viterbi",
    "zero_lower_probability",
]
