"""CPU time of making a reading with `--reread`, against Tesseract's own for the same pages.

    python experiments/reread_speed.py FOLDER LANGUAGE [--pages N]

FOLDER holds hOCR files beside their TIFF scans. Tesseract alone is timed with one thread, which is
its quickest, both with a process for each page and with one process for all.
"""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from command_speed import cpu_seconds

from ocrfix.rereading import Rereading


def timed(job: Callable[[], object]) -> float:
    started = cpu_seconds()
    job()
    return cpu_seconds() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("language")
    parser.add_argument("--pages", type=int, default=60)
    args = parser.parse_args()
    documents = sorted(args.folder.glob("*.hocr"))[: args.pages]
    scans = [str(document.with_suffix(".tif")) for document in documents]

    def tesseract(image: str) -> None:
        command = ["tesseract", image, "-", "-l", args.language]
        environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
        subprocess.run(command, env=environment, check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        listed = Path(scratch, "scans.txt")
        listed.write_text("\n".join(scans))
        seconds = {
            "tesseract, page by page": timed(lambda: list(map(tesseract, scans))),
            "tesseract, one process": timed(lambda: tesseract(str(listed))),
            "--reread": timed(lambda: Rereading(args.language).make(documents)),
            "--reread, resumed": timed(lambda: Rereading(args.language).make(documents)),
        }
    for name, own in seconds.items():
        print(f"{name:25} {own:6.1f} s {own / seconds['tesseract, page by page']:5.2f}×")


if __name__ == "__main__":
    main()
