"""The dissertation's corrector: a letter-pair HMM, one word at a time, substitutions only."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
import regex

from ocrfix import hmm
from ocrfix.corpus.normaliser import WORD, capitals
from ocrfix.edits import BREAK_MARKS, Corrector, Edit, Line, Verdict
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.letters import LetterCounts

DEFAULT_S = 1.0
MAX_CANDIDATES = 9
_REMEMBERED_TOKENS = 200_000

_TOKEN = re.compile(r"\S+")
# A line end stands for the break in a broken word. Letters that touch a digit are a code.
_RUN = regex.compile(r"(?<![\p{L}\p{M}\p{N}\n])\p{L}[\p{L}\p{M}\n]*+(?!\p{N})")
_GRAPHEME = regex.compile(r"\X")


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The readings of one word, and whether they are the whole set."""

    word: str
    candidates: list[str]
    complete: bool


@dataclass(frozen=True, slots=True)
class _Judgement:
    """The reading to write and the undominated ones, best first."""

    text: str
    doubtful: bool
    candidates: tuple[str, ...]
    score: float


@dataclass(frozen=True, slots=True)
class _Span:
    line: int
    start: int
    text: str


class LetterCorrector(Corrector):
    """Judges words by ``maxihmm``, ``estihmm`` or ``viterbi``. Words to ``keep`` never change."""

    def __init__(
        self,
        counts: LetterCounts,
        method: str = "maxihmm",
        s: float = DEFAULT_S,
        keep: Iterable[str] = (),
    ) -> None:
        counts = counts.completed()
        if method != "viterbi":
            counts = counts.without_strays()
        self._model = counts.hmm(None if method == "viterbi" else s)
        self._letters = frozenset(counts.alphabet)
        self._code_points = np.array(list(map(ord, counts.alphabet)), "<u4")
        self._method = method
        self._is_vacuous = math.isinf(s)
        self._keep = {word for entry in keep for word in WORD.findall(capitals(entry))}
        self._judged: dict[str, _Judgement | None] = {}

    def _knows(self, word: str) -> bool:
        """Whether a word in capitals can be judged."""
        return 0 < len(word) <= MAX_WORD_CHARACTERS and self._letters.issuperset(word)

    def suggest(self, words: Sequence[str], limit: int) -> list[Suggestion]:
        """List each word's set in lexicographic order, or for Viterbi the best first.

        A word that is kept or cannot be judged is its own only reading.
        """
        runs = [self._sole_run(word) for word in words]
        known = list(dict.fromkeys(capitals(run[0]) for run in runs if run))
        search = {"maxihmm": hmm.maxihmm, "estihmm": hmm.estihmm, "viterbi": hmm.k_best_viterbi}
        found = search[self._method](self._model, self._encode(known), limit)
        sets = dict(zip(known, found, strict=True))
        suggestions = []
        for word, run in zip(words, runs, strict=True):
            if run is None:
                suggestions.append(Suggestion(word, [word], complete=True))
            else:
                paths = sets[capitals(run[0])]
                readings = [_with_reading(word, run, r) for r in self._decode(paths.paths)]
                suggestions.append(Suggestion(word, readings, bool(paths.complete)))
        return suggestions

    def can_suggest(self, word: str) -> bool:
        return self._sole_run(word) is not None

    def _sole_run(self, word: str) -> regex.Match[str] | None:
        """A word's letters, if they stand together, the model knows them and they may change."""
        runs = list(_RUN.finditer(word))
        letters = capitals(runs[0][0]) if len(runs) == 1 else ""
        return runs[0] if self._knows(letters) and letters not in self._keep else None

    def correct(self, lines: Sequence[Line]) -> Verdict:
        broken = list(_broken_words(lines))
        wholes = [_unmarked(head.text) + "\n" + tail.text for head, tail in broken]
        tokens = {token for line in lines for token in line.text.split()}.union(wholes)
        if len(self._judged) > _REMEMBERED_TOKENS:
            self._judged = {}
        self._judge_tokens(sorted(token for token in tokens if token not in self._judged))
        edits: list[Edit] = []
        for group, (parts, whole) in enumerate(zip(broken, wholes, strict=True), 1):
            if judgement := self._judged[whole]:
                edits += _broken_edits(*parts, judgement, group)
        taken = {(part.line, part.start) for parts in broken for part in parts}
        for number, line in enumerate(lines, 1):
            for token in _TOKEN.finditer(line.text):
                verdict, (start, end) = self._judged[token[0]], token.span()
                if verdict and (number, start) not in taken and not _is_locked(line, start):
                    details = verdict.text, verdict.doubtful, verdict.candidates, verdict.score
                    edits.append(Edit(number, start, end, token[0], *details))
        return Verdict(sorted(edits, key=lambda edit: (edit.line, edit.start)))

    def _judge_tokens(self, tokens: Sequence[str]) -> None:
        """Judge what stands between spaces, which may hold several runs of letters."""
        runs = {
            token: [(run, capitals(run[0].replace("\n", ""))) for run in _RUN.finditer(token)]
            for token in tokens
            if len(token) <= MAX_WORD_CHARACTERS
        }
        words = {word for found in runs.values() for _, word in found} - self._keep
        judged = self._judge_words(sorted(filter(self._knows, words)))
        for token in tokens:
            found = [(run, judged[word]) for run, word in runs.get(token, ()) if word in judged]
            self._judged[token] = _token_judgement(token, found) if found else None

    def _judge_words(self, words: Sequence[str]) -> dict[str, _Judgement]:
        """The words in capitals that are to be changed or are doubtful."""
        if not words:
            return {}
        method = "maxihmm" if self._method == "viterbi" else self._method
        observed = self._encode(words)
        rivals = hmm.strongest_rivals(self._model, observed, observed, method)
        doubtful = ~hmm.determinacy(self._model, observed, method).determinate
        doubtful |= ~(rivals.dominated | rivals.maximal)  # Impossible, yet beaten by no one rival.
        # The vacuous model changes nothing, not even a word with a forbidden pair.
        changed = rivals.dominated & (not self._is_vacuous)
        chosen = np.flatnonzero(doubtful | changed).tolist()
        if not chosen:
            return {}
        texts = [self._decode(rivals.paths[i][None])[0] if changed[i] else words[i] for i in chosen]
        observed = self._encode([words[i] for i in chosen])
        best = hmm.best_undominated(self._model, observed, MAX_CANDIDATES, method)
        judged = {}
        for i, text, paths, score in zip(
            chosen, texts, best, self._scores(texts, observed), strict=True
        ):
            readings = self._decode(paths.paths)
            if self._method == "viterbi" and changed[i]:
                text = readings[0]  # Every possible reading beats an impossible one as widely.
            first = [text] if changed[i] or self._is_vacuous else []
            candidates = tuple(dict.fromkeys(first + readings))[:MAX_CANDIDATES]
            judged[words[i]] = _Judgement(text, bool(doubtful[i]), candidates, score)
        return judged

    def _scores(self, texts: Sequence[str], observed: hmm.Sequences) -> list[float]:
        """Each text's probability against the three likeliest readings, under the set's centre."""
        model, states = self._model, self._encode(texts)
        starts = states.offsets[:-1]
        steps = model.transition.centre[np.roll(states.codes, 1), states.codes]
        steps[starts] = model.marginal.centre[states.codes[starts]]
        steps *= model.emission.centre[states.codes, observed.codes]
        own = np.multiply.reduceat(steps, starts).tolist()
        rivals = hmm.k_best_viterbi(model, observed, 3)
        totals = [sum(map(math.exp, paths.log_probabilities.tolist())) for paths in rivals]
        return [min(p / total, 1.0) if total else 0.0 for p, total in zip(own, totals, strict=True)]

    def _encode(self, words: Sequence[str]) -> hmm.Sequences:
        code_points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        lengths = np.array([len(word) for word in words], np.int64)
        return hmm.Sequences(np.searchsorted(self._code_points, code_points), lengths)

    def _decode(self, paths: np.ndarray) -> list[str]:
        letters, length = self._code_points[paths].tobytes().decode("utf-32-le"), paths.shape[1]
        return [letters[i : i + length] for i in range(0, len(letters), length or 1)]


