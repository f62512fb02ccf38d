"""Elements that remember exactly how they were written, so that a change disturbs nothing else."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache
from html.entities import html5

from ocrfix.documents.splices import Splice, exactly, narrowed, single_spaced, spliced

_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s>]*+)"""
_TAG_NAME = re.compile(r"<([^\s/>]*)")
_TAG_END = re.compile(r"/?>\Z")
_SPECIAL = re.compile(
    r"(<!\[CDATA\[.*?\]\]>|<!--.*?-->|<\?.*?>|\r\n|&#?[\w.:-]+;|&[^\s&<]*|<[^&<]*)",
    re.DOTALL,
)
_NOT_PLAIN = re.compile(r"[&<>\r]")
_NUMERIC = re.compile(r"&#(?:0*(\d{1,7})|[xX]0*([\da-fA-F]{1,6}));")
_BUILT_IN = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}


def escape(text: str, quote: str = "") -> str:
    """Escape text for an element, or for an attribute within ``quote``."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace(quote, "&quot;" if quote == '"' else "&#39;") if quote else text


@cache
def _attribute(name: str, is_html: bool) -> re.Pattern[str]:
    """Match a start tag up to this attribute: group 1 is all of it, group 2 its quoted value."""
    other = rf"[\s/]*+[^\s=/>]++(?:\s*+=\s*+{_VALUE})?+"
    wanted = rf"(\s*+{re.escape(name)}\s*=\s*({_VALUE}))"
    return re.compile(rf"<[^\s/>]++(?:{other})*?{wanted}", re.IGNORECASE if is_html else 0)


class Element:
    """A start tag, what follows it, and an end tag, each as it stands in the file.

    ``name`` is the local name, or empty in a foreign namespace. ``children`` are elements and
    stretches of undecoded text, and ``before`` and ``after`` hold new siblings.
    """

    __slots__ = ("after", "before", "children", "close", "end", "is_html", "name", "start", "tag")

    def __init__(self, name: str, tag: str, is_html: bool = False, start: int = -1) -> None:
        self.name, self.tag, self.is_html = name, tag, is_html
        self.start = self.end = start
        self.children: list[Element | str] = []
        self.close = ""
        self.before: Sequence[Element | str] = ()
        self.after: list[Element | str] = []

    def __str__(self) -> str:
        return "".join(map(str, (*self.before, self.tag, *self.children, self.close, *self.after)))

    def get(self, name: str) -> str | None:
        found = _attribute(name, self.is_html).match(self.tag)
        return decoded(_unquoted(found[2])[1], self.is_html) if found else None

    def set(self, name: str, value: str, splices: list[Splice] | None = None) -> None:
        """Give an attribute this value, in its old place and quotes if it has them.

        ``splices`` lead from the old value to the new, and save searching for the difference.
        """
        found = _attribute(name, self.is_html).match(self.tag)
        if not found:
            head = _TAG_END.sub("", self.tag).rstrip()
            self.tag = f'{head} {name}="{escape(value, chr(34))}"{self.tag[len(head) :]}'
            return
        quote, raw = _unquoted(found[2])
        if _NOT_PLAIN.search(raw):
            old = decoded(raw, self.is_html)
            splices = splices or list(narrowed(old, [Splice(0, len(old), value)]))
            (raw,) = _rewrite([raw], splices, self.is_html, quote)
        else:
            raw = escape(value, quote)
        self.tag = f"{self.tag[: found.start(2)]}{quote}{raw}{quote}{self.tag[found.end(2) :]}"

    def drop(self, *names: str) -> None:
        for name in names:
            if name in self.tag and (found := _attribute(name, self.is_html).match(self.tag)):
                self.tag = self.tag[: found.start(1)] + self.tag[found.end(1) :]

    def find_all(self, name: str | None = None) -> list["Element"]:
        return [c for c in self.children if isinstance(c, Element) and name in (None, c.name)]

    def find(self, name: str) -> "Element | None":
        return next(iter(self.find_all(name)), None)

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.find_all():
            yield from child.walk()

    def indent(self, child: "Element") -> str:
        """The white space directly before a child."""
        index = self.children.index(child)
        before = self.children[index - 1] if index else ""
        return before[len(before.rstrip(" \t\r\n")) :] if isinstance(before, str) else ""

    def remove(self, child: "Element") -> None:
        """Take out a child, with its indentation."""
        index = self.children.index(child)
        if indent := self.indent(child):
            self.children[index - 1] = str(self.children[index - 1]).removesuffix(indent)
        del self.children[index]

    def insert(self, child: "Element | str", after: "Element | None" = None) -> None:
        """Add a child after another, indented like it, or else as the first."""
        if not self.close:
            self.tag = _TAG_END.sub("", self.tag).rstrip() + ">"
            self.close = f"</{self._qualified_name()}>"
        index = self.children.index(after) + 1 if after else 0
        self.children[index:index] = [self.indent(after) if after else "", child]

    def new(self, name: str, text: str | None = None, /, **attributes: str) -> "Element":
        """Make an element in the namespace of this one, to stand in it or beside it."""
        prefix, colon, _ = self._qualified_name().rpartition(":")
        element = Element(name, f"<{prefix}{colon}{name}/>", self.is_html)
        if "xmlns" in self.tag and (namespace := self.get(binding := f"xmlns{colon}{prefix}")):
            element.set(binding, namespace)
        for key, value in attributes.items():
            element.set(key, value)
        if text is not None:
            element.insert(escape(text))
        return element

    def copy(self, *, deep: bool = True) -> "Element":
        twin = Element(self.name, self.tag, self.is_html, self.start)
        twin.close = self.close
        if deep:
            twin.children = [c if isinstance(c, str) else c.copy() for c in self.children]
        return twin

    def _qualified_name(self) -> str:
        return "".join(_TAG_NAME.findall(self.tag)[:1])


class Text:
    """Stretches of text, each given by its parent and its place there, read and edited as one."""

    def __init__(self, slots: Sequence[tuple[Element, int]]) -> None:
        self._slots = slots
        self._is_html = any(parent.is_html for parent, _ in slots)
        self.parts = [decoded(raw, self._is_html) for raw in self._raws()]
        self.value = "".join(self.parts)

    @classmethod
    def of(cls, element: Element) -> "Text":
        return cls([(element, i) for i, c in enumerate(element.children) if isinstance(c, str)])

    def edit(self, splices: Sequence[Splice]) -> None:
        """Apply splices of the single-spaced text. All else stays as it is written."""
        raws = self._raws()
        if raws == [single_spaced(self.value)] and not _NOT_PLAIN.search(self.value):
            raws = [escape(spliced(self.value, splices))]
        else:
            raws = _rewrite(raws, exactly(self.value, splices), self._is_html)
        for (parent, index), raw in zip(self._slots, raws, strict=True):
            parent.children[index] = raw

    def _raws(self) -> list[str]:
        return [str(parent.children[index]) for parent, index in self._slots]


def decoded(raw: str, is_html: bool) -> str:
    """The characters that a stretch of markup stands for. An unknown reference stays as it is."""
    if not _NOT_PLAIN.search(raw):
        return raw
    parts = _SPECIAL.split(raw)
    parts[1::2] = [_meaning(special, is_html) for special in parts[1::2]]
    return "".join(parts)


def _meaning(special: str, is_html: bool) -> str:
    if special.startswith("<![CDATA["):
        return special[9:-3].replace("\r\n", "\n")
    if special.startswith(("<!", "<?")):
        return ""
    if special == "\r\n":
        return "\n"
    if (numeric := _NUMERIC.fullmatch(special)) and not is_html:
        return chr(int(numeric[1]) if numeric[1] else int(numeric[2], 16))
    if is_html and (numeric or special[1:] in html5) and special.endswith(";"):
        return html.unescape(special)
    return _BUILT_IN.get(special, special)


def _unquoted(value: str) -> tuple[str, str]:
    return (value[0], value[1:-1]) if value[:1] in ("'", '"') else ('"', value)


def _rewrite(raws: list[str], splices: list[Splice], is_html: bool, quote: str = "") -> list[str]:
    """Apply splices of the decoded text to the markup, keeping its references and comments."""
    parts = [_SPECIAL.split(raw) for raw in raws]
    pending = splices[::-1]
    start = 0
    for own_parts in parts:
        for i, raw in enumerate(own_parts):
            text = _meaning(raw, is_html) if i % 2 else raw
            end = start + len(text)
            own = []
            while text and pending and pending[-1].start < end + (pending[-1].end == end):
                splice = pending.pop()
                own.append(Splice(splice.start - start, splice.end - start, splice.text))
                if splice.end > end:
                    pending.append(Splice(end, splice.end, ""))
                    break
            if own and i % 2:
                own_parts[i] = _respelled(raw, text, spliced(text, own), quote)
            elif own:
                escaped = [s._replace(text=escape(s.text, quote)) for s in own]
                own_parts[i] = spliced(raw, escaped).replace("]]>", "]]&gt;")
            start = end
    return ["".join(own_parts) for own_parts in parts]


def _respelled(raw: str, old: str, new: str, quote: str) -> str:
    """A reference or CDATA section that now reads otherwise, as far as can be in its old form."""
    if raw.startswith("<![CDATA[") and new.isascii() and "]]>" not in new and "\r" not in raw:
        return f"<![CDATA[{new}]]>"
    if old in new and (raw.startswith("&") and raw.endswith(";")):
        before, _, after = new.partition(old)
        return escape(before, quote) + raw + escape(after, quote)
    return escape(new, quote)
