"""Reads the pages of the manual: their code blocks, links and headings."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`([^`]+)`")
LINK = re.compile(r"\]\(([^)\s]+)\)")


@dataclass(frozen=True)
class Block:
    language: str
    text: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path.relative_to(ROOT))
        text = path.read_text(encoding="utf-8")
        self.blocks = [Block(*match.groups()) for match in FENCED.finditer(text)]
        self.prose = FENCED.sub("", text)

    def code_spans(self) -> list[str]:
        return CODE_SPAN.findall(self.prose)

    def links(self) -> list[str]:
        """The targets that are not on the web."""
        targets = LINK.findall(CODE_SPAN.sub("", self.prose))
        return [target for target in targets if not re.match(r"\w+:", target)]

    def anchors(self) -> set[str]:
        """The headings, as GitHub names them."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        names = Counter(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)
        return {*names, *(f"{name}-{n}" for name, count in names.items() for n in range(1, count))}


def all_pages() -> list[Page]:
    return [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])]
