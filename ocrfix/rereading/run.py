"""Having a maker read documents: in parallel, with progress, and nothing twice."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing.pool import ThreadPool
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from ocrfix.documents import Document
from ocrfix.documents.loading import read_sections
from ocrfix.errors import InputError
from ocrfix.io.files import STANDARD_STREAM, StrPath
from ocrfix.progress import progress_bar
from ocrfix.rereading.base import Maker, Outcome, Piece
from ocrfix.rereading.sampling import sampled_pages, spread
from ocrfix.rereading.store import KeptReading, join

Owner = TypeVar("Owner")
_MOST_NOTICES = 5


@dataclass(frozen=True, slots=True)
class Made:
    """A maker's reading: its name, the text file for each document's path, and notices."""

    name: str
    files: dict[str, str]
    notices: tuple[str, ...]


@dataclass(slots=True)
class _Job:
    """A document that is being read. ``waiting`` holds the keys of the pieces still to come."""

    path: StrPath
    kept: KeptReading
    pages: list[list[Piece]]
    waiting: set[str] = field(default_factory=set)
    share: float = 0.0


class Run:
    """One maker at work on one set of documents, or on only ``sample`` pages of them."""

    def __init__(self, maker: Maker, sample: int | None) -> None:
        self._maker, self._sample = maker, sample
        self._files: dict[str, str] = {}
        self._faults: Counter[str] = Counter()
        self._n_pages = self._n_missing = 0
        self._first_missing = ""

    def of_files(self, documents: Sequence[StrPath], store: Path, encoding: str | None) -> Made:
        jobs: Iterable[_Job]
        if self._sample is None:
            jobs, n_jobs = self._jobs(documents, store, encoding), len(documents)
        else:
            in_turn = (documents[k] for k in spread(len(documents)))
            jobs = list(islice(self._jobs(in_turn, store, encoding), self._sample))
            n_jobs, sizes = len(jobs), [len(job.pages) for job in jobs]
            for job, numbers in zip(jobs, sampled_pages(sizes, self._sample), strict=True):
                job.pages = [job.pages[number] for number in numbers]
        with progress_bar(f"Reading with {self._maker.name}", n_jobs) as advance:

            def unread() -> Iterator[tuple[_Job, Piece]]:
                for job in jobs:
                    new = {p.key: p for page in job.pages for p in page if p.key not in job.kept}
                    job.waiting, job.share = set(new), 1 / max(len(new), 1)
                    yield from ((job, piece) for piece in new.values())
                    if not new:
                        self._finish(job)
                        advance(1)

            for job, piece, text in self._read(unread()):
                if text is not None:
                    job.kept.add(piece.key, text)
                job.waiting.remove(piece.key)
                advance(job.share)
                if not job.waiting:
                    self._finish(job)
        return Made(self._maker.name, self._files, self._notices())

    def of_document(self, document: Document) -> tuple[str, str, tuple[str, ...]]:
        pages = self._pages(STANDARD_STREAM, [document])
        [numbers] = sampled_pages([len(pages)], self._sample or len(pages))
        pieces = [piece for number in numbers for piece in pages[number]]
        texts = [""] * len(pieces)
        with progress_bar(f"Reading with {self._maker.name}", len(pieces)) as advance:
            for k, _, text in self._read(enumerate(pieces)):
                texts[k] = text or ""
                advance(1)
        return self._maker.name, join(texts), self._notices()

    def _jobs(self, paths: Iterable[StrPath], store: Path, encoding: str | None) -> Iterator[_Job]:
        for path in paths:
            try:
                pages = self._pages(path, list(read_sections(path, encoding)))
            except InputError:  # Correcting it will name the fault.
                pages = []
            if pages:
                keys = {piece.key for page in pages for piece in page}
                yield _Job(path, KeptReading(store, path, self._maker.recipe, keys), pages)

    def _pages(self, path: StrPath, sections: Sequence[Document]) -> list[list[Piece]]:
        pages = self._maker.pages(path, sections)
        missing = [page for page in pages if isinstance(page, str)]
        self._n_pages, self._n_missing = self._n_pages + len(pages), self._n_missing + len(missing)
        self._first_missing = self._first_missing or "".join(missing[:1])
        return [page for page in pages if page and not isinstance(page, str)]

    def _finish(self, job: _Job) -> None:
        if path := job.kept.joined(piece.key for page in job.pages for piece in page):
            self._files[os.fspath(job.path)] = os.fspath(path)

    def _read(
        self, pieces: Iterable[tuple[Owner, Piece]]
    ) -> Iterator[tuple[Owner, Piece, str | None]]:
        """The reading of each piece as soon as it is ready, with only a few under way."""
        ready: SimpleQueue[list[tuple[tuple[Owner, Piece], Outcome]] | BaseException]
        ready, n_busy, workers = SimpleQueue(), 0, self._maker.workers

        def read(batch: list[tuple[Owner, Piece]]) -> list[tuple[tuple[Owner, Piece], Outcome]]:
            return list(zip(batch, self._maker.read([piece for _, piece in batch]), strict=True))

        # Unlike an executor's, this pool's threads do not hold up Ctrl-C until a server answers.
        with ThreadPool(workers) as pool:
            batches = _batches(pieces, workers)
            while True:
                for batch in islice(batches, workers + 1 - n_busy):
                    pool.apply_async(read, (batch,), callback=ready.put, error_callback=ready.put)
                    n_busy += 1
                if not n_busy:
                    return
                if isinstance(results := ready.get(), BaseException):
                    raise results
                n_busy -= 1
                for (owner, piece), outcome in results:
                    self._faults.update([outcome.fault] if outcome.fault else [])
                    yield owner, piece, outcome.text

    def _notices(self) -> tuple[str, ...]:
        if self._n_missing and self._n_missing == self._n_pages:
            raise InputError(f"no page can be reread: {self._first_missing}")
        counts = [(n, self._maker.unit, fault) for fault, n in self._faults.most_common()]
        if more := counts[_MOST_NOTICES:]:
            counts[_MOST_NOTICES:] = [(sum(c[0] for c in more), more[0][1], "for other reasons")]
        if self._n_missing:
            counts.append((self._n_missing, "page", f"no scan; the first: {self._first_missing}"))
        return tuple(
            f"{n:,} {unit}{'s' * (n > 1)} got no reading from {self._maker.name}: {fault}"
            for n, unit, fault in counts
        )


def _batches(
    pieces: Iterable[tuple[Owner, Piece]], workers: int
) -> Iterator[list[tuple[Owner, Piece]]]:
    """Batches that grow to their full size, so that a few pages still go to all workers."""
    batch, size, n_batches = [], 0.0, 0
    for owner, piece in pieces:
        batch.append((owner, piece))
        size += piece.size
        if size >= 1 or len(batch) > n_batches // workers:
            yield batch
            batch, size, n_batches = [], 0.0, n_batches + 1
    if batch:
        yield batch
