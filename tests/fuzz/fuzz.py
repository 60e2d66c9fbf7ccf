#!/usr/bin/env python3
"""Runs one fuzzer of the asan preset from fresh seeds, and prints what it did and found."""

import argparse
import io
import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULE = ROOT / "tests/lit/logs/Inputs/module.mlir"
PIPELINE = "builtin.module(inline,func.func(cse,canonicalize),symbol-dce,convert-arith-to-llvm)"


def log_seeds(programs: Path) -> Iterator[bytes]:
    for flags in (
        ["--mlir-print-ir-after-all"],
        ["--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-print-ir-after-change"],
        ["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope", "--mlir-print-debuginfo"],
        ["--mlir-print-ir-before-all", "--mlir-print-op-generic"],
    ):
        command = [str(programs / "passlens-opt"), str(MODULE), f"--pass-pipeline={PIPELINE}"]
        flags.append("--mlir-disable-threading")
        yield subprocess.run([*command, *flags], capture_output=True, check=True).stderr
    command = [str(programs / "passlens-opt"), str(MODULE.with_name("distinct.mlir"))]
    flags = ["--pass-pipeline=builtin.module(sccp,llvm.func(cse))", "--mlir-print-ir-after-all"]
    yield subprocess.run([*command, *flags], capture_output=True, check=True).stderr


def structure_seeds(_: Path) -> Iterator[bytes]:
    for path in sorted([*ROOT.glob("tests/lit/**/*.mlir"), *ROOT.glob("samples/*.mlir")]):
        for part in path.read_bytes().split(b"// -----"):
            yield re.sub(rb"(?m)^\s*//.*\n", b"", part)


def trace_seeds(programs: Path) -> Iterator[bytes]:
    yield from (path.read_bytes() for path in ROOT.glob("tests/unit/trace/fixtures/*.lens"))
    Path("seed.log").write_bytes(next(log_seeds(programs)))
    sources: list[list[str | Path]] = [[MODULE, "--pipeline", PIPELINE], ["seed.log"]]
    for source in sources:
        command = [programs / "passlens", "record", "-o", "seed.lens", *source]
        # ASan would try to free the signal stack that LLVM has put in the place of its own.
        environment = os.environ | {"ASAN_OPTIONS": "use_sigaltstack=0"}
        subprocess.run(command, capture_output=True, check=True, env=environment)
        yield Path("seed.lens").read_bytes()


def npy_seeds(_: Path) -> Iterator[bytes]:
    import numpy  # Only this fuzzer needs it.

    for version in ((1, 0), (2, 0), (3, 0)):
        for dtype in ("|b1", "|i1", ">i2", "<u8", "<f2", "<f4", ">f8", ">c8"):
            array = numpy.arange(6).reshape(2, 3).astype(dtype)
            for variant in (array, array.T, array[:0]):
                file = io.BytesIO()
                numpy.lib.format.write_array(file, variant, version)  # type: ignore[no-untyped-call]
                yield file.getvalue()


def input_seeds(_: Path) -> Iterator[bytes]:
    yield from (
        b"2x2xf32=[1 2][3 4] | 4xi32=7 | 2xi1=true,false | 3xbf16=nan,-inf,1e-3 | index=0x10 | 1,2 | "
        b"2xcomplex<f64>=(1,2) (3,4) | 2x0xui8= | 3xf8E4M3FN=random | f80=0x1p-3 | 2xsi128=-1 | "
        b"f4E2M1FN=-0.5 | f8E8M0FNU=2 | f8E5M2FNUZ=-0 | tf32=1 | ?xf16=random | (ignored) | a=gpu,cpu"
    ).split(b" | ")


# The seeds, and the longest input: short ones run faster, and find as much.
FUZZERS: dict[str, tuple[Callable[[Path], Iterator[bytes]], int]] = {
    "log": (log_seeds, 4096),
    "structure": (structure_seeds, 2048),
    "trace": (trace_seeds, 65536),
    "npy": (npy_seeds, 512),
    "input": (input_seeds, 128),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=FUZZERS)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--build", type=Path, default=ROOT / "build-asan")
    parser.add_argument("--programs", type=Path, help="where passlens is, to make seeds with")
    parser.add_argument("--resume", action="store_true", help="keep the last run's corpus")
    options = parser.parse_args()
    build = options.build.resolve()
    programs = (options.programs or build / "bin").resolve()
    folder = build / "tests/fuzz" / options.name
    if not options.resume:
        shutil.rmtree(folder / "corpus", ignore_errors=True)
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    seeds, longest = FUZZERS[options.name]
    for index, seed in enumerate(seeds(programs)):
        Path(f"corpus/seed-{index}").write_bytes(seed)

    flags = [f"-max_total_time={options.seconds}", f"-max_len={longest}", "-seed=1", "-timeout=60"]
    flags += ["-verbosity=0", "-print_funcs=0", "-print_final_stats=1"]
    fuzzer = build / f"tests/bin/{options.name}-fuzzer"
    status = subprocess.call([fuzzer, "corpus", *flags])
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    outcome = f"a finding, which is in {folder}" if status else "no finding"
    print(f"{options.name}: {outcome}, after {usage.ru_utime + usage.ru_stime:.0f} s of CPU time")
    return status


if __name__ == "__main__":
    sys.exit(main())
