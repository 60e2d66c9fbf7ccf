"""`passlens reduce` beside `mlir-reduce`, on generated modules that each hide one fault."""

import random
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import PASSLENS, ROOT, Command, Figure, Row, call, installed, race

LLVM = Path("/usr/lib/llvm-22/bin")
PEER = str(LLVM / "mlir-reduce")
PLUGIN = ROOT / "build/tests/bin/test-plugin.so"
PLAIN_OPS = ["arith.addf", "arith.subf", "arith.mulf", "math.powf"]


def body(rng: random.Random, ops: int, culprit: str, loops: int, tag: str = "v") -> list[str]:
    """Ops on %a and %b that end in %{tag}end. `culprit`, if any, is among them."""
    values, lines = ["%a", "%b"], []
    place = rng.randrange(ops // 4, ops * 3 // 4)
    for index in range(ops):
        name = f"%{tag}end" if index == ops - 1 else f"%{tag}{index}"
        if index == place and loops:
            inner = f"{tag}l"
            lines += [
                f"{name} = scf.for %{inner}i = %m to %n step %n "
                f"iter_args(%{inner}x = {values[-1]}) -> f32 {{",
                *body(rng, ops, culprit, loops - 1, inner),
                f"scf.yield %{inner}end : f32",
                "}",
            ]
        elif index == place and culprit:
            lines += [culprit.format(result=name, operand=values[-1])]
        else:
            lines += [f"{name} = {rng.choice(PLAIN_OPS)} {values[-1]}, {rng.choice(values)} : f32"]
        values.append(name)
    return lines


def module(functions: int, ops: int, culprit: str, loops: int = 0) -> str:
    rng = random.Random(functions)
    lines = []
    for index in range(functions):
        lines += [
            f"func.func @f{index}(%a: f32, %b: f32, %m: index, %n: index) -> f32 {{",
            *body(rng, ops, culprit if index == functions * 2 // 5 else "", loops),
            "return %vend : f32",
            "}",
        ]
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Case:
    title: str
    text: str
    pipeline: str
    sign: str  # What `mlir-opt` prints when it fails in this way.


def cases() -> list[Case]:
    root = "{result} = math.sqrt {operand} : f32"
    refusal = "func.func(test-trip{op=math.sqrt how=fail})"
    return [
        Case("An error, 200 functions", module(200, 25, root), refusal, "is refused"),
        Case("An error, one function", module(1, 5000, root), refusal, "is refused"),
        Case(
            "A crash, in nested loops",
            module(20, 60, root, loops=3),
            "canonicalize,cse,test-trip{op=math.sqrt how=crash}",
            "Stack dump",
        ),
    ]


def count_ops(path: Path) -> str:
    try:
        printed = call(LLVM / "mlir-opt", path, "--mlir-print-op-generic")
    except subprocess.CalledProcessError:
        return "IR that is not valid"
    count = len(re.findall(r'"\w+\.[\w.]+"\(', printed)) - 1
    return f"{count:,} ops"


def run(folder: Path) -> Iterator[Figure | str]:
    for case in cases():
        (folder / "in.mlir").write_text(case.text)
        plugin = f"--load-pass-plugin={PLUGIN}"
        pipeline = f"builtin.module({case.pipeline})"
        tester = folder / "tester"
        # For mlir-reduce, a module is interesting if the tester fails.
        tester.write_text(
            f"#!/bin/sh\nexport LLVM_DISABLE_SYMBOLIZATION=1\n! {LLVM}/mlir-opt \"$1\" '{plugin}' "
            f"'--pass-pipeline={pipeline}' -o /dev/null 2>&1 | grep -q '{case.sign}'\n"
        )
        tester.chmod(0o755)
        ours: Command = [
            PASSLENS,
            "reduce",
            "in.mlir",
            plugin,
            f"--pipeline={pipeline}",
            "-o",
            "ours.mlir",
        ]
        tree = f"--reduction-tree=traversal-mode=0 test={tester}"
        peer = [PEER, "in.mlir", tree, "-o", "peer.mlir"]
        tried = subprocess.run(peer, capture_output=True, check=False) if installed(PEER) else None
        if tried and tried.returncode == 0:
            cost, other = race(ours, peer, runs=2)
            yield Figure(case.title, cost.seconds, other.seconds, memory=cost.memory, max_ratio=0.5)
            theirs = f"; `mlir-reduce` leaves {count_ops(folder / 'peer.mlir')}"
        else:
            (cost,) = race(ours, runs=2)
            yield Figure(case.title, cost.seconds, memory=cost.memory)
            theirs = "; `mlir-reduce` fails, and leaves nothing" if tried else ""
        before, left = count_ops(folder / "in.mlir"), count_ops(folder / "ours.mlir")
        yield f"{case.title}: of {before}, we leave {left}{theirs}."


ROWS = [Row("reduce", "Reducing a failing module", run, peer="`mlir-reduce`", peer_programs=[PEER])]
