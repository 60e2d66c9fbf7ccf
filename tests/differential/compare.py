"""Compares passlens with upstream MLIR's plain loops on seeded random tensor programs."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from builder import SMALL
from program import Program, generate
from reference import DTYPES, Array, Reference, ToolError, call

BATCH = 20


class Failure(NamedTuple):
    program: Program
    what: str
    is_ours: bool


def inputs_of(program: Program) -> list[Array]:
    random = np.random.default_rng(program.seed)
    return [
        random.integers(0, 2, tensor.shape).astype("?")
        if tensor.element == "i1"
        else random.integers(-SMALL, SMALL + 1, tensor.shape).astype(DTYPES[tensor.element])
        for tensor in program.arguments
    ]


def difference(actual: Array, expected: Array) -> str:
    if actual.shape != expected.shape:
        return f"has shape {actual.shape}, not {expected.shape}"
    if np.array_equal(actual, expected):
        return ""
    first = np.unravel_index(np.argmax(actual != expected), actual.shape)
    return f"holds {actual[first]} at {list(map(int, first))}, not {expected[first]}"


def check(program: Program, reference: Reference, compiled: Path, runner: Path) -> str:
    """What is wrong with our results, or nothing."""
    inputs = inputs_of(program)
    flags = ["--function", program.name, "--json", "--input=0"]
    for number, array in enumerate(inputs):
        np.save(compiled.with_name(f"in{number}.npy"), array)
        flags.append(f"--input=@{compiled.with_name(f'in{number}.npy')}")
    outputs = [compiled.with_name(f"out{number}.npy") for number in range(len(program.results))]
    try:
        report = json.loads(call(runner, compiled, *flags, *(f"--output=@{o}" for o in outputs)))
    except ToolError as error:
        return str(error)
    for number, expected in enumerate(reference.run(program, inputs)):
        if wrong := difference(np.load(outputs[number]), expected):
            return f"result {number} {wrong}"
    return f"leaks {report['heldBytes']} bytes" if report["heldBytes"] else ""


def failures(programs: Sequence[Program], options: argparse.Namespace) -> Iterator[Failure]:
    """Compiles the programs as one module, and halves it if that fails."""
    with tempfile.TemporaryDirectory() as name:
        module, compiled = Path(name, "module.mlir"), Path(name, "program")
        module.write_text("".join(program.text for program in programs))
        pipeline = f"--passlens-pipeline=devices={{main={options.device}}},{{other=cpu}}"
        is_ours = False
        try:
            reference = Reference(programs, options.llvm, Path(name, "reference.so"))
            is_ours = True
            call(options.bin / "passlens-opt", module, pipeline, f"--emit-program={compiled}")
        except ToolError as error:
            if len(programs) == 1:
                yield Failure(programs[0], str(error), is_ours)
            else:
                yield from failures(programs[::2], options)
                yield from failures(programs[1::2], options)
            return
        for program in programs:
            if wrong := check(program, reference, compiled, options.bin / "passlens-run"):
                yield Failure(program, wrong, is_ours=True)


def shortest(failure: Failure, options: argparse.Namespace) -> Failure:
    for steps in range(1, failure.program.steps):
        for shorter in failures([generate(failure.program.seed, steps)], options):
            if shorter.is_ours:
                return shorter
    return failure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default="build/bin", help="where passlens is")
    parser.add_argument("--llvm", type=Path, default="/usr/lib/llvm-22/bin")
    parser.add_argument("--device", default="cpu", help="a kind, as for passlens --device")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=40, help="of programs")
    parser.add_argument("--steps", type=int, default=8, help="ops at the top of each program")
    parser.add_argument("--keep", type=Path, help="a folder for the shortest form of each failure")
    options = parser.parse_args()

    seeds = range(options.seed, options.seed + options.count)
    failed = skipped = 0
    for start in range(0, len(seeds), BATCH):
        programs = [generate(seed, options.steps) for seed in seeds[start : start + BATCH]]
        for failure in failures(programs, options):
            if not failure.is_ours:
                skipped += 1
                print(f"skipped seed {failure.program.seed}: upstream cannot compile it")
                continue
            failed += 1
            program, wrong, _ = shortest(failure, options) if options.keep else failure
            print(f"--seed {program.seed} --steps {program.steps} --count 1: {wrong}", flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{program.name}.mlir").write_text(program.text)
    print(f"{len(seeds) - failed - skipped} programs agree, {failed} fail, {skipped} skipped")
    # Many skips would mean that the reference is broken, and that nothing was compared.
    return 1 if failed or skipped > len(seeds) / 10 else 0


if __name__ == "__main__":
    sys.exit(main())
