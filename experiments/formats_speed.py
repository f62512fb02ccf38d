"""Reading and writing each format, against a bare expat pass with empty Python handlers.

python -m experiments.formats_speed [MEGABYTES]

The files hold the Reynaerde words, laid out as Tesseract and OCR-D write theirs. One word in 25
is edited: of these edits 80% are replacements, 10% splits and 10% merges. Text and TSV are no
XML; they are held against the expat pass over ALTO of their size.
"""

import gc
import random
import re
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from xml.parsers import expat

from ocrfix.documents import parse_document
from ocrfix.documents.detect import TSV_COLUMNS
from ocrfix.edits import Edit, Line
from ocrfix.limits import MEGABYTE
from ocrfix.resources import CORPORA

EDITED_SHARE = 0.04
WORDS_IN_A_LINE, LINES_IN_A_BLOCK = 10, 12

Block = list[list[tuple[str, int, int, int]]]
"""Lines of words, each with its serial number, left and top."""


def text(block: Block, n: int) -> str:
    return "".join(" ".join(word[0] for word in line) + "\n" for line in block)


def tsv(block: Block, n: int) -> str:
    return "".join(
        f"4\t1\t{n}\t1\t{k}\t0\t0\t{line[0][3]}\t1000\t30\t-1\t\n"
        + "".join(
            f"5\t1\t{n}\t1\t{k}\t{j}\t{x}\t{y}\t90\t30\t{60 + i % 37}.803825\t{word}\n"
            for j, (word, i, x, y) in enumerate(line, start=1)
        )
        for k, line in enumerate(block, start=1)
    )


def alto(block: Block, n: int) -> str:
    lines = "".join(
        f'<TextLine ID="line_{line[0][1]}" HPOS="0" VPOS="{line[0][3]}" WIDTH="1000" HEIGHT="30">'
        + "".join(
            f'\n\t\t<String ID="string_{i}" HPOS="{x}" VPOS="{y}" WIDTH="90" HEIGHT="30" '
            f'WC="0.{60 + i % 37}" CONTENT="{word}"/><SP WIDTH="10" VPOS="{y}" HPOS="{x + 90}"/>'
            for word, i, x, y in line
        )
        + "\n\t</TextLine>\n\t"
        for line in block
    )
    return f'<TextBlock ID="block_{n}">\n\t{lines}</TextBlock>\n'


def hocr(block: Block, n: int) -> str:
    lines = "".join(
        f"\n  <span class='ocr_line' id='line_{line[0][1]}' title='bbox 0 0 1000 30; x_size 27'>"
        + "".join(
            f"\n   <span class='ocrx_word' id='word_{i}' "
            f"title='bbox {x} {y} {x + 90} {y + 30}; x_wconf {60 + i % 37}'>{word}</span>"
            for word, i, x, y in line
        )
        + "\n  </span>"
        for line in block
    )
    return f"<p class='ocr_par' id='par_{n}'>{lines}\n</p>\n"


def page(block: Block, n: int) -> str:
    def element(name: str, i: int, x: int, y: int, children: str, reading: str) -> str:
        indent = "\n" + " " * {"TextRegion": 8, "TextLine": 12, "Word": 16}[name]
        points = f"{x},{y} {x + 90},{y} {x + 90},{y + 30} {x},{y + 30}"
        return (
            f'{indent}<{name} id="{name}{i}">{indent}    <Coords points="{points}"/>{children}'
            f'{indent}    <TextEquiv conf="0.{60 + i % 37}">{indent}        '
            f"<Unicode>{reading}</Unicode>{indent}    </TextEquiv>{indent}</{name}>"
        )

    lines = ""
    for line in block:
        words = "".join(element("Word", i, x, y, "", word) for word, i, x, y in line)
        lines += element("TextLine", *line[0][1:], words, " ".join(word[0] for word in line))
    return element("TextRegion", n, 0, 0, lines, text(block, n).strip())


