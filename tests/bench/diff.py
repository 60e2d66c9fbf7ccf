"""Times `passlens diff` beside `git diff --no-index` on large pairs of modules.

Usage: diff.py [--runs N] [--only TEXT] [--keep FOLDER]
With a display, it also times the window from a key press to the frame that shows the diff.
"""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

BUFFER = "memref<?x64xf32>"
HUGE = 20_000  # Iterations, for 100,000 lines.


def unrolled_loop(name: str, iterations: int) -> str:
    """Five ops an iteration. Lowering the signature adds values, so that all names shift."""
    lines = [
        f"func.func @{name}(%a: {BUFFER}, %b: {BUFFER}, %n: index, %x: f32) -> f32 {{",
        "%one = arith.constant 1 : index",
        "%i0 = arith.constant 0 : index",
        "%s0 = call @start(%x) : (f32) -> f32",
    ]
    for i in range(iterations):
        lines += [
            f"%l{i} = memref.load %a[%n, %i{i}] : {BUFFER}",
            f"%m{i} = arith.mulf %l{i}, %x : f32",
            f"%s{i + 1} = arith.addf %s{i}, %m{i} : f32",
            f"memref.store %s{i + 1}, %b[%n, %i{i}] : {BUFFER}",
            f"%i{i + 1} = arith.addi %i{i}, %one : index",
        ]
    return "\n".join([*lines, f"return %s{iterations} : f32", "}", ""])


def module(functions: int, iterations: int) -> str:
    bodies = "".join(unrolled_loop(f"f{index}", iterations) for index in range(functions))
    return f"func.func private @start(f32) -> f32\n{bodies}"


def optimize(programs: Path, text: str, *passes: str) -> str:
    command = [str(programs / "passlens-opt"), *(f"--{name}" for name in passes)]
    return subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def swap_some_operands(text: str) -> str:
    """Swaps the operands of one product in a hundred. No name shifts: a line diff's best case."""
    lines = text.splitlines(keepends=True)
    products = [index for index, line in enumerate(lines) if "arith.mulf" in line]
    for index in products[::100]:
        head, _, rest = lines[index].partition("arith.mulf ")
        left, right = rest.partition(" :")[0].split(", ")
        lines[index] = f"{head}arith.mulf {right}, {left} : f32\n"
    return "".join(lines)


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_once(command: list[str], status: int) -> tuple[float, float]:
    """Wall and CPU time in milliseconds."""
    with tempfile.TemporaryFile() as output:
        cpu, start = child_seconds(), time.perf_counter()
        found = subprocess.run(command, stdout=output, check=False).returncode
        times = (time.perf_counter() - start) * 1e3, (child_seconds() - cpu) * 1e3
    if found != status:
        raise SystemExit(f"{command} exited with status {found}")
    return times


def compare(programs: Path, files: list[str], runs: int) -> str:
    ours, peer = [], []
    # In turns, so that a busy moment slows both. git's status is 1 if the files differ.
    for _ in range(runs):
        ours.append(time_once([str(programs / "passlens"), "diff", *files], 0))
        peer.append(time_once(["git", "diff", "--no-index", "--no-ext-diff", *files], 1))
    wall, cpu = map(statistics.median, zip(*ours, strict=True))
    peer_wall, peer_cpu = map(statistics.median, zip(*peer, strict=True))
    return f"{wall:.1f} | {peer_wall:.1f} | {wall / peer_wall:.2f} | {cpu:.1f} | {peer_cpu:.1f}"


def time_key_presses(programs: Path, trace: Path) -> list[float]:
    """Milliseconds for each of the two steps, with the start of xdotool."""
    report = trace.with_name("frame.json")
    report.write_text("")
    folders = {"XDG_CONFIG_HOME": str(trace.parent), "XDG_STATE_HOME": str(trace.parent)}
    environment = os.environ | folders | {"PASSLENS_FRAME_REPORT": str(report)}

    def wait_for(*texts: str) -> None:
        deadline = time.monotonic() + 10
        while not all(text in report.read_text() for text in texts):
            if time.monotonic() > deadline:
                raise SystemExit(f"the window never showed {texts}")
            time.sleep(0.002)

    times = []
    with subprocess.Popen([programs / "passlens", trace], env=environment) as window:
        try:
            wait_for("arith.mulf", '"settled":true')
            subprocess.run(["xdotool", "mousemove", "700", "4"], check=True)
            for summary in ("1 func.call", f"{HUGE} arith.addf"):
                time.sleep(1)  # A reader's pause.
                start = time.perf_counter()
                subprocess.run(["xdotool", "key", "--delay", "0", "Right"], check=True)
                wait_for(summary)
                times.append((time.perf_counter() - start) * 1e3)
        finally:
            window.terminate()
    return times


def time_window(programs: Path, folder: Path, runs: int) -> None:
    source, trace = folder / "huge.mlir", folder / "huge.lens"
    source.write_text(module(1, HUGE))
    trace.unlink(missing_ok=True)
    pipeline = "--pipeline=builtin.module(convert-func-to-llvm,convert-arith-to-llvm)"
    record = [str(programs / "passlens"), "record", str(source), pipeline, "-o", str(trace)]
    subprocess.run(record, check=True, capture_output=True)
    presses = [time_key_presses(programs, trace) for _ in range(runs)]
    first, second = map(statistics.median, zip(*presses, strict=True))
    print(f"Key press to diff: {first:.0f} ms from the input, {second:.0f} ms from the last diff")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--only", default="", help="run the pairs whose name holds this")
    parser.add_argument("--keep", type=Path, help="leave the pairs in this folder, for a profiler")
    parser.add_argument("--programs", type=Path, default=Path(__file__).parents[2] / "build/bin")
    options = parser.parse_args()

    def lower(dialect: str) -> Callable[[str], str]:
        return lambda text: optimize(options.programs, text, f"convert-{dialect}-to-llvm")

    pairs = {
        "Small function, `convert-func-to-llvm`": (1, 20, lower("func")),
        "Huge function, `convert-func-to-llvm`": (1, HUGE, lower("func")),
        "Huge function, `convert-arith-to-llvm`": (1, HUGE, lower("arith")),
        "4,000 functions, `convert-arith-to-llvm`": (4000, 4, lower("arith")),
        "Unrolled loop, 1 op in 500 edited": (1, HUGE, swap_some_operands),
        "The same, ten times as long": (1, 10 * HUGE, swap_some_operands),
    }
    print("| Pair | Lines | passlens, ms | git, ms | Ratio | passlens, CPU ms | git, CPU ms |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number, (name, (functions, iterations, change)) in enumerate(pairs.items()):
            if options.only not in name:
                continue
            before = optimize(options.programs, module(functions, iterations))
            files = [str(folder / f"{number}-{side}.mlir") for side in ("before", "after")]
            for file, text in zip(files, (before, change(before)), strict=True):
                Path(file).write_text(text)
            times = compare(options.programs, files, options.runs)
            print(f"| {name} | {len(before.splitlines()):,} | {times} |", flush=True)
        if "DISPLAY" in os.environ and options.only in "window":
            time_window(options.programs, folder, options.runs)


if __name__ == "__main__":
    main()
