"""Which documents of a collection are still to do."""

import hashlib
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

from ocrfix.batch.entries import EntryStore
from ocrfix.batch.inventory import Inventory, Item
from ocrfix.batch.journal import Finished, Journal, output_stamp
from ocrfix.batch.summary import RunSummary
from ocrfix.batch.worker import Job, Task, breaks_off
from ocrfix.io.ownership import Ledger


@dataclass
class Planner:
    """``fingerprint`` stands for all that an output depends on, its own files aside."""

    job: Job
    fingerprint: str
    inventory: Inventory
    journal: Journal
    ledger: Ledger
    entries: EntryStore
    summary: RunSummary

    def tasks(self) -> Iterator[tuple[Task, int]]:
        """The documents to correct, with their sizes. The others are counted in the summary."""
        latest: dict[tuple[str, str], tuple[str, Finished | None]] = {}
        for item in self.inventory:
            if (series := _series(item.name)) not in latest:
                latest = {key: last for key, last in latest.items() if series[0].startswith(key[0])}
            origin = hashlib.sha256(f"{self.fingerprint}{item.stamp}".encode()).hexdigest()[:32]
            finished = self.journal.get(item.output)
            if finished and finished.origin != origin:
                finished = None
            previous = latest.get(series)
            if obstacle := self._obstacle(item):
                self.summary.fail(obstacle)
            elif finished and self._stands(item, finished, previous):
                self.summary.already_done += 1
                self.summary.add(item.name, finished.totals)
            else:
                before = previous[0] if previous else None
                replaceable = self.ledger.replaceable(item.output)
                yield (
                    Task(item.name, item.output, origin, before, item.readings, replaceable),
                    item.size,
                )
            latest[series] = item.name, finished

    def _obstacle(self, item: Item) -> str | None:
        target = os.path.join(self.job.folder.path, item.output)
        if self.inventory.is_input(target):
            self.journal.forget(item.output)
            return f"{target} is also an input, so it is not replaced"
        if (
            self.job.formats.to
            and (first := self.inventory.written_to(item.output)[0]) != item.name
        ):
            return f"{item.name} would be written to {target}, as {first} is"
        return None

    def _stands(
        self, item: Item, finished: Finished, previous: tuple[str, Finished | None] | None
    ) -> bool:
        """Whether an output made from the same files and options is still there, and right."""
        return (
            output_stamp(os.path.join(self.job.folder.path, item.output)) == finished.stamp
            and finished.continued == (previous is not None and self._breaks_off(*previous))
            and (not self.job.writing.is_reported or self.entries.holds(finished.entries))
        )

    def _breaks_off(self, name: str, finished: Finished | None) -> bool:
        path = os.path.join(self.inventory.root, name)
        return finished.breaks_off if finished else breaks_off(path, self.job.formats)


def _series(name: str) -> tuple[str, str]:
    """Pages follow one another if they share a folder and an extension."""
    return posixpath.dirname(name), posixpath.splitext(name)[1]
