"""The modules and logs that several rows measure."""

import functools
import itertools
import os
import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from models import MODELS, Function, Tensor

IREE_CPU = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
]
# 24 upstream passes from linalg on tensors to the LLVM dialect.
LOWERING = """builtin.module(
    func.func(canonicalize, cse, convert-elementwise-to-linalg, linalg-generalize-named-ops,
              linalg-fuse-elementwise-ops, canonicalize, cse),
    symbol-dce, one-shot-bufferize{bufferize-function-boundaries},
    func.func(canonicalize, convert-linalg-to-loops, loop-invariant-code-motion, cse,
              expand-strided-metadata, lower-affine, convert-scf-to-cf, canonicalize),
    finalize-memref-to-llvm, convert-arith-to-llvm, convert-func-to-llvm, convert-cf-to-llvm,
    reconcile-unrealized-casts, canonicalize, cse)""".replace("\n", "").replace(" ", "")


def model(name: str) -> str:
    function = Function()
    return function.text(MODELS[name](function))


def layers(function: Function, count: int, chance: random.Random) -> Tensor:
    """Dense layers of random widths, so that no two functions are the same."""
    x = function.argument(chance.randrange(2, 64), chance.randrange(2, 256))
    for _ in range(count):
        x = function.matmul(x, function.argument(x.shape[1], chance.randrange(2, 256)))
        x = function.add_bias(x)
        x = function.relu(x) if chance.random() < 0.7 else function.elementwise("arith.mulf", x, x)
    return x


def networks(functions: int, depth: int) -> str:
    chance = random.Random(1)
    texts = []
    for index in range(functions):
        function = Function()
        texts.append(function.text(layers(function, depth, chance)).replace("@main", f"@f{index}"))
    return "".join(texts)


def weighted_network(depth: int, width: int) -> str:
    """Its weights are constants in the text."""
    chance, function = random.Random(1), Function()
    x = function.argument(8, width)
    for _ in range(depth):
        words = (
            chance.randbytes(3) + bytes([chance.choice(b"\x3c\x3d\xbc\xbd")])
            for _ in range(width**2)
        )
        constant = f'arith.constant dense<"0x{b"".join(words).hex()}"> : TYPE'
        x = function.relu(function.matmul(x, function.op((width, width), constant)))
    return function.text(x)


@functools.cache
def iree_log(name: str) -> str:
    """What `iree-compile` prints while it compiles one of the models."""
    flags = [*IREE_CPU, "--mlir-print-ir-after-all", "-o", os.devnull]
    command = ["iree-compile", "-", *flags]
    # To a file, since MLIR writes a few bytes at a time.
    with Path("iree.log").open("w+") as log:
        subprocess.run(command, input=model(name), text=True, stderr=log, check=True)
        log.seek(0)
        return log.read()


def branching_function(blocks: int) -> str:
    """Branches, loops, switches and early exits, each to a block that is near or to the last."""
    chance, last = random.Random(blocks), blocks - 1
    lines = ["func.func @f(%c: i1, %n: i32) {", "  cf.br ^bb1"]
    for block in range(1, last):
        kind = chance.randrange(20)
        other, third = (min(block + chance.randrange(2, 12), last) for _ in range(2))
        if kind < 3:
            other = block - chance.randrange(min(block, 12))
        elif kind == 3:
            other = last
        lines += [f"^bb{block}:", f"  %{block} = arith.addi %n, %n : i32"]
        if kind == 4:
            cases = f"default: ^bb{block + 1}, 1: ^bb{other}, 2: ^bb{third}"
            lines.append(f"  cf.switch %n : i32, [{cases}]")
        elif kind < 12:
            lines.append(f"  cf.cond_br %c, ^bb{block + 1}, ^bb{other}")
        else:
            lines.append(f"  cf.br ^bb{block + 1}")
    return "\n".join([*lines, f"^bb{last}:", "  return", "}", ""])


def header(name: str) -> str:
    return f"// -----// IR Dump After {name.title()}Pass ({name}) //----- //\n"


def kernel(index: int, version: int, ops: int, indent: str = "") -> str:
    kind = "tensor<16x128xf32>"
    lines = [f"func.func @kernel_{index}(%0: {kind}, %1: {kind}) -> {kind} {{"]
    lines += [f"  %{op + 2} = arith.addf %{op}, %{op + 1} : {kind}" for op in range(ops)]
    lines += [f"  return {{version = {version}}} %{ops + 1} : {kind}", "}"]
    return "".join(f"{indent}{line}\n" for line in lines)


def log_of_functions(ops: int, functions: int = 5000, passes: int = 50) -> Iterator[str]:
    """Nested pipelines with a module pass between them. Three dumps in five repeat the last."""
    chance = random.Random(1)
    texts = [kernel(index, -1, ops).split("-1") for index in range(functions)]
    inside = [kernel(index, -1, ops, "  ").split("-1") for index in range(functions)]
    headers = [header(f"nested-{number % 40}") for number in range(passes)]
    versions = [0] * functions
    while True:
        body = "".join(str(v).join(text) for v, text in zip(versions, inside, strict=True))
        yield f"{header('symbol-dce')}module {{\n{body}}}\n\n\n"
        for index, text in enumerate(texts):
            dumps = []
            for line in headers:
                versions[index] += chance.random() < 0.4
                dumps.append(f"{line}{str(versions[index]).join(text)}\n")
            yield "".join(dumps)


def log_of_constants() -> Iterator[str]:
    weights = random.Random(1).randbytes(50_000_000).hex().upper()
    constant = f'  memref.global @w : memref<12500000xf32> = dense<"0x{weights}">\n'
    for version in itertools.count():
        yield f"{header('cse')}module {{\n{constant}{kernel(0, version, 20, '  ')}}}\n\n\n"


def write_log(path: Path, parts: Iterable[str], size: float) -> Path:
    with path.open("w") as file:
        for part in parts:
            file.write(part)
            if file.tell() >= size:
                break
        # Or the disk's work would be timed too.
        os.fsync(file.fileno())
    return path
