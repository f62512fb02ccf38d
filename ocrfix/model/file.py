"""The model file: a NumPy archive of plain arrays, which serves both correctors."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from tokenize import TokenError
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from ocrfix.errors import InputError, ModelError, UsageError
from ocrfix.io.files import StrPath, Write, check_size, name_of, open_input, open_output, read_rest
from ocrfix.limits import MAX_MODEL_BYTES
from ocrfix.model.letters import LetterCounts

if TYPE_CHECKING:
    from ocrfix.model.context import ContextModel
    from ocrfix.model.material import Material

FORMAT_VERSION = 3
"""The layout of the letter counts and the material. Format 2 is read too."""
RECIPE = 4
"""The version of the code that derives the rest from the material: sources, confusions, trees."""
_VERSION_KEY = "ocrfix_format"
Arrays = Mapping[str, np.ndarray]

# What zipfile and numpy raise on a damaged archive.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, ArithmeticError, EOFError, MemoryError, OSError,
    RuntimeError, SyntaxError, TokenError, TypeError, ValueError,
)  # fmt: skip


class Model:
    """The counts of the letter corrector and of the context corrector.

    The context part is made on first use, because the word-by-word methods never need it.
    """

    def __init__(
        self,
        letters: LetterCounts,
        context_arrays: Callable[[], Arrays],
        name: str = "the model",
        sources: Iterable[StrPath] = (),
    ) -> None:
        self.letters = letters
        self.name = name
        self.sources = list(sources)
        """The files that its text came from. It is never saved more readable than they are."""
        self._make_context_arrays = context_arrays

    @cached_property
    def _context_arrays(self) -> Arrays:
        return self._make_context_arrays()

    @property
    def is_outdated(self) -> bool:
        """Whether another recipe made the context part, which must then be derived again."""
        arrays = self._context_arrays
        return "material" in arrays and not np.array_equal(arrays.get("recipe", ()), [RECIPE])

    @cached_property
    def material(self) -> Material:
        from ocrfix.model.material import Material

        with self.naming_errors():
            return Material.unpack(self._context_arrays.get("material", np.zeros(0, np.uint8)))

    @cached_property
    def context(self) -> ContextModel:
        from ocrfix.model.context import ContextModel

        with self.naming_errors():
            return ContextModel.from_arrays(dict(self._context_arrays))

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        try:
            yield
        except (ModelError, UsageError) as error:
            raise ModelError(f"{self.name}: {error}") from None

    def describe(self) -> dict[str, object]:
        """What the model learned, as plain values."""
        return {
            "format": FORMAT_VERSION,
            "letters": self.letters.describe(),
            "context": self.context.describe(),
        }

    def write(self, write: Write, context: bool = True) -> None:
        """Hand out the file's bytes: uncompressed so that they load fast, and the same every time.

        Without ``context`` they serve the word-by-word methods only.
        """
        arrays = {_VERSION_KEY: np.array([FORMAT_VERSION], np.int64)}
        arrays |= {f"letters/{key}": array for key, array in self.letters.to_arrays().items()}
        if context:
            arrays |= {f"context/{key}": a for key, a in sorted(self._context_arrays.items())}
        with zipfile.ZipFile(_Sink(write), "w") as archive:
            for key, array in arrays.items():
                member = zipfile.ZipInfo(f"{key}.npy")  # Its date is a constant.
                member.create_system = 3  # The same on Windows.
                with archive.open(member, "w", force_zip64=True) as file:
                    np.lib.format.write_array(file, array, allow_pickle=False)

    def save(self, path: StrPath, sources: Iterable[StrPath] = ()) -> None:
        """Write the model file, whole or not at all, and no more readable than the ``sources``."""
        with open_output(path, sources=[*self.sources, *sources]) as write:
            self.write(write)


class _Sink(io.RawIOBase):
    """A stream over a function, so that a large model is never held twice."""

    def __init__(self, write: Write) -> None:
        self._write = write

    def write(self, data: Any) -> int:
        self._write(data)
        return len(data)


def read_model(path: StrPath) -> Model:
    """Read a model file. Every array is checked against its checksum, and no code is run."""
    name = name_of(path)
    with open_input(path, MAX_MODEL_BYTES) as file:
        if file.read(2) != b"PK":
            raise ModelError(f"{name} is not an ocrfix model; make one with `ocrfix train`")
        try:
            source = file if file.seekable() else io.BytesIO(read_rest(file, name, b"PK"))
            arrays = _read_arrays(source, name)
        except _DAMAGE as error:
            cause = " ".join(str(error).split())[:80]
            raise ModelError(f"{name} is a damaged model file ({cause}); train it again") from None
    version = arrays[_VERSION_KEY].tolist()
    if version not in ([2], [FORMAT_VERSION]):
        raise ModelError(
            f"{name} has model format {str(version)[:20].strip('[]')}, and this ocrfix reads "
            f"formats 2 to {FORMAT_VERSION}; upgrade ocrfix or train the model again"
        )
    try:
        letters = LetterCounts.from_arrays(_part(arrays, "letters/"))
    except InputError as error:
        raise ModelError(f"{name} is a damaged model file ({error}); train it again") from None
    return Model(letters, partial(_part, arrays, "context/"), os.fspath(path), [path])


def _read_arrays(file: BinaryIO, name: str) -> dict[str, np.ndarray]:
    arrays = {}
    with zipfile.ZipFile(file) as archive:
        if f"{_VERSION_KEY}.npy" not in archive.namelist():
            raise ModelError(f"{name} is not an ocrfix model, or is damaged")
        members = archive.infolist()
        check_size(sum(m.file_size for m in members), MAX_MODEL_BYTES, f"{name}, once unpacked,")
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("unknown compression")
            with archive.open(member) as stream:
                array = np.lib.format.read_array(stream, allow_pickle=False)
                if stream.read(1):  # The checksum is only tested at the member's end.
                    raise ValueError(f"{member.filename} is longer than its array")
            arrays[member.filename.removesuffix(".npy")] = array
    return arrays


def _part(arrays: Arrays, prefix: str) -> Arrays:
    return {key.removeprefix(prefix): a for key, a in arrays.items() if key.startswith(prefix)}
