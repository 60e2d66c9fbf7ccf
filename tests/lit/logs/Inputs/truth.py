"""Checks the module that passlens rebuilds at each step of a log against what mlir-opt gives when
its pipeline is cut short after that pass.

Usage: truth.py MODULE PASS... -- CAPTURE...
A PASS is `cse` or `func.func/cse`. A CAPTURE is a list of MLIR's flags, joined by commas.
"""

import functools
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def run(*command: str, text: str | None = None) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}\n{text or ''}")
    return done


@functools.cache
def reprinted(module: str) -> str:
    """The same text for the same IR, however it names its values and aliases."""
    return run("mlir-opt", "--mlir-print-local-scope", text=module).stdout


def pipeline(passes: list[str]) -> str:
    nested = [step.replace("/", "(") + ")" * step.count("/") for step in passes]
    return f"--pass-pipeline=builtin.module({','.join(nested)})"


def capture(module: str, passes: list[str], flags: list[str]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        words = [f"--mlir-{flag}" + f"={log}" * flag.endswith("tree-dir") for flag in flags]
        done = run("mlir-opt", module, pipeline(passes), *words)
        if not log.exists():
            log.write_text(done.stderr)
        exported = run("passlens", "export", str(log), "--format", "json", "-o", "-").stdout
    steps: list[dict[str, Any]] = json.loads(exported)["steps"]
    return steps


def faults(
    steps: list[dict[str, Any]], passes: list[str], truth: list[str], flags: str
) -> list[str]:
    expected = [(index, step.rpartition("/")[2]) for index, step in enumerate(passes, 1)]
    if "after-change" in flags and "before-all" not in flags:
        expected = [(index, name) for index, name in expected if truth[index] != truth[index - 1]]
    arguments = [step["argument"] for step in steps[1:]]
    if arguments != [name for _, name in expected]:
        return [f"the steps are {arguments}"]

    found = []
    for step, (index, _) in zip(steps, [(0, ""), *expected], strict=True):
        notes = " ".join(step["notes"])
        # Only the ends of a log may be unknown.
        if "does not show the input" in notes and "before-all" not in flags:
            continue
        if "no dump after" in notes and "after-all" not in flags and step is steps[-1]:
            continue
        if reprinted(step["ir"]) != truth[index]:
            found.append(f"step {index} is\n{step['ir']}\nand should be\n{truth[index]}")
        changed = index > 0 and truth[index] != truth[index - 1]
        if step["changed"] != changed and "counts as new" not in notes:
            found.append(f"step {index} has changed={step['changed']}")
        if step["lines"] != step["ir"].count("\n"):
            found.append(f"step {index} has lines={step['lines']}")
    return found


def main() -> int:
    module, *rest = sys.argv[1:]
    passes, captures = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    truth = [
        reprinted(run("mlir-opt", module, pipeline(passes[:count])).stdout)
        for count in range(len(passes) + 1)
    ]
    failed = False
    for flags in captures:
        for fault in faults(capture(module, passes, flags.split(",")), passes, truth, flags):
            print(f"{flags}: {fault}")
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
