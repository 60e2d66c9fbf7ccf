"""What recording a pipeline costs, in time and on the disk."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import PASSLENS, PROGRAMS, Command, Figure, Row, call, installed, race, wall_time
from inputs import LOWERING, iree_log, model, networks, weighted_network

MLIR_OPT = "mlir-opt-22"
TREE = ["--mlir-print-ir-after-all", "--mlir-print-ir-tree-dir"]


@dataclass(frozen=True)
class Case:
    name: str
    plain: Command | None  # None if the peer is not installed.
    record: Command
    trace: Path


def cases() -> Iterator[Case]:
    modules = [
        ("200 functions, 5,800 lines growing to 55,000", networks(200, 3), LOWERING),
        ("One function, 5,000 lines growing to 37,000", networks(1, 600), LOWERING),
        ("17 MB of constants", weighted_network(8, 512), LOWERING),
        ("ResNet-50", model("ResNet-50"), LOWERING),
        ("ResNet-50, built-in pipeline", model("ResNet-50"), None),
        ("One small function", model("MLP"), LOWERING),
    ]
    for number, (name, text, pipeline) in enumerate(modules):
        module, trace = Path(f"{number}.mlir"), Path(f"{number}.lens")
        module.write_text(text)
        record: Command = [PASSLENS, "record", module, "-o", trace]
        plain: Command | None = [PROGRAMS / "passlens-opt", "--passlens-pipeline"]
        if pipeline:
            record = [*record, f"--pipeline={pipeline}"]
            plain = [MLIR_OPT, f"--pass-pipeline={pipeline}"] if installed(MLIR_OPT) else None
        yield Case(name, plain and [*plain, module, "-o", "out.mlir"], record, trace)


def time_recording(folder: Path) -> Iterator[Figure | str]:
    for case in cases():
        if not case.plain:
            [ours] = race(case.record, runs=3)
            yield Figure(f"{case.name}: the whole run", ours.seconds, memory=ours.memory)
            continue
        dumping = [*case.plain, *TREE, f"{case.trace.stem}.tree"]
        plain, peer, ours = race(case.plain, dumping, case.record, runs=3)
        yield Figure(
            f"{case.name} (plain run {plain.seconds:.2f} s)",
            ours.seconds - plain.seconds,
            peer.seconds - plain.seconds,
            memory=ours.memory,
            max_ratio=0.5,
        )


def compressed_size(text: bytes) -> int | None:
    if not installed("zstd"):
        return None
    return len(subprocess.run(["zstd", "-3"], input=text, capture_output=True, check=True).stdout)


def dumps_in(tree: Path) -> bytes:
    """Each function's dumps in the order of its passes, which is how they compress best."""

    def numbers_as_numbers(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(path))

    return b"".join(map(Path.read_bytes, sorted(tree.rglob("*.mlir"), key=numbers_as_numbers)))


def slowest_step(trace: Path) -> float:
    """Each in a new process, so that nothing has been decompressed yet."""
    steps = json.loads(call(PASSLENS, "steps", trace, "--json"))["steps"]
    shows = [
        (str(PASSLENS), "show", str(trace), f"--step={step['index']}")
        for step in steps
        if step["changed"]
    ]
    suspects = sorted(shows, key=wall_time)[-3:]
    return max(cost.seconds for cost in race(*suspects, runs=3))


def judge_trace(name: str, trace: Path, dumps: bytes | None) -> Iterator[Figure]:
    peer = compressed_size(dumps) if dumps else None
    yield Figure(name, trace.stat().st_size, peer, unit="B", max_ratio=1)
    yield Figure("– `show` of its slowest step", slowest_step(trace), at_most=0.05)


def measure_sizes(folder: Path) -> Iterator[Figure | str]:
    for case in cases():
        tree = folder / f"{case.trace.stem}.tree"
        if case.plain:
            call(*case.plain, *TREE, tree)
        call(*case.record)
        yield from judge_trace(case.name, case.trace, dumps_in(tree) if case.plain else None)
    if installed("iree-compile"):
        log = folder / "mlp.log"
        log.write_text(iree_log("MLP"))
        call(PASSLENS, "record", log, "-o", "log.lens")
        yield from judge_trace("IREE's log of an MLP", Path("log.lens"), log.read_bytes())


ROWS = [
    Row("record", "Time that recording adds", time_recording, "tree-dir", [MLIR_OPT]),
    Row("size", "Trace size", measure_sizes, "`zstd -3`", [MLIR_OPT, "zstd", "iree-compile"]),
]