def _respell(word: str, reading: str) -> str:
    """A reading in capitals, in the word's own case. Unchanged letters stay as they came."""
    if word.isascii() and word.isalpha():
        if word.isupper():
            return reading
        if word.islower():
            return reading.lower()
        if word.istitle():
            return reading[0] + reading[1:].lower()
    pieces, position = [], 0
    for grapheme in _GRAPHEME.findall(word):
        old = capitals(grapheme).strip("\n")
        new = reading[position : position + len(old)]
        position += len(old)
        pieces.append(grapheme if new == old else new.lower() if grapheme.islower() else new)
    return "".join(pieces)


def _with_reading(token: str, run: regex.Match[str], reading: str) -> str:
    return token[: run.start()] + _respell(run[0], reading) + token[run.end() :]


def _token_judgement(token: str, runs: list[tuple[regex.Match[str], _Judgement]]) -> _Judgement:
    """Put the runs' readings back between the punctuation. A candidate varies one run."""
    backwards = list(enumerate(runs))[::-1]

    def spelled(varied: int, reading: str) -> str:
        text = token
        for i, (run, judgement) in backwards:
            text = _with_reading(text, run, reading if i == varied else judgement.text)
        return text

    variants = [[spelled(i, r) for r in run[1].candidates] for i, run in enumerate(runs)]
    candidates = dict.fromkeys(filter(None, chain(*zip_longest(*variants))))
    return _Judgement(
        spelled(-1, ""),
        any(judgement.doubtful for _, judgement in runs),
        tuple(candidates)[:MAX_CANDIDATES],
        math.prod(judgement.score for _, judgement in runs),
    )


def _is_locked(line: Line, position: int) -> bool:
    return any(start <= position < end for start, end in line.locked)


def _unmarked(head: str) -> str:
    return head[:-1] if head[-1] in BREAK_MARKS else head


def _broken_words(lines: Sequence[Line]) -> Iterator[tuple[_Span, _Span]]:
    """The two parts of each word that is broken at a line end."""
    head = None
    for number, line in enumerate(lines, 1):
        breaks = line.continues or line.text.rstrip().endswith(tuple(BREAK_MARKS))
        if not head and not breaks:
            continue
        tokens = [_Span(number, token.start(), token[0]) for token in _TOKEN.finditer(line.text)]
        tokens = [token for token in tokens if not _is_locked(line, token.start)]
        if not tokens:
            continue
        if head and tokens[0].text[0].isalpha():
            yield head, tokens.pop(0)
        is_head = tokens and breaks and _unmarked(tokens[-1].text)[-1:].isalpha()
        head = tokens[-1] if is_head else None


def _broken_edits(head: _Span, tail: _Span, whole: _Judgement, group: int) -> Iterator[Edit]:
    mark = head.text.removeprefix(_unmarked(head.text))
    readings = [r.replace("\n", mark + "\n").split("\n") for r in (whole.text, *whole.candidates)]
    for part, (text, *candidates) in zip((head, tail), zip(*readings, strict=True), strict=True):
        place = part.line, part.start, part.start + len(part.text)
        yield Edit(*place, part.text, text, whole.doubtful, tuple(candidates), whole.score, group)
