"""Writes docs/reference from what `passlens passes` reads in the ODS definitions.

Usage: reference.py PASSLENS ROOT [--check]
"""

import argparse
import itertools
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

TARGET = "cmake --build build --target reference"
NOTICE = f"<!-- Generated from the .td files under passes/ by `{TARGET}`. -->"


def ask(passlens: str, *arguments: str) -> Entry:
    return dict(json.loads(subprocess.check_output([passlens, *arguments, "--json"])))


def plain(text: str) -> str:
    """A summary is plain text but for its code spans."""
    parts = text.split("`")
    parts[::2] = [part.replace("<", "\\<").replace("*", "\\*") for part in parts[::2]]
    return "`".join(parts)


def sentence(summary: str) -> str:
    return plain(summary[:1].upper() + summary[1:]) + "." if summary else ""


def table(header: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)]) if rows else ""


def code(text: str | None) -> str:
    return f"`{text}`" if text else ""


def describe_pass(entry: Entry) -> Iterator[str]:
    yield f"### {code(entry['argument'])}"
    if entry["origin"] == "upstream":
        yield f"An upstream pass: `passlens passes {entry['argument']}` prints its documentation."
        yield entry["use"]
        return
    anchor = entry["anchor"] not in ("", "builtin.module")
    yield sentence(entry["summary"]) + (f" It runs on each `{entry['anchor']}`." if anchor else "")
    yield entry["description"]
    yield table(
        ["Option", "Type", "Default", "Meaning"],
        [
            [code(option["name"]), option["type"], code(option["default"]), plain(option["help"])]
            for option in entry["options"]
        ],
    )


def pipeline_page(steps: list[Entry], passes: list[Entry]) -> Iterator[str]:
    unseen = {entry["argument"]: entry for entry in passes}
    yield "# The passes"
    yield "Those of [the built-in pipeline](../pipeline.md) come first, in the order of their runs."
    for phase, group in itertools.groupby(steps[1:], lambda step: step["phase"]):
        arguments = [step["argument"] for step in group]
        yield f"## The {phase} phase"
        yield "\n".join(f"1. [`{argument}`](#{argument})" for argument in arguments)
        for argument in arguments:
            if argument in unseen:
                yield from describe_pass(unseen.pop(argument))
    yield "## Other passes"
    for entry in unseen.values():
        if entry["origin"] == "passlens":
            yield from describe_pass(entry)


def dialect_page(dialect: Entry, entries: list[Entry]) -> Iterator[str]:
    yield f"# The `{dialect['name']}` dialect"
    yield sentence(dialect["summary"])
    yield dialect["description"]
    for kind, title in [("op", "Ops"), ("type", "Types"), ("attribute", "Attributes")]:
        members = [
            entry
            for entry in entries
            if entry["kind"] == kind and entry["name"].lstrip("!#").split(".")[0] == dialect["name"]
        ]
        yield f"## {title}" if members else ""
        for entry in members:
            yield f"### {code(entry['name'])}"
            yield sentence(entry["summary"])
            yield entry["description"]
            yield f"```\n{entry['syntax']}\n```" if entry["syntax"] else ""
            yield table(
                ["Name", "Kind", "Constraint"],
                [[code(p["name"]), p["kind"], plain(p["constraint"])] for p in entry["parts"]],
            )


def index_page(dialects: list[Entry]) -> Iterator[str]:
    yield "# Reference"
    yield "`passlens passes NAME` prints any entry of these pages, and those of upstream MLIR too."
    rows = [[f"[`{d['name']}`]({d['name']}.md)", plain(d["summary"])] for d in dialects]
    yield table(["Page", "Covers"], [["[Passes](passes.md)", "Each pass, in order"], *rows])


def make_pages(passlens: str, root: Path) -> dict[str, str]:
    steps = ask(passlens, "steps", str(root / "samples/matmul.mlir"))["steps"]
    ours = [e for e in ask(passlens, "passes", "--ops")["ops"] if e["origin"] == "passlens"]
    dialects = [entry for entry in ours if entry["kind"] == "dialect"]
    pages = {f"{dialect['name']}.md": dialect_page(dialect, ours) for dialect in dialects}
    pages["passes.md"] = pipeline_page(steps, ask(passlens, "passes")["passes"])
    pages["README.md"] = index_page(dialects)
    return {name: "\n\n".join([NOTICE, *filter(None, page)]) + "\n" for name, page in pages.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passlens")
    parser.add_argument("root", type=Path)
    parser.add_argument("--check", action="store_true", help="only fail if a page is out of date")
    arguments = parser.parse_args()
    folder = arguments.root / "docs/reference"
    wanted = make_pages(arguments.passlens, arguments.root)
    found = {page.name: page.read_text(encoding="utf-8") for page in folder.glob("*.md")}
    stale = sorted(name for name in wanted | found if wanted.get(name) != found.get(name))
    if arguments.check and stale:
        sys.exit(f"out of date in {folder}: {', '.join(stale)}; run '{TARGET}'")
    for name in stale:
        if name in wanted:
            (folder / name).write_text(wanted[name], encoding="utf-8")
        else:
            (folder / name).unlink()


if __name__ == "__main__":
    main()
