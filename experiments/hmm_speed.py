"""The speed of ocrfix.hmm: against hmmlearn, and function by function.

python -m experiments.hmm_speed
"""

import json
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from ocrfix import hmm
from ocrfix.hmm import CredalSet, ImpreciseHMM, Sequences
from ocrfix.model.letters import LetterCounts
from ocrfix.resources import CORPORA
from ocrfix.training.letters import count_emissions, count_texts

N_WORDS = 20_000
LONG = 100_000


def fastest(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Run the jobs in turn, round after round, and give each one's least CPU time."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def reynaerde() -> LetterCounts:
    ocr, truth = (
        (CORPORA / f"reynaerde-train.{side}.txt").read_text("utf-8") for side in ("ocr", "truth")
    )
    return count_texts([truth]) + count_emissions([(ocr, truth)])


def dense(n_states: int, epsilon: float) -> ImpreciseHMM:
    """A random model with no zeros, so that no state can be skipped."""
    chance = np.random.default_rng(0)
    masses = (chance.dirichlet(np.ones(n_states), rows) for rows in ((), n_states, n_states))
    return ImpreciseHMM(*(CredalSet.contaminated(mass, epsilon) for mass in masses))


def sample(model: ImpreciseHMM, n_sequences: int, n_steps: int) -> np.ndarray:
    """Draw observations from the model's centre."""
    chance = np.random.default_rng(0)

    def draw(cumulative: np.ndarray) -> np.ndarray:
        return (cumulative[..., :-1] <= chance.random((n_sequences, 1))).sum(axis=-1)

    parts = model.marginal, model.transition, model.emission
    marginal, transition, emission = (part.centre.cumsum(axis=-1) for part in parts)
    states, symbols = draw(marginal), []
    for _ in range(n_steps):
        symbols.append(draw(emission[states]))
        states = draw(transition[states])
    return np.stack(symbols, axis=1)


def distinct_words(model: ImpreciseHMM, n_words: int) -> Sequences:
    """Draw words of 2 to 8 letters, none of them twice."""
    lengths = np.random.default_rng(0).integers(2, 9, 3 * n_words)
    drawn = sample(model, len(lengths), 8).tolist()
    words = dict.fromkeys(tuple(word[:n]) for word, n in zip(drawn, lengths, strict=True))
    return Sequences.of(list(words)[:n_words])


def appendix_words() -> Sequences:
    """The 185 words of Appendix A.3 whose MaxiHMM set is printed whole."""
    entries = map(json.loads, (CORPORA / "appendix-a3.jsonl").read_text("utf-8").splitlines())
    return Sequences.of([ord(c) - ord("A") for c in e["ocr"]] for e in entries if e["complete"])


def peer(model: ImpreciseHMM, observed: Sequences) -> Callable[[], object]:
    """hmmlearn's batched Viterbi, once it is seen to give the same probability."""
    other = CategoricalHMM(model.n_states, n_features=model.n_symbols)
    other.startprob_ = model.marginal.centre
    other.transmat_, other.emissionprob_ = model.transition.centre, model.emission.centre
    job = partial(other.decode, observed.codes[:, None], observed.lengths)
    ours = hmm.viterbi(model, observed).log_probabilities.sum()
    assert np.isfinite(ours)
    np.testing.assert_allclose(job()[0], ours, rtol=1e-9)
    return job


def against_hmmlearn() -> None:
    counts = reynaerde()
    models = {
        "Reynaerde": (counts.hmm(None), counts.hmm(1)),
        "dense": (dense(26, 0), dense(26, 1e-3)),
    }
    races = []
    for name, (precise, imprecise) in models.items():
        words, long = distinct_words(precise, N_WORDS), Sequences.of(sample(precise, 1, LONG))
        races += [
            ("batched Viterbi", name, hmm.viterbi, precise, words),
            (f"Viterbi on {LONG:,} symbols", name, hmm.viterbi, precise, long),
            ("determinacy test", name, hmm.determinacy, imprecise, words),
        ]
    races.append(
        ("the appendix's MaxiHMM sets", "Reynaerde", hmm.maxihmm, counts.hmm(1), appendix_words())
    )
    print("| job | model | ocrfix, ms | hmmlearn's Viterbi, ms | ratio |\n|---|---|---|---|---|")
    for job, name, function, model, observed in sorted(races, key=lambda race: race[0].lower()):
        ours, theirs = fastest(partial(function, model, observed), peer(models[name][0], observed))
        print(f"| {job} | {name} | {ours * 1e3:.1f} | {theirs * 1e3:.1f} | {theirs / ours:.2f}× |")


def _rivals(model: ImpreciseHMM, observed: Sequences, method: str = "maxihmm") -> hmm.Rivals:
    return hmm.strongest_rivals(model, observed, observed, method)


FUNCTIONS: dict[str, Callable[[ImpreciseHMM, Sequences], object]] = {
    "`viterbi`": hmm.viterbi,
    "`k_best_viterbi`, 3": partial(hmm.k_best_viterbi, k=3),
    "`determinacy`": hmm.determinacy,
    "`determinacy`, EstiHMM": partial(hmm.determinacy, method="estihmm"),
    "`strongest_rivals`": _rivals,
    "`strongest_rivals`, EstiHMM": partial(_rivals, method="estihmm"),
    "`maxihmm`": hmm.maxihmm,
    "`estihmm`": hmm.estihmm,
    "`best_undominated`": hmm.best_undominated,
    "`best_undominated`, EstiHMM": partial(hmm.best_undominated, method="estihmm"),
    "`possible_states`": hmm.possible_states,
    "`zero_lower_probability`": hmm.zero_lower_probability,
}


def every_function() -> None:
    counts, wide = reynaerde(), dense(200, 1e-4)
    precise, model = counts.hmm(None), counts.hmm(1)
    inputs = {
        "one word": (model, Sequences.of(sample(precise, 1, 5))),
        "5,000 words": (model, distinct_words(precise, 5_000)),
        "10,000 symbols": (model, Sequences.of(sample(precise, 1, 10_000))),
        "100,000 symbols": (model, Sequences.of(sample(precise, 1, LONG))),
        "200 dense states, 100 symbols": (wide, Sequences.of(sample(wide, 1, 100))),
    }
    print("| ms | " + " | ".join(inputs) + " |\n" + "|---" * (len(inputs) + 1) + "|")
    for name, function in FUNCTIONS.items():
        times = fastest(*(partial(function, *case) for case in inputs.values()), rounds=2)
        print(f"| {name} | " + " | ".join(map(_milliseconds, times)) + " |")


def building() -> None:
    print("| building, ms | 26 states | 200 states |\n|---|---|---|")
    columns = []
    for n_states in (26, 200):
        model = dense(n_states, 0.01)
        rows = model.transition
        points = np.stack([rows.centre, rows.centre[::-1]], axis=1)
        jobs = {
            "`CredalSet.precise`": partial(CredalSet.precise, rows.centre),
            "`CredalSet.frequencies`": partial(CredalSet.frequencies, rows.centre),
            "`CredalSet.idm`": partial(CredalSet.idm, rows.centre, 1),
            "`CredalSet.contaminated`": partial(CredalSet.contaminated, rows.centre, 0.1),
            "`CredalSet.intervals`": partial(CredalSet.intervals, rows.lower, rows.upper),
            "`CredalSet.extreme_points`": partial(CredalSet.extreme_points, points),
            "`ImpreciseHMM`": partial(ImpreciseHMM, model.marginal, rows, model.emission),
            "`ImpreciseHMM`, extreme points": partial(
                ImpreciseHMM, model.marginal, CredalSet.extreme_points(points), model.emission
            ),
            "`Sequences.of`, 5,000 lists": partial(Sequences.of, sample(model, 5_000, 5).tolist()),
        }
        columns.append(map(_milliseconds, fastest(*jobs.values(), rounds=3)))
    for name, *cells in zip(jobs, *columns, strict=True):
        print(f"| {name} | " + " | ".join(cells) + " |")


def _milliseconds(seconds: float) -> str:
    return f"{float(f'{seconds * 1e3:.2g}'):,g}"


def main() -> None:
    for table in (against_hmmlearn, every_function, building):
        table()
        print()


if __name__ == "__main__":
    main()
