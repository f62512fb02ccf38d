"""Making another reading: with Tesseract from the scans, or with a language model from the text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ocrfix.errors import UsageError
from ocrfix.rereading.address import check_address

if TYPE_CHECKING:
    from ocrfix.documents import Document
    from ocrfix.io.files import StrPath
    from ocrfix.rereading.run import Made, Run


@dataclass(frozen=True, slots=True)
class Rereading:
    """Which other readings to make. It is false if none is asked for.

    Parameters
    ----------
    reread
        Tesseract's name for the language or type, such as ``eng``, ``frk`` or ``deu+lat``.
    llm, llm_model
        The address of an OpenAI-compatible server, and the model to ask there.
    sample
        Read only so many pages, from all over the documents.
    images
        The folder or METS file of the scans, if they are not beside the documents.
    """

    reread: str | None = None
    llm: str | None = None
    llm_model: str | None = None
    sample: int | None = None
    images: StrPath | None = None

    def __post_init__(self) -> None:
        if self.reread is not None and not self.reread.strip():
            raise UsageError("--reread needs one of Tesseract's languages, such as eng or frk")
        if self.llm is not None:
            check_address(self.llm)
        if self.llm and not self.llm_model:
            raise UsageError("--llm needs --llm-model NAME, the model to ask at that address")
        if self.llm_model is not None and not self.llm:
            raise UsageError("--llm-model needs --llm URL; there is no default address")
        if self.images is not None and not self.reread:
            raise UsageError("--images says where --reread finds the scans; add --reread LANGUAGE")
        if self.sample is not None and not self:
            raise UsageError("--sample limits --reread or --llm; add one of them")
        if self.sample is not None and self.sample < 1:
            raise UsageError(f"--sample must be at least 1, not {self.sample}")

    def __bool__(self) -> bool:
        return bool(self.reread or self.llm)

    def make(
        self, documents: Sequence[StrPath], *, encoding: str | None = None, jobs: int | None = None
    ) -> list[Made]:
        """Each maker's reading of these files. What an earlier run made is used again."""
        from ocrfix.rereading.store import forget_outdated, open_store

        with self._runs(jobs) as runs:
            store = open_store()
            try:
                return [run.of_files(documents, store, encoding) for run in runs]
            finally:
                forget_outdated(store)

    def of_document(
        self, document: Document, *, jobs: int | None = None
    ) -> list[tuple[str, str, tuple[str, ...]]]:
        """Each maker's name, text and notices for a document that is no file. Nothing is kept."""
        with self._runs(jobs) as runs:
            return [run.of_document(document) for run in runs]

    @contextmanager
    def _runs(self, jobs: int | None) -> Iterator[list[Run]]:
        """Set up all makers first, so that a missing part shows before hours of reading."""
        from ocrfix.rereading.base import Maker
        from ocrfix.rereading.language_model import LanguageModel
        from ocrfix.rereading.run import Run
        from ocrfix.rereading.tesseract import Tesseract

        makers: list[Maker] = []
        with ExitStack() as stack:
            if self.reread:
                makers.append(Tesseract(self.reread, self.images, jobs))
            if self.llm and self.llm_model:
                model = LanguageModel(self.llm, self.llm_model, jobs)
                makers.append(stack.enter_context(closing(model)))
            yield [Run(maker, self.sample) for maker in makers]
