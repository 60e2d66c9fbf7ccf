"""Runs programs through upstream MLIR's plain loops."""

import ctypes
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from elements import AFFINITY
from numpy.typing import NDArray
from program import Program

Array = NDArray[Any]
DTYPES = {"i1": "?", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}
DTYPES |= {"f16": "f2", "f32": "f4", "f64": "f8"}

# With a copy before each write, no analysis of upstream's decides what may be done in place.
PLAIN_LOOPS = [
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=copy-before-write bufferize-function-boundaries "
    "allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map",
    "--llvm-request-c-wrappers",
    "--convert-linalg-to-loops",
    "--memref-expand",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]


class ToolError(Exception):
    """A program that we started did not succeed."""


def call(*command: object, text: str | None = None, seconds: int = 300) -> str:
    words = list(map(str, command))
    try:
        done = subprocess.run(words, input=text, text=True, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired as error:
        raise ToolError(f"{Path(words[0]).name} did not end in {seconds} s") from error
    if done.returncode != 0:
        raise ToolError(f"{Path(words[0]).name} ended with {done.returncode}: {done.stderr[:600]}")
    return done.stdout


def descriptor(array: Array) -> "ctypes.Array[ctypes.c_int64]":
    strides = [int(np.prod(array.shape[axis + 1 :])) for axis in range(array.ndim)]
    words = [array.ctypes.data, array.ctypes.data, 0, *array.shape, *strides]
    return (ctypes.c_int64 * len(words))(*words)


class Reference:
    def __init__(self, programs: Sequence[Program], llvm: Path, library: Path) -> None:
        source = "".join(program.text for program in programs).replace(AFFINITY, "")
        # Upstream never ends on a few programs, and takes well under a second on the others.
        lowered = call(llvm / "mlir-opt", *PLAIN_LOOPS, text=source, seconds=5 + len(programs) // 2)
        code = call(llvm / "mlir-translate", "--mlir-to-llvmir", text=lowered)
        libraries = llvm.parent / "lib"
        links = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lmlir_c_runner_utils", "-lm"]
        flags = ["-O0", "-w", "-shared", "-fPIC", "-o", library, "-x", "ir", "-"]
        call(llvm / "clang", *flags, *links, text=code)
        self.library = ctypes.CDLL(str(library))

    def run(self, program: Program, inputs: Sequence[Array]) -> list[Array]:
        words = (ctypes.c_int64 * sum(3 + 2 * result.rank for result in program.results))()
        copies = [array.copy() for array in inputs]
        entry = getattr(self.library, f"_mlir_ciface_{program.name}")
        entry(words, ctypes.c_int64(0), *map(descriptor, copies))
        results, rest = [], list(words)
        for result in program.results:
            dtype = np.dtype(DTYPES[result.element])
            _, data, offset = rest[:3]
            middle, end = 3 + result.rank, 3 + 2 * result.rank
            shape, strides, rest = rest[3:middle], rest[middle:end], rest[end:]
            # Upstream may return a strided view, though the type says that it is dense.
            span = 1 + sum((n - 1) * step for n, step in zip(shape, strides, strict=True))
            size = span * dtype.itemsize if all(shape) else 0
            raw = np.frombuffer(ctypes.string_at(data + offset * dtype.itemsize, size), dtype)
            steps = [step * dtype.itemsize for step in strides]
            results.append(np.lib.stride_tricks.as_strided(raw, shape, steps))
        return results
