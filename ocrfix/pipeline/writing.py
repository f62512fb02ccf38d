"""From a corrector's verdict to a document's new bytes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ocrfix.documents import Document
from ocrfix.documents.loading import count_words, has_text
from ocrfix.documents.order import ordered_lines, with_file_lines
from ocrfix.documents.places import placed
from ocrfix.edits import BREAK_MARKS, Edit, Line, Verdict
from ocrfix.pipeline.results import Correction

NO_TEXT = "no text was found, so the file is unchanged"


@dataclass(frozen=True, slots=True)
class Writing:
    """How edits are written into documents.

    With ``keep_original`` a file records the ``settings``. Edits that are ``is_reported`` get the
    IDs and boxes of their words.
    """

    keep_original: bool = False
    settings: str = ""
    is_reported: bool = True

    def write(self, verdict: Verdict, document: Document, continued: bool = False) -> Correction:
        """Write the verdict on a document's `ordered_lines` into it.

        Half a word cannot be judged, so a last word that is broken off is left alone. So is the
        first if the document is ``continued`` from one that broke off.
        """
        lines, edits = ordered_lines(document), verdict.edits
        if ends_broken(lines):
            edits = _sparing(edits, *_outer_word(lines, last=True))
        if continued and has_text(lines):
            edits = _sparing(edits, *_outer_word(lines, last=False))
        edits = with_file_lines(edits, document)
        written = document.write(edits, keep_original=self.keep_original, settings=self.settings)
        edits = placed(written.edits, document) if self.is_reported else written.edits
        words = count_words(lines)
        notices = verdict.notices if words else (NO_TEXT,)
        return Correction(written.data, edits, notices, words, verdict.findings)


def without_doubtful_changes(verdict: Verdict) -> Verdict:
    """The verdict with every doubtful word left as read, and still marked."""
    groups = {edit.group for edit in verdict.edits if edit.doubtful} - {None}
    edits = [
        # The word as read is no likelier than the change, and they cannot both be right.
        replace(edit, text=edit.ocr, doubtful=True, score=min(edit.score, 1 - edit.score))
        if edit.changed and (edit.doubtful or edit.group in groups)
        else edit
        for edit in verdict.edits
    ]
    return replace(verdict, edits=edits)


def ends_broken(lines: Sequence[Line]) -> bool:
    """Whether the last word goes on beyond these lines."""
    last = next((line for line in reversed(lines) if line.text.strip()), Line(""))
    return last.continues or bool(re.fullmatch(f"\\S[{BREAK_MARKS}]", last.text.rstrip()[-2:]))


def _outer_word(lines: Sequence[Line], last: bool) -> tuple[int, int]:
    """The line of the first or last word, and a position in it."""
    numbers = range(len(lines), 0, -1) if last else range(1, len(lines) + 1)
    number = next(number for number in numbers if lines[number - 1].text.strip())
    text = lines[number - 1].text
    return number, len(text.rstrip()) - 1 if last else len(text) - len(text.lstrip())


def _sparing(edits: list[Edit], line: int, position: int) -> list[Edit]:
    """The edits without the one at a position, and without the rest of its group."""
    for hit in edits:
        if hit.line == line and hit.start <= position < hit.end:
            return [e for e in edits if e is not hit and (e.group is None or e.group != hit.group)]
    return edits
