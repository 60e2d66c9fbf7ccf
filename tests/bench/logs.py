"""Times `passlens steps` beside `grep -c` on large logs, and measures its heap.

Usage: logs.py [--gigabytes N] [--repeat LOG]...
With a display, it also times the window's first steps.
"""

import argparse
import functools
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

FUNCTIONS = 5000


def header(name: str) -> str:
    return f"// -----// IR Dump After {name.title()}Pass ({name}) //----- //\n"


def function(index: int, version: int, ops: int, indent: str = "") -> str:
    kind = "tensor<16x128xf32>"
    lines = [f"func.func @kernel_{index}(%0: {kind}, %1: {kind}) -> {kind} {{"]
    lines += [f"  %{op + 2} = arith.addf %{op}, %{op + 1} : {kind}" for op in range(ops)]
    lines += [f"  return {{version = {version}}} %{ops + 1} : {kind}", "}"]
    return "".join(f"{indent}{line}\n" for line in lines)


def many_functions(ops: int, passes: int) -> Iterator[str]:
    """Nested pipelines with a module pass between them. Three dumps in five repeat the last."""
    chance = random.Random(1)
    texts = [function(index, -1, ops).split("-1") for index in range(FUNCTIONS)]
    inside = [function(index, -1, ops, "  ").split("-1") for index in range(FUNCTIONS)]
    headers = [header(f"nested-{number % 40}") for number in range(passes)]
    versions = [0] * FUNCTIONS
    while True:
        body = "".join(str(v).join(text) for v, text in zip(versions, inside, strict=True))
        yield f"{header('symbol-dce')}module {{\n{body}}}\n\n\n"
        for index, text in enumerate(texts):
            dumps = []
            for line in headers:
                versions[index] += chance.random() < 0.4
                dumps.append(f"{line}{str(versions[index]).join(text)}\n")
            yield "".join(dumps)


def big_constants() -> Iterator[str]:
    weights = random.Random(1).randbytes(50_000_000).hex().upper()
    for version in range(1 << 30):
        constant = f'  memref.global @w : memref<12500000xf32> = dense<"0x{weights}">\n'
        yield f"{header('cse')}module {{\n{constant}{function(0, version, 20, '  ')}}}\n\n\n"


def repeated(log: Path) -> Iterator[str]:
    text = log.read_text()
    while True:
        yield text


def measure(*command: str | Path) -> tuple[float, float]:
    """The best time of three runs, and the most anonymous memory seen, in megabytes."""
    best, heap = float("inf"), 0
    for _ in range(3):
        # With /dev/null as its output, grep would stop at the first match.
        with tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=output)
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                heap = max(heap, int(status.partition("RssAnon:")[2].partition("kB")[0] or 0))
                time.sleep(0.005)
            best = min(best, time.perf_counter() - start)
        if process.returncode:
            raise SystemExit(f"{command} exited with status {process.returncode}")
    return best, heap / 1000


def first_steps(passlens: Path, log: Path) -> str:
    if "DISPLAY" not in os.environ:
        return "no display"
    report = log.with_name("frame.json")
    report.unlink(missing_ok=True)
    folders = {"XDG_CONFIG_HOME": str(log.parent), "XDG_STATE_HOME": str(log.parent)}
    environment = os.environ | folders | {"PASSLENS_FRAME_REPORT": str(report)}
    start = time.perf_counter()
    with subprocess.Popen([passlens, log], env=environment) as window:
        while window.poll() is None and not (report.exists() and "timeline" in report.read_text()):
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        window.terminate()
    return f"{seconds:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=1)
    parser.add_argument("--repeat", type=Path, action="append", default=[], metavar="LOG")
    parser.add_argument("--only", default="", help="run the logs whose name holds this")
    parser.add_argument("--passlens", type=Path, default=Path("build/bin/passlens"))
    options = parser.parse_args()
    logs: dict[str, Callable[[], Iterator[str]]] = {
        "5,000 functions of 2 kB": lambda: many_functions(40, 50),
        "5,000 functions of 0.4 kB": lambda: many_functions(4, 50),
        "100 MB constant": big_constants,
    }
    logs |= {log.name: functools.partial(repeated, log) for log in options.repeat}

    print("| Log | `grep -c` | `steps` | Ratio | Heap | First steps |\n|---|---|---|---|---|---|")
    for name, parts in logs.items():
        if options.only not in name:
            continue
        with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
            log = Path(folder, "log")
            with log.open("w") as file:
                for part in parts():
                    file.write(part)
                    if file.tell() >= options.gigabytes * 1e9:
                        break
                os.fsync(file.fileno())
            peer, _ = measure("grep", "-c", "IR Dump", log)
            ours, heap = measure(options.passlens, "steps", log)
            print(
                f"| {name}, {log.stat().st_size / 1e9:.1f} GB | {peer:.2f} s | {ours:.2f} s "
                f"| {ours / peer:.1f} | {heap:.0f} MB | {first_steps(options.passlens, log)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
