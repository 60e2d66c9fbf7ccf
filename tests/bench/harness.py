"""What a row of the benchmark is, and how it times commands."""

import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAMS = ROOT / "build/bin"
PASSLENS = PROGRAMS / "passlens"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Figure:
    """One line of a row's table. It has at most one goal."""

    case: str
    ours: float
    peer: float | None = None  # None if there is no peer, or it is not installed.
    unit: str = "s"  # "s" and "B" are scaled for reading; any other is printed as it is.
    memory: float | None = None  # Our peak, in bytes.
    max_ratio: float | None = None  # The goal for ours / peer.
    at_most: float | None = None
    at_least: float | None = None

    def ratio(self) -> float | None:
        return self.ours / self.peer if self.peer else None

    def met(self) -> bool | None:
        """None if there is no goal, or no peer to judge it by."""
        ratio = self.ratio()
        if self.max_ratio is not None and ratio is not None:
            return ratio <= self.max_ratio
        if self.at_most is not None:
            return self.ours <= self.at_most
        if self.at_least is not None:
            return self.ours >= self.at_least
        return None


@dataclass(frozen=True)
class Row:
    """A module of this folder lists its rows in `ROWS`."""

    name: str  # For the command line.
    title: str
    # Gets an empty folder, which is also the current one. A string is a remark under the table.
    run: Callable[[Path], Iterator[Figure | str]]
    peer: str = "Peer"  # The heading of the peer's column.
    peer_programs: Sequence[str] = ()  # The report names those that are not installed.
    by_default: bool = True


class Skipped(Exception):
    """A row raises this, with the reason, if it cannot run here."""


@dataclass(frozen=True)
class Cost:
    seconds: float  # The median wall time.
    memory: float  # The peak resident size of the largest process, in bytes.


def installed(*programs: str) -> bool:
    return all(shutil.which(program) for program in programs)


def call(*command: str | Path) -> str:
    """Runs a command that must succeed, and gives its output."""
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def wall_time(command: Command, statuses: Sequence[int] = (0,)) -> float:
    # With /dev/null as its output, grep would stop at the first match.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        status = subprocess.run(command, stdout=output, stderr=errors, check=False).returncode
        seconds = time.perf_counter() - start
        if status not in statuses:
            errors.seek(0)
            raise subprocess.CalledProcessError(status, command, stderr=errors.read(2000))
    return seconds


def time_within(seconds: float, command: Command) -> float:
    """Gives `seconds` or more if the command had to be stopped."""
    return wall_time(["timeout", str(seconds), *command], statuses=(0, 124))


def peak_memory(command: Command, statuses: Sequence[int] = (0,)) -> float:
    # A child of Python would inherit Python's own peak, so GNU time stands in between.
    with tempfile.NamedTemporaryFile("r") as report:
        wall_time(["/usr/bin/time", "-q", "-f", "%M", "-o", report.name, *command], statuses)
        return int(report.read()) * 1024


def race(*commands: Command, runs: int = 5, statuses: Sequence[int] = (0,)) -> list[Cost]:
    """Runs each command once for its memory, and then in turns, so that a busy moment slows all."""
    memory = [peak_memory(command, statuses) for command in commands]
    rounds = [[wall_time(command, statuses) for command in commands] for _ in range(runs)]
    seconds = map(statistics.median, zip(*rounds, strict=True))
    return [Cost(*cost) for cost in zip(seconds, memory, strict=True)]
