"""Times compiled programs on the CPU beside IREE's, and checks that the two agree.

Usage: programs.py [NAME...]
IREE's tools are taken from the path (pip install iree-base-compiler iree-base-runtime).
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from models import MODELS, Function

PASSLENS = str(Path(__file__).parents[2] / "build/bin/passlens")
IREE_CPU = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
]


def call(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def best_wall_time(*commands: list[str]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        for command in commands:
            call(*command)
        times.append(time.perf_counter() - start)
    return min(times)


def write_model(name: str) -> list[str]:
    """Writes model.mlir and its inputs, and gives the flags that name them."""
    function = Function()
    Path("model.mlir").write_text(function.text(MODELS[name](function)))
    random = np.random.default_rng(0)
    for number, argument in enumerate(function.arguments):
        # Scaled so that values neither overflow nor become subnormal in a deep network.
        scale = 1 / np.sqrt(np.prod(argument.shape[1:]))
        np.save(f"{number}.npy", random.normal(0, scale, argument.shape).astype(np.float32))
    return [f"--input=@{number}.npy" for number in range(len(function.arguments))]


def time_passlens(inputs: list[str]) -> tuple[float, float]:
    """Seconds from the module to its answer, and for one steady call."""
    run = [PASSLENS, "run", "model.mlir", *inputs, "--output=@ours.npy"]
    return best_wall_time(run), json.loads(call(*run, "--benchmark", "--json"))["medianSeconds"]


def time_iree(inputs: list[str]) -> tuple[float, float]:
    threads = len(os.sched_getaffinity(0))
    flags = ["--module=model.vmfb", "--function=main", "--device=local-task", *inputs]
    flags.append(f"--task_topology_group_count={threads}")
    answer = best_wall_time(
        ["iree-compile", "model.mlir", *IREE_CPU, "-o", "model.vmfb"],
        ["iree-run-module", *flags, "--output=@theirs.npy"],
    )
    repeat = ["--benchmark_format=json", "--benchmark_repetitions=5", "--benchmark_min_time=0.2s"]
    runs = json.loads(call("iree-benchmark-module", *flags, *repeat))["benchmarks"]
    median = next(run for run in runs if run.get("aggregate_name") == "median")
    theirs = np.load("theirs.npy")
    np.testing.assert_allclose(np.load("ours.npy"), theirs, atol=1e-3 * np.abs(theirs).max())
    return answer, median["real_time"] / {"ms": 1e3, "us": 1e6, "ns": 1e9}[median["time_unit"]]


def main() -> None:
    has_peer = shutil.which("iree-compile") and shutil.which("iree-benchmark-module")
    if not has_peer:
        print("IREE is not installed, so there are no ratios.")
    print("| Model | Call, ms | IREE | Ratio | Module to answer, s | IREE | Ratio |")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or MODELS:
            inputs = write_model(name)
            answer, steady = time_passlens(inputs)
            if not has_peer:
                print(f"| {name} | {steady * 1e3:.3g} | | | {answer:.2f} | | |", flush=True)
                continue
            peer_answer, peer_steady = time_iree(inputs)
            ratios.append((peer_steady / steady, peer_answer / answer))
            print(
                f"| {name} | {steady * 1e3:.3g} | {peer_steady * 1e3:.3g} | {ratios[-1][0]:.1f}× "
                f"| {answer:.2f} | {peer_answer:.2f} | {ratios[-1][1]:.1f}× |",
                flush=True,
            )
    if ratios:
        steady, answer = map(statistics.geometric_mean, zip(*ratios, strict=True))
        print(f"| Geometric mean | | | {steady:.1f}× | | | {answer:.1f}× |")


if __name__ == "__main__":
    main()
