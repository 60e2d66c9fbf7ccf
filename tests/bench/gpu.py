"""Times compiled programs on an NVIDIA card beside PyTorch, and checks that the two agree.

For a card in a machine without passlens, `gpu.py FOLDER` compiles the programs. Copy FOLDER and
this folder there, and run `PASSLENS_GPU_PROGRAMS=FOLDER python3 main.py gpu`.
"""

import importlib
import importlib.util
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import models
import numpy as np
from harness import PASSLENS, PROGRAMS, Figure, Row, Skipped, call
from torch_models import TorchModel, resident_module

BACK_ENDS = ("cuda", "vulkan")
MEMORY_BOUND, MATMUL = 1 / 0.9, 1 / 0.5
SIDE = 8192

# Each with its goal. The large ones fill a card, and the small ones show the cost of a call.
CASES: dict[str, tuple[models.Model, float | None]] = {
    "add 8192²": (lambda f: f.add(f.argument(SIDE, SIDE), f.argument(SIDE, SIDE)), MEMORY_BOUND),
    "elementwise chain 8192²": (lambda f: models.chain(f, SIDE), MEMORY_BOUND),
    "row sums 8192²": (lambda f: f.sum_from(f.argument(SIDE, SIDE), 1), MEMORY_BOUND),
    "transpose 8192²": (lambda f: f.transpose(f.argument(SIDE, SIDE)), MEMORY_BOUND),
    "softmax 65536×1024": (lambda f: f.softmax(f.argument(65536, 1024)), MEMORY_BOUND),
    "softmax 12000×5000": (lambda f: f.softmax(f.argument(12000, 5000)), MEMORY_BOUND),
    "matmul 4096": (lambda f: models.matmul(f, 4096), MATMUL),
    "matmul 3001": (lambda f: models.matmul(f, 3001), MATMUL),
    "matmul 1024": (models.MODELS["matmul 1024"], MATMUL),
    "matmul 128": (models.MODELS["matmul 128"], MATMUL),
    "convolution, batch 32": (lambda f: f.convolve(f.argument(32, 64, 56, 56), 64, 3), None),
    "MLP, batch 4096": (lambda f: models.mlp(f, 4096), None),
    "MLP, batch 64": (models.mlp, None),
    "attention, 192 heads": (lambda f: models.attention(f, 192), None),
    "ResNet-50, batch 32": (lambda f: models.resnet50(f, 32), None),
    "ResNet-50, batch 1": (models.resnet50, None),
}


def compile_all(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    shutil.copy(PROGRAMS / "passlens-run", folder)
    for number, (model, _) in enumerate(CASES.values()):
        module = folder / f"{number}.mlir"
        module.write_text(resident_module(model))
        for back_end in BACK_ENDS:
            flags = ["--device", back_end, "--target-cpu", "x86-64-v2"]
            call(PASSLENS, "compile", module, *flags, "-o", module.with_suffix(f".{back_end}"))
    return folder


def time_peer(peer: TorchModel) -> float:
    """As `--benchmark` does: the median of a second of calls, each of which waits for the card."""
    times: list[float] = []
    end = time.perf_counter() + 1
    while len(times) < 5 or time.perf_counter() < end:
        start = time.perf_counter()
        peer()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure(folder: Path) -> Iterator[Figure | str]:
    if not importlib.util.find_spec("torch"):
        raise Skipped("PyTorch is not installed")
    torch = importlib.import_module("torch")
    if not torch.cuda.is_available():
        raise Skipped("PyTorch finds no CUDA device")
    programs = PRECOMPILED or compile_all(folder)
    back_ends = list(BACK_ENDS)
    for number, (name, (model, goal)) in enumerate(CASES.items()):
        peer = TorchModel(model)
        theirs = peer().cpu().numpy()
        peer_seconds = time_peer(peer)
        for back_end in list(back_ends):
            run = [programs / "passlens-run", programs / f"{number}.{back_end}"]
            try:
                report = json.loads(call(*run, "--benchmark", "--json", "--output=@ours.npy"))
            except subprocess.CalledProcessError as failure:
                if number > 0:
                    raise
                back_ends.remove(back_end)
                yield f"{back_end} was not timed: {failure.stderr.splitlines()[0]}"
                continue
            error = np.linalg.norm(np.load("ours.npy") - theirs) / np.linalg.norm(theirs)
            if not error < 1e-4:
                raise ValueError(f"{name} on {back_end} is off by {error:.2g} of PyTorch's answer")
            seconds = report["medianSeconds"]
            yield Figure(f"{name}, {back_end}", seconds, peer_seconds, max_ratio=goal)
    yield f"On an {torch.cuda.get_device_name()}, beside PyTorch {torch.__version__}."


# Rows run in a folder of their own, so a relative path is resolved now.
GIVEN = os.environ.get("PASSLENS_GPU_PROGRAMS")
PRECOMPILED = Path(GIVEN).resolve() if GIVEN else None

ROWS = [Row("gpu", "Compiled programs on a GPU", measure, peer="PyTorch")]

if __name__ == "__main__":
    compile_all(Path(sys.argv[1]))
