"""The names of files: what two files of one page share, and where a stated name leads."""

import os
import re
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import unquote, urlsplit

SCAN_SUFFIXES = (".tif", ".tiff", ".png", ".jp2", ".jpg", ".jpeg", ".webp", ".pdf")
"""What a scan's name may end in, the best copy first."""

TRUTH_TAG = re.compile(r"[._-](gt|truth)(\.\w+)+$", re.IGNORECASE)
_TAGS = re.compile(
    r"([._-](gt|truth|ocr|abbyy)|\.(alto|page|hocr))*(\.[^./]*)?$", flags=re.IGNORECASE
)
_ADDRESS = re.compile(r"(file|https?):/", re.IGNORECASE)


def stem(name: str) -> str:
    """A name without its extension, and without tags such as ``.gt`` and ``.ocr``."""
    return _TAGS.sub("", name, count=1)


def page_key(name: str) -> str:
    """What the names of a page's text, truth and other readings have in common."""
    return stem(name).lower()


def natural_order(name: str) -> str:
    """A sort key that puts page 9 before page 10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), name) + "\0" + name


def stated_path(name: str) -> PurePosixPath:
    """The path in a name that a file states: an address, or a path with either kind of slash."""
    if _ADDRESS.match(name):
        scheme, _, rest = name.partition(":")
        name = unquote(
            rest if scheme.lower() == "file" else urlsplit(f"x:/{rest.lstrip('/')}").path
        )
        name = re.sub("^/+(localhost/)?", "/", name)
    return PurePosixPath(PureWindowsPath(name).as_posix())


def is_within(path: Path, folder: Path) -> bool:
    """Whether this is a file in or below the folder, also once links are followed.

    A stranger's document must not be able to bring any other file of the user's into a result.
    """
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file fails on a long name.)
        return False
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
