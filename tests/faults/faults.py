"""Runs passlens in a folder of its own, and finds what it leaves behind."""

import json
import os
import pty
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Sequence
from contextlib import chdir, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PASSLENS = os.environ.setdefault("PASSLENS", str(ROOT / "build/bin/passlens"))
OPT = str(Path(PASSLENS).with_name("passlens-opt"))
PLUGIN = str(Path(PASSLENS).parents[1] / "tests/bin/test-plugin.so")
SAMPLE = str(ROOT / "samples/default.mlir")
PATIENCE_SECONDS = 120
# Sanitizers reserve terabytes of address space, and so cannot run under a cap on it.
IS_SANITIZED = "PASSLENS_SANITIZED" in os.environ

MODULE = """
func.func @victim(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.addf %a, %a : tensor<2xf32>
  %1 = arith.addf %a, %a : tensor<2xf32>
  %2 = arith.mulf %0, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}
"""


def header(name: str = "CSE", argument: str = "cse", moment: str = "After") -> str:
    return f"// -----// IR Dump {moment} {name} ({argument}) //----- //\n"


def run(*arguments: object, under: Sequence[str] = ()) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*under, PASSLENS, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def snapshots(trace: str) -> list[str]:
    """The text of each step."""
    result = run("export", trace, "--format", "json", "-o", "-")
    assert result.returncode == 0, result.stderr
    return [step["ir"] for step in json.loads(result.stdout)["steps"]]


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.005)


class OnTerminal:
    """A passlens whose stdout and stderr are a terminal."""

    def __init__(self, *arguments: object) -> None:
        self.screen, device = pty.openpty()
        self.process = subprocess.Popen(
            [PASSLENS, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=device,
            stderr=device,
            env=os.environ | {"TERM": "xterm"},
        )
        os.close(device)

    def read_to_end(self) -> bytes:
        shown = b""
        with suppress(OSError):  # A terminal ends with EIO.
            while piece := os.read(self.screen, 1 << 16):
                shown += piece
        os.close(self.screen)
        self.process.wait()
        return shown


class FaultTest(unittest.TestCase):
    """Runs in an empty folder but for `m.mlir`. Nothing may be left running or in TMPDIR."""

    def setUp(self) -> None:
        super().setUp()
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ("work", "tmp"):
            (self.top / name).mkdir()
        self.enterContext(chdir(self.top / "work"))
        Path("m.mlir").write_text(MODULE)
        before = dict(os.environ)
        os.environ |= {"TMPDIR": str(self.top / "tmp"), "XDG_CACHE_HOME": str(self.top / "cache")}
        self.addCleanup(os.environ.update, before)
        self.addCleanup(os.environ.clear)

    def tearDown(self) -> None:
        self.expect_no_leftovers()

    def descendants(self) -> dict[int, str]:
        """What this test has started, however indirectly: each inherits its TMPDIR."""
        mark, found = f"TMPDIR={self.top}/tmp\0".encode(), {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if mark in (process / "environ").read_bytes():
                    found[int(process.name)] = (process / "comm").read_text().strip()
        return found

    def expect_no_leftovers(self) -> None:
        wait_until(lambda: not self.descendants(), f"the end of {self.descendants()}")
        self.assertEqual([*self.top.glob("tmp/*"), *self.top.rglob(".passlens-*")], [])

    def succeed(self, *arguments: object, under: Sequence[str] = ()) -> str:
        result = run(*arguments, under=under)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def refuse(self, message: str, *arguments: object, under: Sequence[str] = ()) -> None:
        result = run(*arguments, under=under)
        self.assertRegex(result.stderr, message)
        self.assertEqual(result.returncode, 2, result.stderr)

    def record(self, trace: str = "run.lens") -> bytes:
        self.succeed("record", "m.mlir", "--pipeline", "cse", "-o", trace)
        return Path(trace).read_bytes()
