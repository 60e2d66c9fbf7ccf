"""Runs passlens side by side with its peers, and prints the figures as Markdown."""

import argparse
import contextlib
import importlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, Figure, Row, Skipped
from report import table

PAGE = ROOT / "docs/performance.md"


def all_rows() -> dict[str, Row]:
    rows: list[Row] = []
    for file in sorted(Path(__file__).parent.glob("*.py")):
        if "\nROWS = " in file.read_text():
            rows += importlib.import_module(file.stem).ROWS
    return {row.name: row for row in rows}


def is_busy() -> bool:
    def idle_seconds() -> float:
        return float(Path("/proc/uptime").read_text().split()[1])

    before, pause = idle_seconds(), 0.3
    time.sleep(pause)
    return (idle_seconds() - before) / pause < (os.cpu_count() or 1) - 0.5


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else 'an unnamed CPU'}"
    return f"{cores}, **with other work running**" if is_busy() else cores


def measure(row: Row) -> tuple[list[Figure], list[str]]:
    figures = []
    remarks = [
        f"`{program}` is not installed, so its figures are missing."
        for program in row.peer_programs
        if not shutil.which(program)
    ]
    # /tmp may be held in memory, and some inputs are large.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, contextlib.chdir(folder):
        for found in row.run(Path(folder)):
            if isinstance(found, str):
                remarks.append(found)
                continue
            figures.append(found)
            if sys.stderr.isatty():
                print(f"  {found.case}", file=sys.stderr)
    return figures, remarks


def replace_on_page(row: Row, text: str) -> None:
    start, end = f"<!-- bench {row.name} -->\n", "<!-- end -->"
    head, found, rest = PAGE.read_text().partition(start)
    if not found:
        print(f"{PAGE} has no line {start.strip()}", file=sys.stderr)
        return
    PAGE.write_text(f"{head}{start}{text}\n{end}{rest.partition(end)[2]}")


def main() -> int:
    rows = all_rows()
    listing = "".join(
        f"\n  {row.name:12}{row.title}{'' if row.by_default else ' (only if named)'}"
        for row in rows.values()
    )
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog=f"rows:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md too")
    options = parser.parse_args()
    for name in options.rows:
        if name not in rows:
            parser.error(f"there is no row '{name}'; choose from {', '.join(rows)}")

    status = 0
    for name in options.rows or [row.name for row in rows.values() if row.by_default]:
        row, start = rows[name], time.monotonic()
        source = f"`scripts/bench {name}`, on {machine()}."
        print(f"## {row.title}\n", flush=True)
        try:
            figures, remarks = measure(row)
        except Skipped as reason:
            print(f"Skipped: {reason}\n", flush=True)
            continue
        except subprocess.CalledProcessError as error:
            print(f"Failed: {error}\n{os.fsdecode(error.stderr or '')}\n", flush=True)
            status = 1
            continue
        text = f"{table(figures, row.peer)}\n\n" + "\n".join([*remarks, source])
        print(f"{text}\n", flush=True)
        print(f"({name} took {time.monotonic() - start:.0f} s)\n", file=sys.stderr)
        if options.write:
            replace_on_page(row, text)
    return status


if __name__ == "__main__":
    sys.exit(main())
