"""Compiling and running programs on the CPU, beside IREE. The two answers must agree."""

import json
import os
import shlex
import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import PASSLENS, Command, Figure, Row, call, installed, race
from inputs import IREE_CPU
from models import MODELS, Function

IREE = ["iree-compile", "iree-run-module", "iree-benchmark-module"]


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


def our_run(inputs: list[str]) -> Command:
    return [PASSLENS, "run", "model.mlir", *inputs, "--output=@ours.npy"]


def iree_flags(inputs: list[str]) -> list[str]:
    threads = f"--task_topology_group_count={len(os.sched_getaffinity(0))}"
    return ["--module=model.vmfb", "--function=main", "--device=local-task", threads, *inputs]


def iree_run(inputs: list[str]) -> Command:
    compiling = shlex.join(["iree-compile", "model.mlir", *IREE_CPU, "-o", "model.vmfb"])
    running = shlex.join(["iree-run-module", *iree_flags(inputs), "--output=@theirs.npy"])
    return ["sh", "-c", f"{compiling} && {running}"]


def check_answers() -> None:
    theirs = np.load("theirs.npy")
    np.testing.assert_allclose(np.load("ours.npy"), theirs, atol=1e-3 * np.abs(theirs).max())


def time_answers(folder: Path) -> Iterator[Figure | str]:
    for name in MODELS:
        inputs, peer = write_model(name), None
        if installed(*IREE):
            ours, theirs = race(our_run(inputs), iree_run(inputs), runs=3)
            peer = theirs.seconds
            check_answers()
        else:
            [ours] = race(our_run(inputs), runs=3)
        yield Figure(name, ours.seconds, peer, memory=ours.memory, max_ratio=0.5)


def time_iree_call(inputs: list[str]) -> float:
    call(*iree_run(inputs))
    check_answers()
    repeat = ["--benchmark_format=json", "--benchmark_repetitions=5", "--benchmark_min_time=0.2s"]
    runs = json.loads(call("iree-benchmark-module", *iree_flags(inputs), *repeat))["benchmarks"]
    median = next(run for run in runs if run.get("aggregate_name") == "median")
    return float(median["real_time"] / {"ms": 1e3, "us": 1e6, "ns": 1e9}[median["time_unit"]])


def time_calls(folder: Path) -> Iterator[Figure | str]:
    ours, theirs = [], []
    for name in MODELS:
        inputs = write_model(name)
        ours.append(json.loads(call(*our_run(inputs), "--benchmark", "--json"))["medianSeconds"])
        if installed(*IREE):
            theirs.append(time_iree_call(inputs))
        yield Figure(name, ours[-1], theirs[-1] if theirs else None, max_ratio=2)
    peer = statistics.geometric_mean(theirs) if theirs else None
    yield Figure("Geometric mean", statistics.geometric_mean(ours), peer, max_ratio=1)
    if theirs:
        yield f"IREE's version is {call('iree-compile', '--version').split('version ')[1].split()[0]}."


ROWS = [
    Row("answer", "From a module to its answer", time_answers, "IREE", IREE),
    Row("cpu", "Compiled programs on the CPU", time_calls, "IREE", IREE),
]
