"""The whole `ocrfix correct` by a letter method, against hmmlearn's bare batched Viterbi.

    python -m experiments.letter_speed CLEAN.txt [--keep FOLDER]

The clean text should be prose of 500,000 words or more. It is normalised and corrupted by the
dissertation's table. Its first 400,000 words are corrected, with a model of the rest. hmmlearn
gets the same words as arrays, and only its decoding is timed. The figures are CPU time.
"""

import argparse
import contextlib
import subprocess
import tempfile
import textwrap
from functools import partial
from pathlib import Path

import numpy as np
from hmmlearn.hmm import CategoricalHMM

import ocrfix
from experiments.command_speed import OCRFIX, least

N_WORDS = 400_000


def save_pair(name: str, words: list[str]) -> None:
    truth = textwrap.fill(" ".join(words)) + "\n"
    Path(f"{name}.truth").write_text(truth, encoding="utf-8")
    Path(name).write_text(ocrfix.corrupt(truth), encoding="utf-8")


def peer(model: ocrfix.Model, words: list[str]) -> partial:
    counts = model.letters.completed()
    own, codes = counts.hmm(None), {letter: k for k, letter in enumerate(counts.alphabet)}
    other = CategoricalHMM(own.n_states, n_features=own.n_symbols)
    other.startprob_ = own.marginal.centre
    other.transmat_, other.emissionprob_ = own.transition.centre, own.emission.centre
    observed = np.array([codes[letter] for word in words for letter in word])
    return partial(other.decode, observed[:, None], list(map(len, words)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--keep", help="a folder in which to leave the texts and the model")
    args = parser.parse_args()
    words = ocrfix.normalise(args.text.read_text(encoding="utf-8")).split()
    words = [word for word in words if word.isascii()]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(args.keep or folder):
        save_pair("book", words[:N_WORDS])
        save_pair("rest", words[N_WORDS : N_WORDS + 30_000])
        model = ocrfix.train(ocr="rest", truth="rest.truth", output="model")
        theirs = least(peer(model, Path("book").read_text(encoding="utf-8").split()), budget=8)
        print(f"hmmlearn's Viterbi: {theirs:.2f} s")
        for method in ("maxihmm", "viterbi"):
            command = [OCRFIX, "correct", "book", "-m", "model", "--method", method]
            ours = least(
                partial(subprocess.run, command, check=True, capture_output=True), budget=8
            )
            print(f"correct --method {method}: {ours:.2f} s, {theirs / ours:.1f}× as fast")


if __name__ == "__main__":
    main()
