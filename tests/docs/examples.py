"""Reads the commands out of a page.

A `sh` block has one command a line. In a `console` block each follows `$ `, and the lines below it
must be in its output, with `...` for any text. A command must exit with 0, unless its comment says
`exits with N`.
"""

import re
from dataclasses import dataclass, field

from pages import Page


@dataclass
class Example:
    line: str
    output: list[str] = field(default_factory=list)

    @property
    def command(self) -> str:
        return re.sub(r"\s+# .*", "", self.line)

    @property
    def status(self) -> int:
        stated = re.search(r"# .*exits with (\d+)", self.line)
        return int(stated[1]) if stated else 0


def examples_of(page: Page) -> list[Example]:
    examples: list[Example] = []
    for block in page.blocks:
        for line in filter(None, map(str.strip, block.text.replace("\\\n", " ").splitlines())):
            if block.language == "sh":
                examples.append(Example(line))
            elif block.language == "console" and line.startswith("$ "):
                examples.append(Example(line.removeprefix("$ ")))
            elif block.language == "console":
                examples[-1].output.append(line)
    return examples


def pattern_of(shown: str) -> str:
    """Matches a line that the manual shows, however wide its columns are."""
    return ".*".join(r"\s+".join(map(re.escape, part.split())) for part in shown.split("..."))
