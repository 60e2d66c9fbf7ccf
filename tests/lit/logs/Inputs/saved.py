"""Saves a log in the ways that people do, and checks that each gives the trace of the clean one.

Usage: saved.py LOG
"""

import bz2
import gzip
import html
import json
import lzma
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any


def each_line(change: Callable[[int, str], str]) -> Callable[[str], bytes]:
    return lambda log: "".join(
        change(number, line) + "\n" for number, line in enumerate(log.splitlines())
    ).encode()


def before_headers(noise: str) -> Callable[[str], bytes]:
    return each_line(lambda _, line: noise + line if "IR Dump" in line else line)


def stamped(number: int, line: str) -> str:
    return f"2026-03-01T10:{number // 60 % 60:02}:{number % 60:02}.{number * 7919:07}Z {line}"


def powershell(log: str) -> bytes:
    header, _, rest = log.partition("\n")
    record = (
        "At line:1 char:1\n+ opt in.mlir 2> log\n+ ~~~~~~~~~~~~~~~~~~\n    + CategoryInfo : x\n \n"
    )
    return f"opt.exe : {header}\n{record}{rest}".replace("\n", "\r\n").encode("utf-16")


def zstd(log: str) -> bytes:
    return subprocess.run(["zstd"], input=log.encode(), capture_output=True, check=True).stdout


WAYS: dict[str, Callable[[str], bytes]] = {
    "crlf": lambda log: log.replace("\n", "\r\n").encode(),
    "cr": lambda log: log.replace("\n", "\r").encode(),
    "byte-order mark": lambda log: log.encode("utf-8-sig"),
    "utf-16": lambda log: log.encode("utf-16"),
    "big-endian utf-16": lambda log: ("\ufeff" + log).encode("utf-16-be"),
    "powershell": powershell,
    "gzip": lambda log: gzip.compress(log.encode()),
    "gzip in two parts": lambda log: b"".join(
        gzip.compress(part.encode()) for part in (log[:999], log[999:])
    ),
    "xz of utf-16": lambda log: lzma.compress(log.encode("utf-16")),
    "bzip2": lambda log: bz2.compress(log.encode()),
    "zstd": zstd,
    "no final newline": lambda log: log.rstrip().encode(),
    "no blank lines": lambda log: re.sub(r"\n+(?=// ---)", "\n", log).encode(),
    "every line coloured": each_line(lambda _, line: f"\x1b[31m{line}\x1b[0m"),
    "words coloured": lambda log: log.replace("arith", "\x1b[1;32marith\x1b[m\x1b[K").encode(),
    "github": lambda log: b"\xef\xbb\xbf" + each_line(stamped)(log),
    "github, trimmed": each_line(lambda number, line: stamped(number, line).rstrip()),
    "docker": each_line(lambda number, line: f"#12 {number * 0.37:.3f} {line}"),
    "padded seconds": each_line(lambda number, line: f"[{number * 0.9:7.2f}] {line}"),
    "copied from a terminal": each_line(lambda _, line: f"{line} ".ljust(80)),
    "text after each header": each_line(lambda _, line: line + " <- here" * ("IR Dump" in line)),
    "ctest": each_line(lambda _, line: f"7: {line}"),
    "quoted in markdown": each_line(lambda _, line: f"> {line}"),
    "fenced in markdown": lambda log: f"It fails:\n```mlir\n{log}```\nWhy?\n".encode(),
    "fenced without line ends": lambda log: f"```{log.rstrip()}```\n".encode(),
    "indented with no-break spaces": lambda log: log.replace("  ", "\xa0 ").encode(),
    "only no-break spaces": lambda log: log.replace(" ", "\xa0").encode(),
    "indented with tabs": lambda log: log.replace("  ", "\t").encode(),
    "indented twice as deep": lambda log: log.replace("  ", "    ").encode(),
    "not indented": each_line(lambda _, line: line.lstrip()),
    "headers joined to their dumps": lambda log: log.replace("- //\n", "- // ").encode(),
    "headers as plain comments": lambda log: re.sub("-----// | //----- //", "", log).encode(),
    "headers between dashes": lambda log: re.sub("// -----//|//----- //", "---", log).encode(),
    "first slashes lost": lambda log: log[3:].encode(),
    "escaped for html": lambda log: f"<pre>{html.escape(log)}</pre>".encode(),
    "escaped but for quotes": lambda log: html.escape(log, quote=False).encode(),
    "double-spaced": lambda log: log.replace("\n", "\n\n").encode(),
    "double-spaced with crlf": lambda log: log.replace("\n", "\r\n\r\n").encode(),
    "indented noise after each dump": lambda log: re.sub(
        r"(?m)^(}.*\n)\n", r"\1    Compiling kernels\n\n", log
    ).encode(),
    "build noise": before_headers("[3/9] Building a.o\n\x1b[33mmake[1]: Entering 'x'\x1b[0m\n"),
    "headers in mid-line": before_headers("Compiling..."),
    "a line of noise in each dump": each_line(
        lambda _, line: f"{line}\n[4/9] Linking b" if line.strip().startswith("return") else line
    ),
}


def trace(*source: str, data: bytes | None = None) -> list[Any]:
    command = ["passlens", "export", *source, "--format", "json", "-o", "-"]
    report = json.loads(
        subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    )
    keys = ("pass", "argument", "status", "changed", "ir")
    return [report["dumps"], *([step[key] for key in keys] for step in report["steps"])]


def main() -> int:
    log, clean = Path(sys.argv[1]).read_text(), trace(sys.argv[1])
    wrong = [] if trace("-", data=gzip.compress(log.encode())) == clean else ["gzip in a pipe"]
    with tempfile.NamedTemporaryFile() as file:
        for name, save in WAYS.items():
            Path(file.name).write_bytes(save(log))
            if trace(file.name) != clean:
                wrong.append(name)
    print(f"{len(clean) - 1} steps; read wrongly: {wrong}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
