"""Find the documents of a folder, and pair two folders by name."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ocrfix.documents import (
    FORMATS,
    HEAD_BYTES,
    detect_format,
)
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.io.files import StrPath

STATE_FOLDER = ".ocrfix"
"""Where a collection's output folder keeps what a resumed run needs."""

_MARKUP_SUFFIXES = (".xml", ".alto", ".hocr")
_SCAN_SUFFIXES = (".jp2", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff")
_TRUTH_TAG = re.compile(r"[._-](gt|truth)(\.\w+)+$", re.IGNORECASE)
_TAGS = re.compile(r"([._-](gt|truth|ocr)|\.(alto|page|hocr))*(\.[^./]*)?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Found:
    """A file in a folder. ``kind`` is ``document``, ``other text``, ``other`` or ``faulty``."""

    path: str
    kind: str
    fault: str | None = None


def walk(
    folder: StrPath,
    include: Sequence[str] = (),
    encoding: str | None = None,
    skip: StrPath | None = None,
) -> Iterator[Found]:
    """Every file below a folder, in no particular order and without holding a list of them.

    ALTO, PAGE, hOCR and TSV are documents whatever their names. Plain text is one if its name
    matches a glob of ``include`` or, without any, if it is ``*.txt`` and no other format lies
    beside or below it. Hidden folders, ``skip`` and earlier output folders are not entered.
    """
    root = os.path.join(folder, "")
    globs = [glob.lower() for glob in _globs(include)] or ["*.txt"]

    def is_named_as_text(entry: os.DirEntry[str]) -> bool:
        names = (entry.name.lower(), entry.path.removeprefix(root).replace(os.sep, "/").lower())
        return any(fnmatchcase(name, glob) for name in names for glob in globs)

    def visit(path: str, barred: tuple[str, ...]) -> Generator[Found, None, bool]:
        """Returns whether markup was found. ``barred`` keeps links from going in circles."""
        real = os.path.realpath(path)
        if real in barred or (path != root and Path(path, STATE_FOLDER).is_dir()):
            return False
        holds_markup = False
        try:
            for entry in _entries(path):
                if entry.is_dir():
                    if not entry.name.startswith("."):
                        holds_markup |= yield from visit(entry.path, (*barred, real))
                elif not is_named_as_text(entry):
                    yield (found := classify(entry.path, False, encoding))
                    holds_markup |= found.kind == "document"
            for entry in _entries(path):
                if not entry.is_dir() and is_named_as_text(entry):
                    yield classify(entry.path, bool(include) or not holds_markup, encoding)
        except OSError as error:
            yield Found(path, "faulty", f"cannot read {path}: {error.strerror}")
        return holds_markup

    return visit(root, (os.path.realpath(skip),) if skip else ())


def _globs(include: Sequence[str]) -> Sequence[str]:
    """A lone string is one glob: taken letter by letter, its ``*`` would match every file."""
    return [include] if isinstance(include, str) else include


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        yield from entries


def classify(path: str, takes_text: bool, encoding: str | None) -> Found:
    """Tell a file's kind by its first bytes, and by whether plain text is wanted in its place."""
    name = os.path.basename(path).lower()
    try:
        is_regular = stat.S_ISREG(os.stat(path).st_mode)
        if not is_regular or name.startswith(".") or name.endswith(_SCAN_SUFFIXES):
            return Found(path, "other")
        with open(path, "rb") as file:
            kind = detect_format(file.read(HEAD_BYTES), encoding)
    except OSError as error:
        return Found(path, "faulty", f"cannot read {path}: {error.strerror}")
    if kind in FORMATS and (kind != "text" or takes_text):
        return Found(path, "document")
    if kind in ("text", "binary") and name.endswith(_MARKUP_SUFFIXES):
        return Found(path, "faulty", f"{path} is empty or damaged: it does not start as XML does")
    if takes_text and name.endswith(".txt"):
        return Found(path, "document")  # Reading it will say what is wrong with it.
    return Found(path, "other text" if name.endswith(".txt") else "other")


def find_documents(
    folder: StrPath,
    include: Sequence[str] = (),
    encoding: str | None = None,
    skip: StrPath | None = None,
) -> list[str]:
    """The documents below a folder, sorted, by the names that a report gives them."""
    names = []
    for found in walk(folder, include, encoding, skip):
        if found.fault:
            raise InputError(found.fault)
        if found.kind == "document":
            names.append(Path(found.path).relative_to(folder).as_posix())
    if not names:
        raise no_documents(os.fspath(folder))
    return sorted(names, key=natural_order)


def no_documents(name: str) -> InputError:
    return InputError(
        f"{name} holds no ALTO, PAGE, hOCR, TSV or *.txt files; name text files with --include"
    )


def natural_order(name: str) -> str:
    """A sort key that puts page 9 before page 10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), name) + "\0" + name


def expand(
    paths: Iterable[StrPath], include: Sequence[str] = (), encoding: str | None = None
) -> list[StrPath]:
    """The paths, with each folder replaced by its documents."""
    files: list[StrPath] = []
    for path in paths:
        if Path(path).is_dir():
            files += [Path(path, name) for name in find_documents(path, include, encoding)]
        else:
            files.append(path)
    return files


def pair_by_name(
    ocr: StrPath, truth: StrPath, include: Sequence[str] = (), encoding: str | None = None
) -> tuple[list[tuple[StrPath, StrPath]], list[str]]:
    """Two files, or the files of two folders whose names agree; and notices for the user.

    Names agree if they differ only in their extension and in tags such as ``.gt`` and ``.ocr``.
    """
    if not Path(ocr).is_dir() and not Path(truth).is_dir():
        return [(ocr, truth)], []
    if not (Path(ocr).is_dir() and Path(truth).is_dir()):
        raise InputError(f"{ocr} and {truth} must be two files or two folders that exist")
    names = [n for n in find_documents(ocr, include, encoding) if not _TRUTH_TAG.search(n)]
    truths = defaultdict(list)
    for name in find_documents(truth, [*_globs(include), "*.txt"], encoding):
        truths[_stem(name)].append(name)
    pairs: list[tuple[StrPath, StrPath]] = []
    for name in names:
        options = [n for n in truths[_stem(name)] if not Path(truth, n).samefile(Path(ocr, name))]
        options = [n for n in options if n == name or _TRUTH_TAG.search(n)] or options
        if len(options) > 1:
            raise InputError(f"{truth} has several truths for {name}: {', '.join(options)}")
        pairs += [(Path(ocr, name), Path(truth, option)) for option in options]
    if not pairs:
        raise InputError(f"no file in {ocr} has one of the same name in {truth}")
    alone = len(names) - len(pairs)
    notice = f"left out {alone:,} of {len(names):,} files in {ocr}, which have no truth in {truth}"
    return pairs, [notice] if alone else []


def _stem(name: str) -> str:
    return _TAGS.sub("", name, count=1).lower()


def check_output_folder(output: StrPath | None, sources: Sequence[StrPath]) -> Path:
    """Refuse an output folder whose files could be taken for results, and so be replaced."""
    if output is None or output == "-":
        raise UsageError("a folder or several files need an output folder; name it with -o")
    folder, real = Path(output), Path(os.path.realpath(output))
    if folder.exists() and not folder.is_dir():
        raise OutputError(f"{output} is a file, and several documents need an output folder")
    homes = [s if os.path.isdir(s) else os.path.dirname(os.path.abspath(s)) for s in sources]
    root = os.path.commonpath([os.path.realpath(home) for home in homes])
    if real in (Path(os.path.realpath(path)) for path in (root, *sources)):
        raise OutputError(f"{output} is also the input; name another folder to write")
    for source in map(os.path.realpath, sources):
        holds_inputs = real.is_dir() and any(real.iterdir()) and not (real / STATE_FOLDER).is_dir()
        if real.is_relative_to(source) and holds_inputs:
            raise OutputError(f"{output} lies inside the input and is not empty; name a new folder")
    return folder
