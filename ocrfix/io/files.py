"""Reading a user's files within the limits, and writing results whole or not at all."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.io.decoding import decode
from ocrfix.io.privacy import allowed_mode
from ocrfix.limits import MAX_FILE_BYTES, MEGABYTE

StrPath = str | os.PathLike[str]
Write = Callable[[bytes], None]

STANDARD_STREAM = "-"


def name_of(path: StrPath) -> str:
    """What a message calls an input."""
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def as_list(paths: StrPath | Iterable[StrPath]) -> list[StrPath]:
    """One path or several, so that a lone string is never taken letter by letter."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(f"{name} is larger than the limit of {limit // MEGABYTE:,} MB")


@contextmanager
def open_input(path: StrPath, limit: int = MAX_FILE_BYTES) -> Iterator[BinaryIO]:
    """Open a file, or standard input for ``-``. A failure to read becomes an `InputError`."""
    try:
        if path == STANDARD_STREAM:
            if sys.stdin is None:
                raise InputError("cannot read standard input: it is closed")
            yield sys.stdin.buffer
        else:
            with open(path, "rb") as file:
                check_size(os.fstat(file.fileno()).st_size, limit, name_of(path))
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {name_of(path)}: {error.strerror}") from None


def read_rest(file: BinaryIO, name: str, head: bytes = b"") -> bytes:
    """The whole of a stream whose ``head`` was already read. A pipe tells its size only so."""
    blocks, size = [head], len(head)
    while block := file.read(MEGABYTE):
        blocks.append(block)
        size += len(block)
        check_size(size, MAX_FILE_BYTES, name)
    return b"".join(blocks)


def read_bytes(path: StrPath) -> bytes:
    with open_input(path) as file:
        return read_rest(file, name_of(path))


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """A file's text, with every kind of line end as ``\\n``."""
    text = decode(read_bytes(path), name_of(path), encoding).text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def identity(path: StrPath) -> str | None:
    """What all names and links of one file share, or ``None`` if there is no such file."""
    try:
        status = os.stat(0 if path == STANDARD_STREAM else path)
    except OSError:
        return None
    return f"{status.st_dev}:{status.st_ino}"


def file_stamp(status: os.stat_result) -> str:
    """What changes when a file does. The change time catches a copy of equal size and date."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def refuse_overwriting(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None]) -> None:
    """Refuse an output that is an input or another output, under whatever name or link."""
    files = [path for path in outputs if path and path != STANDARD_STREAM]
    files = [path for path in files if not _is_stream(path)]
    if len({os.path.realpath(path) for path in files}) < len(files):
        raise OutputError(f"two results would be written to {files[-1]}; name different files")
    taken = {identity(path) for path in inputs if path} - {None}
    for path in files:
        if identity(path) in taken:
            raise OutputError(f"{path} is also an input; name another file to write")


def refuse_sharing_input(paths: Iterable[StrPath | None]) -> None:
    """Refuse to read standard input twice, since the second reader would find it empty."""
    names = [os.fspath(path) for path in paths if path]
    if sum(name in (STANDARD_STREAM, "/dev/stdin", "/dev/fd/0") for name in names) > 1:
        raise UsageError("only one file can be standard input; name the others by their paths")


@contextmanager
def writing(path: StrPath) -> Iterator[None]:
    """Turn a failure to write into an `OutputError`, whose cause is the system's error."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def open_output(
    path: StrPath | None, scratch: Path | None = None, *, sources: Iterable[StrPath | None] = ()
) -> Iterator[Write]:
    """Give a function that writes bytes. They reach ``path`` only if the block succeeds.

    ``None`` and ``-`` are standard output. Until the end, the bytes wait in a temporary file
    in ``scratch``, by default beside ``path``. The file is no more readable than any of the
    ``sources``, the files that its content comes from.
    """
    if path is None or path == STANDARD_STREAM:
        if sys.stdout is None:
            raise OutputError("cannot write standard output: it is closed; name a file with -o")
        name, pending = "standard output", _pending_stream(None)
    elif _is_stream(path):
        name, pending = os.fspath(path), _pending_stream(Path(path))
    elif os.fspath(path).endswith(("/", os.sep)):
        raise OutputError(f"cannot write {path}: it names a folder")
    else:
        name, pending = os.fspath(path), _pending_file(_followed(path), scratch, sources)
    with writing(name), pending as file:

        def write(data: bytes) -> None:
            with writing(name):
                file.write(data)
                file.flush()  # So that a full disk shows before any of a job's outputs appears.

        yield write


def write_bytes(path: StrPath | None, data: bytes, inputs: Iterable[StrPath | None] = ()) -> None:
    """Write a whole result, unless it would replace one of the ``inputs``, and as private."""
    refuse_overwriting([path], inputs := list(inputs))
    with open_output(path, sources=inputs) as write:
        write(data)


def _followed(path: StrPath) -> str:
    """The file that a link leads to, which is replaced in place of the link."""
    return os.path.realpath(path) if os.path.islink(path) else os.fspath(path)


def _is_stream(path: StrPath) -> bool:
    """A device or pipe, such as /dev/null, is written to and never replaced."""
    if os.path.normpath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/")):
        return True  # Also where the shell has led it to a file.
    try:
        return stat.S_IFMT(os.stat(path).st_mode) in (stat.S_IFCHR, stat.S_IFIFO)
    except OSError:
        return False


@contextmanager
def _pending_file(
    path: str, scratch: Path | None, sources: Iterable[StrPath | None]
) -> Iterator[BinaryIO]:
    if os.path.isdir(path):
        raise OutputError(f"cannot write {path}: it is a folder")
    folder = scratch or os.path.dirname(path)
    temporary = os.path.join(folder, f".ocrfix-{os.urandom(8).hex()}.part")
    try:
        with open(temporary, "xb") as file:
            status = os.fstat(file.fileno())
            mode = status.st_mode
            with suppress(FileNotFoundError):  # A file keeps its permissions when it is redone.
                mode = os.stat(path).st_mode
            if (mode := mode & allowed_mode(sources, status.st_gid)) != status.st_mode & 0o777:
                os.chmod(temporary, mode)
            yield file
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


@contextmanager
def _pending_stream(path: Path | None) -> Iterator[BinaryIO]:
    import shutil
    import tempfile

    with tempfile.SpooledTemporaryFile(16 * MEGABYTE) as file:
        yield file  # type: ignore[misc]
        file.seek(0)
        if path is None:
            shutil.copyfileobj(file, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            with path.open("ab") as stream:
                shutil.copyfileobj(file, stream)
