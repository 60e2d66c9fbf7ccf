"""Each command at a usual size and at ten times that."""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import PASSLENS, Command, Figure, Row, call, time_within
from inputs import LOWERING, log_of_functions, networks, write_log

PATIENCE_SECONDS = 20
# Ten, with room for sorting and for data that outgrows the caches.
MAX_GROWTH = 15

Commands = dict[str, Command]


def inspections(source: str, step: str, symbol: str) -> Commands:
    at = [source, f"--step={step}"]
    return {
        "steps": ["steps", source],
        "steps --symbol": ["steps", source, f"--symbol={symbol}"],
        "show": ["show", *at],
        "diff": ["diff", *at],
        "blame": ["blame", *at, "--line=9"],
        "find": ["find", source, r"arith\.addf"],
        "compare": ["compare", source, source],
        "devices": ["devices", *at],
        "graph": ["graph", *at, f"--symbol={symbol}", "--kind=cfg", "--format=svg"],
        "export --format mlir": ["export", source, "--format=mlir", "-o", f"{source}.steps"],
        "export --format json": ["export", source, "--format=json", "-o", f"{source}.json"],
        "export --format html": ["export", *at, "--format=html", "-o", f"{source}.html"],
    }


def on_module(name: str, text: str) -> Commands:
    Path(f"{name}.mlir").write_text(text)
    trace = f"{name}.lens"
    return {
        "record": ["record", f"{name}.mlir", f"--pipeline={LOWERING}", "-o", trace],
        **inspections(trace, "convert-arith-to-llvm", "f0"),
        "rewrites": ["rewrites", trace, "--step=convert-elementwise-to-linalg"],
    }


def compiling(name: str, text: str) -> Commands:
    Path(f"{name}.mlir").write_text(text)
    return {"compile": ["compile", f"{name}.mlir", "-o", f"{name}.so"]}


def on_log(name: str, functions: int, rounds: int) -> Commands:
    parts = itertools.islice(log_of_functions(20, functions, passes=20), rounds * (functions + 1))
    log = write_log(Path(f"{name}.log"), parts, float("inf")).name
    return {"record": ["record", log, "-o", f"{name}.lens"], **inspections(log, "last", "kernel_0")}


SHAPES: dict[str, Callable[[int], Commands]] = {
    "20 → 200 functions": lambda n: on_module(f"many{n}", networks(20 * n, 3)),
    "A function of 60 → 600 layers": lambda n: on_module(f"long{n}", networks(1, 60 * n)),
    "3 → 30 functions": lambda n: compiling(f"few{n}", networks(3 * n, 3)),
    "A function of 10 → 100 layers": lambda n: compiling(f"short{n}", networks(1, 10 * n)),
    "A log of 200 → 2,000 functions": lambda n: on_log(f"wide{n}", 200 * n, 2),
    "A log of 100 → 1,000 steps": lambda n: on_log(f"deep{n}", 50, 5 * n),
}


def measure_growth(folder: Path) -> Iterator[Figure | str]:
    call(PASSLENS, "--version")  # Brings the program into the page cache.
    for shape, prepare in SHAPES.items():
        usual, large = prepare(1), prepare(10)
        for name in usual:
            before, after = (
                time_within(PATIENCE_SECONDS, [PASSLENS, *size[name]]) for size in (usual, large)
            )
            case = f"{shape}: `{name}`"
            if after < PATIENCE_SECONDS:
                yield Figure(case, after, before, max_ratio=MAX_GROWTH)
            else:
                yield Figure(f"{case}, stopped unfinished", after, at_most=PATIENCE_SECONDS)


ROWS = [Row("growth", "Ten times the size", measure_growth, "At the usual size")]
