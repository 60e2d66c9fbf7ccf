"""Opening and searching large logs, beside grep."""

import itertools
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import PASSLENS, ROOT, Command, Figure, Row, installed, race
from inputs import iree_log, log_of_constants, log_of_functions, write_log
from window import first_frame_with

sys.path.append(str(ROOT / "tests/window"))
from driver import Window, x_server

GIGABYTE = 1e9


def peak_heap(command: Command) -> float:
    """The most anonymous memory seen. The resident size would count the mapped log too."""
    heap = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            heap = max(heap, int(status.partition("RssAnon:")[2].partition("kB")[0] or 0))
            time.sleep(0.002)
    return heap * 1024


def first_steps(log: Path) -> float:
    """From starting the window to a frame that lists a step."""
    with x_server(log.parent, "1280x720x24") as display:
        window = Window([str(log)], log.parent, display, {})
        try:
            return float(
                first_frame_with(window, "input", "timeline")["shownAt"] - window.started_at
            )
        finally:
            window.kill()


def time_opening(name: str, log: Path) -> Iterator[Figure]:
    steps: Command = [PASSLENS, "steps", log]
    ours, peer = race(steps, ["grep", "-c", "IR Dump", log], runs=3)
    yield Figure(name, ours.seconds, peer.seconds, memory=ours.memory, max_ratio=4)
    yield Figure(
        "– heap, of the log's size",
        100 * peak_heap(steps) / log.stat().st_size,
        unit="%",
        at_most=5,
    )
    if installed("Xvfb", "xdotool"):
        yield Figure(
            "– first steps on screen", min(first_steps(log) for _ in range(2)), at_most=0.3
        )


def open_logs(folder: Path) -> Iterator[Figure | str]:
    logs = {
        "5,000 functions of 2 kB": log_of_functions(40),
        "5,000 functions of 0.4 kB": log_of_functions(4),
        "A constant of 100 MB in each dump": log_of_constants(),
    }
    if installed("iree-compile"):
        logs["IREE compiling an MLP, repeated"] = itertools.repeat(iree_log("MLP"))
        logs["IREE compiling one fused op, repeated"] = itertools.repeat(
            iree_log("elementwise chain")
        )
    for name, parts in logs.items():
        yield from time_opening(name, write_log(folder / "log", parts, GIGABYTE))


def open_huge_log(folder: Path) -> Iterator[Figure | str]:
    log = write_log(folder / "log", log_of_functions(40), 10 * GIGABYTE)
    yield from time_opening("5,000 functions of 2 kB", log)


def time_searches(
    name: str, log: Path, patterns: dict[str, str], goal: float | None
) -> Iterator[Figure]:
    # Showing the empty step 0 takes as long as opening does.
    opening: Command = [PASSLENS, "show", log, "--step=0"]
    for kind, pattern in patterns.items():
        find: Command = [PASSLENS, "find", log, pattern]
        opened, ours, peer = race(
            opening, find, ["grep", "-E", pattern, log], runs=3, statuses=(0, 1)
        )
        once_open = ours.seconds - opened.seconds
        yield Figure(f"{name}: {kind}, once it is open", once_open, peer.seconds, max_ratio=goal)
        yield Figure("– the whole command", ours.seconds, peer.seconds, memory=ours.memory)


def search_logs(folder: Path) -> Iterator[Figure | str]:
    if installed("iree-compile"):
        patterns = {
            "one op": r"linalg\.fill",
            "either of two": r"vector\.(fma|contract)",
            "a shape": r"tensor<[0-9]+x10xf32>",
            "no fixed word": r"[0-9]{3}x[0-9]{3}x",
        }
        log = write_log(folder / "log", itertools.repeat(iree_log("MLP")), GIGABYTE)
        yield from time_searches("IREE", log, patterns, goal=0.5)
    log = write_log(folder / "log", log_of_functions(40), GIGABYTE)
    yield from time_searches("5,000 functions", log, {"a value": "version = 17[}]"}, goal=None)


ROWS = [
    Row(
        "steps",
        "`steps` on a log of 1 GB",
        open_logs,
        "`grep -c`",
        ["iree-compile", "Xvfb", "xdotool"],
    ),
    Row("steps-10gb", "`steps` on a log of 10 GB", open_huge_log, "`grep -c`", ["Xvfb", "xdotool"]),
    Row("find", "`find` across a log of 1 GB", search_logs, "`grep -E`", ["iree-compile"]),
]
