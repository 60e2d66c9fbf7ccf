"""The real window under Xvfb: its start, its frames, the time from a key to a diff, and idling."""

import re
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import ROOT, Figure, Row, Skipped, installed

sys.path.append(str(ROOT / "tests/window"))
from driver import PATIENCE_SECONDS, Window, x_server

PIPELINE = "--pipeline=builtin.module(cse,arith-expand,convert-math-to-llvm)"
# For each step: an op that it changes, and what its diff's summary names but not the last one's.
CHANGES = [
    ("arith.ori %a, %a : i32", "arith.ori"),
    ("arith.maxsi %v, %a : i32", "arith.cmpi"),
    ("math.ctpop %v : i32", "llvm"),
]


def write_module(path: Path, functions: int, ops: int) -> None:
    """Each pass changes three places, far apart. The last also folds an op in each function."""
    spacing = functions * ops // 3
    changes = {
        start + 50 + spacing // 3 * index: op
        for start in range(0, 3 * spacing, spacing)
        for index, (op, _) in enumerate(CHANGES)
    }
    with path.open("w") as out:
        for function in range(functions):
            out.write(f"func.func @f{function}(%a: i32) -> i32 {{\n")
            out.write(f"  %v0 = arith.constant {function} : i32\n")
            for n in range(1, ops):
                other = "%a"
                if change := changes.get(function * ops + n):
                    other = f"%c{n}"
                    op = change.replace("%v", f"%v{n - 1}")
                    out.write(f"  %d{n} = {op}\n  %e{n} = {op}\n")
                    out.write(f"  {other} = arith.subi %d{n}, %e{n} : i32\n")
                name = ("addi", "muli", "xori")[n % 3]
                out.write(f"  %v{n} = arith.{name} %v{n - 1}, {other} : i32\n")
            out.write(f"  return %v{ops - 1} : i32\n}}\n")


def first_frame_with(window: Window, pattern: str, panel: str) -> dict[str, Any]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    seen = None
    while time.monotonic() < deadline and window.process.poll() is None:
        # Each frame is a new file.
        stamp = window.report_path.exists() and window.report_path.stat().st_mtime_ns
        if stamp != seen:
            seen, report = stamp, window.report()
            if any(t["panel"] == panel and re.search(pattern, t["text"]) for t in report["texts"]):
                return report
        time.sleep(0.002)
    raise RuntimeError(f"the window never showed '{pattern}' in {panel}")


def key_to_diff(window: Window, key: str, summary: str) -> float:
    if window.find(summary, "diff"):
        raise RuntimeError(f"'{summary}' does not tell the next diff from this one")
    window.xdotool("key", key)
    report = first_frame_with(window, summary, "diff")
    return float(report["shownAt"] - report["pressedAt"])


def rest(window: Window) -> None:
    """Waits until the window has also finished what it works on ahead of need."""
    window.settle()
    while cpu_share(window, 0.2) > 0.02:
        pass


def cpu_share(window: Window, seconds: float) -> float:
    def run_time() -> int:
        fields = Path(f"/proc/{window.process.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])

    before = run_time()
    time.sleep(seconds)
    return (run_time() - before) / 100 / seconds


def frame_seconds(window: Window) -> float:
    frames = []
    for _ in range(25):
        window.key("Next")
        frames.append(window.report()["buildSeconds"])
    return float(statistics.median(frames))


def peak_memory(window: Window) -> float:
    status = Path(f"/proc/{window.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024


def measure(window: Window, name: str, is_large: bool) -> Iterator[Figure]:
    if is_large:
        text = first_frame_with(window, "func.func @f0", "file")["shownAt"] - window.started_at
        yield Figure(f"{name}: start to its text", text, at_most=0.3)
    parsed = first_frame_with(window, "func.func @f0", "ir")["shownAt"] - window.started_at
    yield Figure(f"{name}: start to step 0, parsed and verified", parsed)
    rest(window)
    yield Figure(f"{name}: build a frame of IR", frame_seconds(window), at_most=0.004)

    # No diff is made while the Run panel is in front.
    window.key("5", "e")
    window.expect("^Finished", "status")
    rest(window)
    window.key("i", "2")
    rest(window)
    stepping = []
    for _, summary in CHANGES:
        stepping.append(key_to_diff(window, "Right", summary))
        rest(window)
    yield Figure(f"{name}: key to the next diff, worst of 3", max(stepping), at_most=0.05)
    window.key("a")
    yield Figure(f"{name}: build a frame of a diff", frame_seconds(window), at_most=0.004)

    # No diff against a pinned step is made ahead.
    window.key("i", "m")
    rest(window)
    cold = key_to_diff(window, "e", "arith.maxsi")
    yield Figure(f"{name}: key to an unforeseen diff", cold, at_most=0.05)
    rest(window)
    idle = 100 * cpu_share(window, 3)
    yield Figure(f"{name}: idle CPU", idle, unit="%", memory=peak_memory(window), at_most=0)


def run(folder: Path) -> Iterator[Figure | str]:
    if not installed("Xvfb", "xdotool"):
        raise Skipped("Xvfb and xdotool are needed")
    cases = [
        ("One function of 100,000 lines", 1, 100_000),
        ("1,000,000 lines in 10,000 functions", 10_000, 98),
    ]
    with x_server(folder, "1280x720x24") as display:
        for name, functions, ops in cases:
            write_module(folder / "in.mlir", functions, ops)
            window = Window(["in.mlir", PIPELINE], folder, display, {})
            try:
                yield from measure(window, name, is_large=functions > 1)
            finally:
                window.kill()
    yield (
        "At 1280×720 under Xvfb. Times from a start or a key include Mesa's software renderer; "
        "the time to build a frame does not."
    )


ROWS = [Row("window", "The window", run)]
