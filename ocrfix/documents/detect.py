"""Tell a file's format from its first bytes."""

import json
import re
from xml.parsers import expat

from ocrfix.documents.charset import peek

FORMATS = ("text", "alto", "page", "hocr", "tsv", "abbyy", "pdf")
HEAD_BYTES = 65_536
"""How much of a file `detect_format` needs to see."""

TSV_COLUMNS = (
    *("level", "page_num", "block_num", "par_num", "line_num", "word_num"),
    *("left", "top", "width", "height", "conf", "text"),
)
HEADER_ROWS = 10
"""The header of a TSV file is among its first rows, below any title."""

_SIGNATURES = re.compile(
    rb"(?P<image>\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|\0\0\0\x0cjP|\xff\x4f\xff\x51|GIF8[79]a"
    rb"|RIFF....WEBP|BM....\0\0\0\0|AT&TFORM|P[1-6]\n(?:#[^\n]*\n)*\d+ \d+\n|....ftyp(?:hei|avi))"
    rb"|(?P<pdf>\s*%PDF-)|(?P<ZIP>PK\x03\x04)|(?P<gzip>\x1f\x8b)|(?P<RTF>\{\\rtf)"
    rb"|(?P<PostScript>%!PS)",
    re.DOTALL,
)
_PROLOG = re.compile(
    r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+", re.DOTALL | re.IGNORECASE
)
_DECLARATION = re.compile(r"\s*<(?:\?xml\s|!DOCTYPE\s)", re.IGNORECASE)
_ROOT = re.compile(r"<(?:([\w.-]+):)?([A-Za-z_][\w.-]*+)(?=[\s/>]|\Z)([^>]*)")
_HOCR = re.compile(
    r"""(?:class\s*=\s*["']?(?:[\w-]+\s+){0,8}ocrx?_|name\s*=\s*["']?ocr-)[a-z]""", re.IGNORECASE
)
_OTHER_ROOTS = {"mets": "METS", "tei": "TEI", "tei.2": "TEI", "teicorpus": "TEI", "html": "HTML"}
_JSON_OBJECT = re.compile(r'[\s\[]*+\{\s*"(?:[^"\\\n]|\\.)*"\s*:\s*(?:["\[{\d-]|true|false|null)')
_LONG_JSON_ARRAY = re.compile(r'(?:[\s\[]*+(?:"(?:[^"\\\n]|\\.)*"|-?[\d.]+)[\s\]]*+,){20}')
_TSV_ROW = re.compile(r"\s*[1-5](?:\t-?\d+){9}\t-?[\d.]+(?:\t|\r?\n)")
_LINE_END = re.compile(r"\r\n?|\n")


def detect_format(head: bytes, encoding: str | None = None) -> str:
    """Name the format of a file that begins with ``head``, its first `HEAD_BYTES` bytes.

    The answer is one of `FORMATS`, or says what else the file is: ``image``, ``METS``, ``TEI``,
    ``HTML``, ``XML``, ``JSON``, ``CSV``, ``ZIP``, ``binary`` and so on.
    """
    if signature := _SIGNATURES.match(head):
        return str(signature.lastgroup)
    text = peek(head, encoding)
    if "\0" in text:
        return "binary"
    opening = text.lstrip()[:1]
    if opening == "<":
        return _markup_format(text)
    if opening in ("{", "[") and _is_json(text):
        return "JSON"
    for row in _LINE_END.split(text, HEADER_ROWS)[:HEADER_ROWS]:
        if "num" not in row.lower():  # Any eight of the columns include a number.
            continue
        if is_tsv_header(row):
            return "tsv"
        if is_tsv_header(row.replace(",", "\t").replace(";", "\t")):
            return "CSV"
    return "tsv" if _TSV_ROW.match(text) else "text"


def tsv_names(row: str) -> list[str]:
    """The names in a header row, however a spreadsheet or a person has spelled them."""
    return [cell.strip('" \r\n').lower().replace(" ", "_") for cell in row.split("\t")]


def is_tsv_header(row: str) -> bool:
    """Whether most of Tesseract's columns are named; the reader says which are missing."""
    return len(set(tsv_names(row)) & set(TSV_COLUMNS)) >= 8


def _markup_format(text: str) -> str:
    """Go by the root element alone, so that a damaged file is still known for what it is."""
    prolog = _PROLOG.match(text)
    root = _ROOT.match(text, prolog.end() if prolog else 0)
    declared = _DECLARATION.match(text)
    if not root:
        return "XML" if declared else "text"
    prefix, name, attributes = root.groups()
    binding = re.escape(f"xmlns:{prefix}" if prefix else "xmlns")
    bound = re.search(rf"""\s{binding}\s*=\s*["']([^"']*)""", attributes)
    namespace = bound[1].lower() if bound else ""
    if name.lower() == "alto" and (not namespace or "alto" in namespace):
        return "alto"
    if name == "PcGts" and (not namespace or "/page/gts/pagecontent" in namespace):
        return "page"
    if name == "document" and "finereader" in (namespace or attributes.lower()):
        return "abbyy"
    if name.lower() in ("html", "head", "meta", "body", "div", "p", "span") and _HOCR.search(text):
        return "hocr"
    if name.lower() in _OTHER_ROOTS:
        return _OTHER_ROOTS[name.lower()]
    return "XML" if declared or bound or _is_xml(text) else "text"


def _is_xml(text: str) -> bool:
    """Whether this is well-formed as far as it goes, and more than prose after a ``<mark>``."""
    closed: list[str] = []
    parser = expat.ParserCreate()
    parser.EndElementHandler = closed.append
    try:
        parser.Parse(text, text.rstrip().endswith(">") and len(text) < HEAD_BYTES // 4)
    except expat.ExpatError:
        return False
    return bool(closed) and (text.rstrip().endswith(">") or len(closed) > 20)


def _is_json(text: str) -> bool:
    if _JSON_OBJECT.match(text) or _LONG_JSON_ARRAY.match(text):
        return True
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return False
    is_page_number = isinstance(value, list) and len(value) == 1 and isinstance(value[0], int)
    return not is_page_number
