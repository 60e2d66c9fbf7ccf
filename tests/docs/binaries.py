"""Finds the built programs, and asks them what they accept."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

from pages import ROOT

BIN = Path(os.environ.get("PASSLENS", ROOT / "build/bin/passlens")).parent
PROGRAMS = ("passlens", "passlens-opt", "passlens-run")


@cache
def help_of(program: str, *command: str) -> str:
    return subprocess.check_output([BIN / program, *command, "--help"], text=True)


def commands() -> list[str]:
    return re.findall(r"^  (\w+) ", help_of("passlens").partition("\nCommands")[2], re.MULTILINE)


def flags_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![^\s,'])--?[a-zA-Z][\w-]*", text))
