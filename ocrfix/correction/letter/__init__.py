"""The dissertation's corrector: a letter-pair HMM, one word at a time, substitutions only."""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress
from operator import attrgetter

import numpy as np
import regex

from ocrfix.arrays import Ints
from ocrfix.corpus.normaliser import WORD, capitals
from ocrfix.correction.letter.broken import broken_edits, broken_words, is_locked, whole_word
from ocrfix.correction.letter.decoder import Decoder, Judgement
from ocrfix.correction.letter.spelling import RUN, token_judgement, with_reading, word_judgement
from ocrfix.correction.suggestion import Suggestion
from ocrfix.edits import Corrector, Edit, Line, Verdict
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.letters import LetterCounts

DEFAULT_S = 1.0
_REMEMBERED_TOKENS = 200_000


class LetterCorrector(Corrector):
    """Judges words by ``maxihmm``, ``estihmm`` or ``viterbi``. Words to ``keep`` never change."""

    def __init__(
        self,
        counts: LetterCounts,
        method: str = "maxihmm",
        s: float = DEFAULT_S,
        keep: Iterable[str] = (),
    ) -> None:
        self._decoder = Decoder(counts, method, s)
        self._keep = {word for entry in keep for word in WORD.findall(capitals(entry))}
        self._judged: dict[str, Judgement | None] = {}

    def suggest(self, words: Sequence[str], limit: int) -> list[Suggestion]:
        """List each word's set in lexicographic order, or for Viterbi the best first.

        A word that is kept or cannot be judged is its own only reading.
        """
        runs = [self._sole_run(word) for word in words]
        known = list(dict.fromkeys(capitals(run[0]) for run in runs if run))
        sets = dict(zip(known, self._decoder.sets(known, limit), strict=True))
        suggestions = []
        for word, run in zip(words, runs, strict=True):
            if run is None:
                suggestions.append(Suggestion(word, [word], complete=True))
            else:
                readings, complete = sets[capitals(run[0])]
                spelled = [with_reading(word, run, reading) for reading in readings]
                suggestions.append(Suggestion(word, spelled, complete))
        return suggestions

    def can_suggest(self, word: str) -> bool:
        return self._sole_run(word) is not None

    def _sole_run(self, word: str) -> regex.Match[str] | None:
        """A word's letters, if they stand together, the model knows them and they may change."""
        runs = list(RUN.finditer(word))
        letters = capitals(runs[0][0]) if len(runs) == 1 else ""
        return runs[0] if self._decoder.knows(letters) and letters not in self._keep else None

    def correct(self, lines: Sequence[Line]) -> Verdict:
        broken = list(broken_words(lines))
        wholes = [whole_word(*parts) for parts in broken]
        text = "\n".join([line.text for line in lines])
        tokens = text.split()
        if len(self._judged) > _REMEMBERED_TOKENS:
            self._judged = {}
        judged = self._judged  # Another thread may start a new one.
        judged |= self._judge_tokens({*tokens, *wholes}.difference(judged))

        found = list(map(judged.__getitem__, tokens))
        hits = np.fromiter(map(bool, found), bool, len(found))
        numbers, starts = (column[hits].tolist() for column in _token_places(text, lines))
        edits = [
            Edit(number, start, start + len(token), token, *judgement)
            for number, start, token, judgement in zip(
                numbers, starts, compress(tokens, found), filter(None, found), strict=True
            )
        ]
        if not broken and not any(line.locked for line in lines):
            return Verdict(edits)
        taken = {(part.line, part.start) for parts in broken for part in parts}
        edits = [
            edit
            for edit in edits
            if (edit.line, edit.start) not in taken
            and not is_locked(lines[edit.line - 1], edit.start)
        ]
        for group, (parts, whole) in enumerate(zip(broken, wholes, strict=True), 1):
            if judgement := judged[whole]:
                edits += broken_edits(*parts, judgement, group)
        return Verdict(sorted(edits, key=attrgetter("line", "start")))

    def _judge_tokens(self, tokens: Collection[str]) -> dict[str, Judgement | None]:
        """Judge what stands between spaces, which may hold several runs of letters."""
        short = [token for token in tokens if len(token) <= MAX_WORD_CHARACTERS]
        plain = list(filter(str.isalpha, short))
        plain_words = capitals(" ".join(plain)).split()
        runs = {
            token: [(run, capitals(run[0].replace("\n", ""))) for run in RUN.finditer(token)]
            for token in short
            if not token.isalpha()
        }
        words = {word for found in runs.values() for _, word in found}.union(plain_words)
        by_word = self._decoder.judge(list(filter(self._decoder.knows, words - self._keep)))
        judged: dict[str, Judgement | None] = dict.fromkeys(tokens)
        for token, word in zip(plain, plain_words, strict=True):
            if judgement := by_word.get(word):
                judged[token] = judgement if token == word else word_judgement(token, judgement)
        for token, own in runs.items():
            if found := [(run, by_word[word]) for run, word in own if word in by_word]:
                judged[token] = token_judgement(token, found)
        return judged


def _token_places(text: str, lines: Sequence[Line]) -> tuple[Ints, Ints]:
    """For each token of the joined lines, the number of its line and its start there."""
    characters = np.frombuffer(f" {text}".encode("utf-32-le", "surrogatepass"), "<U1")
    is_space = np.char.isspace(characters)
    starts = np.flatnonzero(is_space[:-1] & ~is_space[1:])
    line_starts = np.cumsum([0, *(len(line.text) + 1 for line in lines)])
    numbers = np.searchsorted(line_starts, starts, "right")
    return numbers, starts - line_starts[numbers - 1]
