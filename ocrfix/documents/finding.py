"""Find the documents of a folder or of a METS file's group, and the place of their outputs."""

import os
import stat
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ocrfix.documents import FORMATS, HEAD_BYTES, detect_format, tables
from ocrfix.documents.mets import Mets, named_mets
from ocrfix.documents.names import SCAN_SUFFIXES, TRUTH_TAG, natural_order, page_key
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.io.files import StrPath, identity, writing
from ocrfix.io.ownership import STATE_FOLDER

_MARKUP_SUFFIXES = (".xml", ".alto", ".hocr")
_MARKUP, _TEXT, _PDF = range(3)
"""The rounds in which a folder is read. Each yields to the documents of those before it."""


@dataclass(frozen=True, slots=True)
class Found:
    """A file in a folder. ``kind`` is ``document``, ``other text``, ``other`` or ``faulty``.

    A subfolder that ocrfix has written to is not entered, and has the kind ``earlier output``.
    """

    path: str
    kind: str
    fault: str | None = None


def walk(
    folder: StrPath,
    include: Sequence[str] = (),
    encoding: str | None = None,
    skip: StrPath | None = None,
    *,
    pdfs: bool = False,
    columns: Sequence[str] = (),
) -> Iterator[Found]:
    """Every file below a folder, in no particular order and without holding a list of them.

    Markup and Tesseract's TSV are documents whatever their names. Plain text and PDFs are if their
    names match a glob of ``include``. Without any, ``*.txt`` is if no other format lies beside or
    below it, and with ``pdfs`` so is ``*.pdf`` if no text does either. With ``columns``, only
    tables are. Hidden folders and ``skip`` are not entered.
    """
    root = os.path.join(folder, "")
    globs = [glob.lower() for glob in _globs(include)]
    skipped = skip and os.path.realpath(skip)

    def round_of(entry: os.DirEntry[str]) -> int:
        name = entry.name.lower()
        if globs:
            names = (name, entry.path.removeprefix(root).replace(os.sep, "/").lower())
            return _TEXT if any(fnmatchcase(n, glob) for n in names for glob in globs) else _MARKUP
        return _TEXT if name.endswith(".txt") else _PDF if name.endswith(".pdf") else _MARKUP

    def sort(path: str, own_round: int, is_alone: bool) -> Found:
        if columns and globs and own_round == _MARKUP:
            return Found(path, "other")
        if columns or globs:
            is_named = bool(globs) and own_round == _TEXT
            takes_pdf = is_named and (pdfs or any(glob.endswith(".pdf") for glob in globs))
            return classify(path, is_named, encoding, columns, pdfs=takes_pdf)
        takes_text, takes_pdf = own_round == _TEXT, own_round == _PDF and pdfs
        return classify(path, takes_text and is_alone, encoding, pdfs=takes_pdf and is_alone)

    def visit(path: str, above: tuple[str, ...]) -> Generator[Found, None, int]:
        """Returns the first round that found a document here or below."""
        first, real = _PDF, os.path.realpath(path)
        if real == skipped or any(Path(outer).is_relative_to(real) for outer in above):
            return first  # A link that leads back up would go in circles.
        if above and os.path.isdir(os.path.join(path, STATE_FOLDER)):
            yield Found(path, "earlier output")
            return first
        rounds = {_MARKUP}
        try:
            for this_round in (_MARKUP, _TEXT, _PDF):
                for entry in _entries(path) if this_round in rounds else ():
                    if not _is_folder(entry):
                        rounds.add(own_round := round_of(entry))
                        if own_round == this_round:
                            yield (found := sort(entry.path, own_round, first >= own_round))
                            first = min(first, own_round) if found.kind == "document" else first
                    elif this_round == _MARKUP and not entry.name.startswith("."):
                        first = min(first, (yield from visit(entry.path, (*above, real))))
        except OSError as error:
            yield _unreadable(path, error)
        return first

    return visit(root, ())


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """A link that cannot be followed counts as a file, and is then found faulty by itself."""
    try:
        return entry.is_dir()
    except OSError:
        return False


def _unreadable(path: str, error: OSError) -> Found:
    return Found(path, "faulty", f"cannot read {path}: {error.strerror}")


def _globs(include: Sequence[str]) -> Sequence[str]:
    """A lone string is one glob: taken letter by letter, its ``*`` would match every file."""
    return [include] if isinstance(include, str) else include


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        yield from entries


def classify(
    path: str,
    takes_text: bool,
    encoding: str | None,
    columns: Sequence[str] = (),
    *,
    pdfs: bool = False,
) -> Found:
    """Tell a file's kind by its first bytes, and by whether text and PDFs are wanted in its place.

    With ``columns``, ``takes_text`` says that the user has named the file as a table.
    """
    name = os.path.basename(path).lower()
    if name.startswith(".") or (
        name.endswith(SCAN_SUFFIXES) and not (pdfs and name[-4:] == ".pdf")
    ):
        return Found(path, "other")
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return Found(path, "other")
        if columns:
            is_table = tables.is_table(path, takes_text, encoding)
            return Found(path, "document" if is_table else "other")
        with open(path, "rb") as file:
            kind = detect_format(file.read(HEAD_BYTES), encoding)
    except OSError as error:
        return _unreadable(path, error)
    if kind == "pdf" or name.endswith(".pdf"):
        return Found(path, "document" if pdfs else "other")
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
    """The documents below a folder, sorted, by the names that a report gives them.

    PDFs count only if there is nothing else: beside text, they are likely to be its scans.
    """
    for pdfs in (False, True):
        names = []
        for found in walk(folder, include, encoding, skip, pdfs=pdfs):
            if found.fault:
                raise InputError(found.fault)
            if found.kind == "document":
                names.append(Path(found.path).relative_to(folder).as_posix())
        if names:
            return sorted(names, key=natural_order)
    raise no_documents(os.fspath(folder))


