"""Runs one function that has many results, for the tests in this folder."""

import argparse
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


def element_type(array: Array) -> str:
    return f"{'f' if array.dtype.kind == 'f' else 'i'}{8 * array.itemsize}"


def tensor_type(array: Array, dynamic: bool = False) -> str:
    extents = "".join(f"{'?' if dynamic else extent}x" for extent in array.shape)
    return f"tensor<{extents}{element_type(array)}>"


def run(
    arguments: Sequence[tuple[str, Array]], body: str, result_types: Sequence[str]
) -> list[Array]:
    """`body` takes %a0, %a1, ... of the given types and values, and defines %r0, %r1, ..."""
    parser = argparse.ArgumentParser()
    parser.add_argument("passlens", type=Path)
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()

    parameters = ", ".join(f"%a{i}: {spelling}" for i, (spelling, _) in enumerate(arguments))
    names = ", ".join(f"%r{i}" for i in range(len(result_types)))
    types = ", ".join(result_types)
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "module.mlir")
        module.write_text(
            f"func.func @main({parameters}) -> ({types}) {{\n{body}\nreturn {names} : {types}\n}}\n"
        )
        command = [options.passlens, "run", module, "--device", options.device]
        for i, (_, value) in enumerate(arguments):
            np.save(f"{folder}/a{i}.npy", value)
            command.append(f"--input=@{folder}/a{i}.npy")
        outputs = [f"{folder}/r{i}.npy" for i in range(len(result_types))]
        command += [f"--output=@{output}" for output in outputs]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return [np.load(output) for output in outputs]
