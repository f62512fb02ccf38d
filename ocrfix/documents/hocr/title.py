"""The properties in an hOCR ``title``: separated by semicolons, or by commas in old Kraken."""

import re

from ocrfix.documents import boxes
from ocrfix.documents.base import Box
from ocrfix.documents.elements import Element

_PROPERTY = re.compile(r"""(\w+)\s*((?:"[^"]*"|(?<=\s)'[^']*'|[^;,]|,(?!\s*[A-Za-z_]))*+)[;,\s]*""")
_PER_CHARACTER = ("x_confs", "x_bboxes", "cuts")
_MAY_BE_PER_CHARACTER = re.compile("|".join([*_PER_CHARACTER, "nlp"]), re.IGNORECASE)


def properties(title: str | None) -> dict[str, str]:
    return {name: value.strip() for name, value in _PROPERTY.findall(title or "")}


def box_of(title: str | None) -> Box | None:
    match boxes.numbers(properties(title).get("bbox", "").split()):
        case [left, top, right, bottom]:
            return left, top, right, bottom
    return None


def update(element: Element, **values: str | None) -> None:
    """Set properties, or remove those given as None. The others stay as they are written."""
    title = old = element.get("title") or ""
    for name, value in values.items():
        found = next((p for p in _PROPERTY.finditer(title) if p[1] == name), None)
        if found and value is not None:
            end = found.start(2) + len(found[2].rstrip())
            title = title[: found.start(2)] + value + title[end:]
        elif found:
            before, after = title[: found.start()], title[found.end() :]
            title = before + after if after else before.rstrip(";, \t\r\n")
        elif value is not None:
            title = f"{title.rstrip('; ')}; {name} {value}".lstrip("; ")
    if title != old:
        element.set("title", title)


def drop_character_data(element: Element) -> None:
    if _MAY_BE_PER_CHARACTER.search(element.tag):
        has_many = len(properties(element.get("title")).get("nlp", "").split()) > 1
        update(element, **dict.fromkeys([*_PER_CHARACTER, "nlp"] if has_many else _PER_CHARACTER))
