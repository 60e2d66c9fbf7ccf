"""kill-recorder.py MODULE PLUGIN [ROUNDS]: kills recorders, and checks what they leave."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def snapshots(trace: str) -> list[str]:
    exported = subprocess.check_output(["passlens", "export", trace, "--format", "json", "-o", "-"])
    return [step["ir"] for step in json.loads(exported)["steps"]]


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


def has_ended(pid: str) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


def kill_at_random(module: str, rounds: int) -> None:
    start = time.monotonic()
    subprocess.check_call(["passlens", "record", module, "-o", "whole.lens"])
    seconds = time.monotonic() - start
    whole = snapshots("whole.lens")
    generator = random.Random(1)
    for number in range(rounds):
        trace = f"{number}.lens"
        with subprocess.Popen(["passlens", "record", module, "-o", trace]) as recorder:
            wait_until(Path(trace).exists)
            time.sleep(generator.uniform(0, seconds * 0.7))
            recorder.kill()
        kept = snapshots(trace)
        assert kept and kept == whole[: len(kept)], trace


def kill_in_a_pass(module: str, plugin: str) -> None:
    Path("victim.mlir").write_text("func.func @victim() { return }")
    flags = ["--load-pass-plugin", plugin, "--pipeline", "cse,cse,func.func(test-hang)"]
    command = ["passlens", "record", "victim.mlir", "-o", "hung.lens", *flags]
    with subprocess.Popen(command) as recorder:
        try:
            # A trace can be read while it is recorded, but not recorded to.
            wait_until(lambda: Path("hung.lens").exists() and len(snapshots("hung.lens")) == 3)
            second = ["passlens", "record", module, "-o", "hung.lens"]
            refused = subprocess.run(second, capture_output=True, text=True, check=False)
            assert refused.returncode == 2 and "another process" in refused.stderr, refused
            lists = Path(f"/proc/{recorder.pid}/task").glob("*/children")
            (worker,) = (pid for children in lists for pid in children.read_text().split())
        finally:
            recorder.kill()
    wait_until(lambda: has_ended(worker))
    assert len(snapshots("hung.lens")) == 3


kill_at_random(sys.argv[1], int(sys.argv[3]) if len(sys.argv) > 3 else 5)
kill_in_a_pass(sys.argv[1], sys.argv[2])