def abbyy(block: Block, n: int) -> str:
    lines = "".join(
        f'\n<line baseline="30" l="0" t="{line[0][3]}" r="1000" b="30"><formatting lang="Dutch">'
        + "".join(
            f'\n<charParams l="{x + 9 * k}" t="{y}" r="{x + 9 * k + 8}" b="{y + 30}" '
            f'charConfidence="{60 + i % 37}">{letter}</charParams>'
            for word, i, x, y in line
            for k, letter in enumerate(f"{word} ")
        )
        + "</formatting></line>"
        for line in block
    )
    return f'<block blockType="Text"><text><par>{lines}</par></text></block>\n'


FORMATS: dict[str, tuple[str, Callable[[Block, int], str], str]] = {
    "alto": (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Layout><Page>',
        alto,
        "</Page></Layout></alto>",
    ),
    "page": (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Page>',
        page,
        "</Page></PcGts>",
    ),
    "hocr": ("<html><body><div class='ocr_page'>", hocr, "</div></body></html>"),
    "abbyy": (
        '<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml"><page>',
        abbyy,
        "</page></document>",
    ),
    "tsv": ("\t".join(TSV_COLUMNS) + "\n", tsv, ""),
    "text": ("", text, ""),
}


def make(kind: str, n_bytes: float) -> bytes:
    vocabulary = re.findall(r"\w+", (CORPORA / "reynaerde-train.ocr.txt").read_text("utf-8"))
    head, spell, foot = FORMATS[kind]
    parts, size, serial = [head], 0, 0
    while size < n_bytes:
        block: Block = [[] for _ in range(LINES_IN_A_BLOCK)]
        for k, line in enumerate(block):
            for j in range(WORDS_IN_A_LINE):
                serial += 1
                line.append((vocabulary[serial % len(vocabulary)], serial, 100 * j, 40 * k))
        parts.append(spell(block, len(parts)))
        size += len(parts[-1])
    return "".join([*parts, foot]).encode()


def some_edits(lines: Sequence[Line]) -> list[Edit]:
    chance = random.Random(0)
    edits = []
    for number, line in enumerate(lines, start=1):
        if chance.random() < EDITED_SHARE * WORDS_IN_A_LINE:
            pair = chance.choice(list(re.finditer(r"(\S+) (\S+)", line.text)))
            kind, word = chance.random(), pair[1]
            if kind < 0.1:
                edits.append(Edit(number, *pair.span(), pair[0], word + pair[2]))
            else:
                edits.append(
                    Edit(number, *pair.span(1), word, word + (" x" if kind < 0.2 else "x"))
                )
    return edits


def bare_pass(data: bytes) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, attributes: None
    parser.EndElementHandler = lambda name: None
    parser.CharacterDataHandler = lambda characters: None
    parser.Parse(data, True)


def read_and_write(data: bytes, edits: Sequence[Edit]) -> None:
    parse_document(data, "benchmark").write(edits)


def least_seconds(*jobs: Callable[[], None], rounds: int = 3) -> list[float]:
    """Run the jobs in turn, round after round, and give each one's least CPU time."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            gc.collect()
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def peak_bytes(job: Callable[[], None]) -> int:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main(megabytes: float = 50) -> None:
    print("| Format | MB | Edits | expat, s | No edits, s | With edits, s | × expat | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for kind in FORMATS:
        for size in (megabytes / 10, megabytes):
            data = make(kind, size * MEGABYTE)
            xml = make("alto", size * MEGABYTE) if kind in ("tsv", "text") else data
            edits = some_edits(parse_document(data, "benchmark").lines)
            job = partial(read_and_write, data, edits)
            bare, unedited, edited = least_seconds(
                partial(bare_pass, xml), partial(read_and_write, data, []), job
            )
            print(
                f"| {kind} | {size:g} | {len(edits):,} | {bare:.2f} | {unedited:.2f} "
                f"| {edited:.2f} | {edited / bare:.1f} | {peak_bytes(job) / MEGABYTE:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