def no_documents(name: str) -> InputError:
    return InputError(
        f"{name} holds no ALTO, PAGE, hOCR, TSV, FineReader or *.txt files; name text files with "
        "--include, add --to text for PDFs, or name a column of tables with --column"
    )


def is_collection(path: StrPath) -> bool:
    """Whether this is a folder, or a METS file or one of its groups."""
    return os.path.isdir(path) or named_mets(path) is not None


def expand(
    paths: Iterable[StrPath], include: Sequence[str] = (), encoding: str | None = None
) -> list[StrPath]:
    """The paths, with each folder and each ``mets.xml#GROUP`` replaced by its documents."""
    files: list[StrPath] = []
    for path in paths:
        if os.path.isdir(path):
            files += [Path(path, name) for name in find_documents(path, include, encoding)]
        elif named := named_mets(path):
            files += Mets(named[0]).documents(named[1])
        else:
            files.append(path)
    return files


def common_root(sources: Sequence[StrPath]) -> Path:
    """The deepest folder that holds all sources. Names and the mirrored tree start there."""
    if not sources or "-" in sources:
        raise UsageError("a collection is made of files and folders, and cannot be standard input")
    if len(sources) == 1 and not os.path.exists(sources[0]):
        raise InputError(f"cannot read {sources[0]}: No such file or directory")
    paths = [os.path.abspath(source) for source in sources]
    return Path(os.path.commonpath([p if os.path.isdir(p) else os.path.dirname(p) for p in paths]))


def report_root(document: StrPath) -> StrPath:
    """What the names in a report start from: for a METS file's group, the folder of its files."""
    return common_root(expand([document])) if named_mets(document) else document


def pair_by_name(
    ocr: StrPath, truth: StrPath, include: Sequence[str] = (), encoding: str | None = None
) -> tuple[list[tuple[StrPath, StrPath]], list[str]]:
    """Two files, or the files of two collections that go together; and notices for the user.

    In two folders, their names differ only in the extension and in tags such as ``.gt`` and
    ``.ocr``. If either side is a group of a METS file, they belong to the same page of that.
    """
    for_truth = [*_globs(include), "*.txt"]
    if named := named_mets(truth) or named_mets(ocr):
        mets = Mets(named[0])
        files, options = expand([ocr], include, encoding), expand([truth], for_truth, encoding)

        def key(path: StrPath, folder: StrPath) -> object:
            return mets.page_of(path)

    elif os.path.isdir(ocr) and os.path.isdir(truth):
        files = [f for f in expand([ocr], include, encoding) if not TRUTH_TAG.search(str(f))]
        options = expand([truth], for_truth, encoding)

        def key(path: StrPath, folder: StrPath) -> object:
            return page_key(Path(path).relative_to(folder).as_posix())

    elif os.path.isdir(ocr) or os.path.isdir(truth):
        raise InputError(f"{ocr} and {truth} must be two files or two folders that exist")
    else:
        return [(ocr, truth)], []
    truths = defaultdict(list)
    for option in options:
        truths[key(option, truth)].append(option)
    truths.pop(None, None)
    pairs = [(file, own) for file in files if (own := _only(file, truths[key(file, ocr)], truth))]
    if not pairs:
        raise InputError(
            f"no file in {ocr} has one of the same {'page' if named else 'name'} in {truth}"
        )
    alone = len(files) - len(pairs)
    notice = f"left out {alone:,} of {len(files):,} files in {ocr}, which have no truth in {truth}"
    return pairs, [notice] if alone else []


def _only(file: StrPath, options: list[StrPath], truth: StrPath) -> StrPath | None:
    """The truth for a file. Of several, one with its very name or a tag such as ``.gt`` wins."""
    name = Path(file).name
    options = [option for option in options if identity(option) != identity(file)]
    options = [o for o in options if Path(o).name == name or TRUTH_TAG.search(str(o))] or options
    if len(options) > 1:
        names = ", ".join(Path(option).name for option in options)
        raise InputError(f"{truth} has several truths for {name}: {names}")
    return options[0] if options else None


def output_file(document: StrPath, output: StrPath | None, as_text: bool) -> StrPath | None:
    """Where to write a single document. If ``output`` is a folder, that is made and gets it."""
    is_folder = output and (os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(output))
    if not (output and is_folder and os.path.isfile(document)):
        return output
    with writing(output):
        os.makedirs(output, exist_ok=True)
    path = Path(output, Path(document).name)
    return path.with_suffix(".txt") if as_text else path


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
