"""`diff` beside `git diff --no-index` on large pairs of modules, and `blame` through many steps."""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import PASSLENS, PROGRAMS, Figure, Row, call, installed, race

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


def optimize(text: str, *passes: str) -> str:
    command = [str(PROGRAMS / "passlens-opt"), *(f"--{name}" for name in passes)]
    return subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def lower(dialect: str) -> Callable[[str], str]:
    return lambda text: optimize(text, f"convert-{dialect}-to-llvm")


def swap_some_operands(text: str) -> str:
    """Swaps the operands of one product in a hundred. No name shifts: a line diff's best case."""
    lines = text.splitlines(keepends=True)
    products = [index for index, line in enumerate(lines) if "arith.mulf" in line]
    for index in products[::100]:
        head, _, rest = lines[index].partition("arith.mulf ")
        left, right = rest.partition(" :")[0].split(", ")
        lines[index] = f"{head}arith.mulf {right}, {left} : f32\n"
    return "".join(lines)


# Functions, iterations in each, and the change.
PAIRS: dict[str, tuple[int, int, Callable[[str], str]]] = {
    "110 lines, `convert-func-to-llvm`": (1, 20, lower("func")),
    "100,000-line function, `convert-func-to-llvm`": (1, HUGE, lower("func")),
    "The same, `convert-arith-to-llvm`: most ops change": (1, HUGE, lower("arith")),
    "4,000 functions of 26 lines, `convert-arith-to-llvm`": (4000, 4, lower("arith")),
    "100,000-line unrolled loop, 1 op in 500 edited": (1, HUGE, swap_some_operands),
    "The same, ten times as long": (1, 10 * HUGE, swap_some_operands),
}


def time_diffs(folder: Path) -> Iterator[Figure | str]:
    files = [folder / "before.mlir", folder / "after.mlir"]
    seconds = []
    for name, (functions, iterations, change) in PAIRS.items():
        before = optimize(module(functions, iterations))
        for file, text in zip(files, (before, change(before)), strict=True):
            file.write_text(text)
        commands: list[list[str | Path]] = [[PASSLENS, "diff", *files]]
        if installed("git"):
            commands.append(["git", "diff", "--no-index", "--no-ext-diff", *files])
        # git's status is 1 if the files differ.
        ours, *peer = race(*commands, runs=11, statuses=(0, 1))
        seconds.append(ours.seconds)
        yield Figure(
            name,
            ours.seconds,
            peer[0].seconds if peer else None,
            memory=ours.memory,
            max_ratio=0.5 if functions * iterations > 1000 else None,
        )
    yield f"Ten times the loop takes {seconds[-1] / seconds[-2]:.1f} times as long."


def time_blame(folder: Path) -> Iterator[Figure | str]:
    """Each step rewrites one op of the function, between `linalg.matmul` and `linalg.generic`."""
    square = "memref<8x8xf32>"
    matmul = f"""%q = memref.alloca() : {square}
        linalg.matmul ins(%q, %q : {square}, {square}) outs(%q : {square})
        return"""
    source, trace, log = folder / "in.mlir", folder / "run.lens", folder / "run.log"
    source.write_text(module(1, 200).replace("return", matmul))
    passes = ",".join(["linalg-generalize-named-ops,linalg-specialize-generic-ops"] * 250)
    pipeline = f"builtin.module(cse,{passes})"
    call(PASSLENS, "record", source, "--pipeline", pipeline, "-o", trace)
    with log.open("w") as errors:
        dumping = [f"--pass-pipeline={pipeline}", "--mlir-print-ir-after-all", "-o", "/dev/null"]
        subprocess.run([PROGRAMS / "passlens-opt", source, *dumping], stderr=errors, check=True)
    for name, path in (("trace", trace), ("log", log)):
        (cost,) = race([PASSLENS, "blame", path, "--step", "last", "--line", "500"], runs=7)
        case = f"500 steps that each change the op's 1,000-line function, from a {name}"
        yield Figure(case, cost.seconds, memory=cost.memory, at_most=0.1)


ROWS = [
    Row("diff", "`diff` of two files", time_diffs, peer="`git diff`", peer_programs=["git"]),
    Row("blame", "`blame`", time_blame),
]
