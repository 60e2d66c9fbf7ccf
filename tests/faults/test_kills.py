"""kill -9 at seeded random moments. `--rounds N` sets how many, over all victims."""

import argparse
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
import unittest
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from faults import (
    MODULE,
    OPT,
    PASSLENS,
    PLUGIN,
    ROOT,
    SAMPLE,
    FaultTest,
    OnTerminal,
    snapshots,
    wait_until,
)

sys.path.append(str(ROOT / "tests/window"))
from driver import WindowTest

parser = argparse.ArgumentParser(description=__doc__, add_help=False)
parser.add_argument("--rounds", type=int, default=10, help="kills in all")
OPTIONS, UNITTEST_FLAGS = parser.parse_known_args()


def moments(share: float, seconds: float) -> Iterator[float]:
    generator = random.Random(1)
    return (generator.uniform(0, seconds) for _ in range(round(OPTIONS.rounds * share)))


def timed(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


class RecorderKills(FaultTest):
    def kill_during(self, share: float, source: list[str], kill: Callable[[int], None]) -> None:
        seconds = timed(lambda: self.succeed("record", "-o", "whole.lens", *source))
        whole, counts = snapshots("whole.lens"), []
        old = self.record()
        for moment in moments(share, seconds):
            Path("run.lens").write_bytes(old)
            recorder = OnTerminal("record", "-o", "run.lens", *source)
            timer = threading.Timer(moment, kill, [recorder.process.pid])
            timer.start()
            # Until it is waited for, its number is not reused.
            while not os.waitid(os.P_PID, recorder.process.pid, os.WEXITED | os.WNOWAIT):
                pass
            timer.join()
            shown = recorder.read_to_end()
            self.expect_no_leftovers()

            # The progress line names a step once those before it are finished.
            finished = max(map(int, re.findall(rb"\[(\d+)/\d+\]", shown)), default=0)
            if not finished and Path("run.lens").read_bytes() == old:
                counts.append(0)
                continue
            kept = snapshots("run.lens")
            self.assertGreaterEqual(len(kept), finished)
            if recorder.process.returncode == 1:
                steps = json.loads(self.succeed("steps", "run.lens", "--json"))["steps"]
                self.assertEqual(steps[-1]["status"], "crashed")
                kept.pop()
            self.assertEqual(kept, whole[: len(kept)])
            self.assertEqual(sorted(os.listdir()), ["m.mlir", "run.lens", "whole.lens"])
            counts.append(len(kept))
        print(f"steps kept of {len(whole)}: {sorted(counts)}", file=sys.stderr)

    def test_the_recorder(self) -> None:
        self.kill_during(0.4, [SAMPLE], lambda pid: os.kill(pid, signal.SIGKILL))

    def test_the_recorder_of_a_compiler(self) -> None:
        compiler = ["--", OPT, SAMPLE, "--passlens-pipeline=to=stream", "-o", "/dev/null"]
        self.kill_during(0.1, compiler, lambda pid: os.kill(pid, signal.SIGKILL))

    def test_the_worker(self) -> None:
        def kill_worker(_: int) -> None:
            for pid, name in self.descendants().items():
                if name == "passlens-opt":
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)

        self.kill_during(0.3, [SAMPLE], kill_worker)

    def test_what_a_compiler_starts_ends_too(self) -> None:
        for number in (signal.SIGKILL, signal.SIGINT, signal.SIGHUP):
            script = "sleep 1000 & sleep 1000"
            command = [PASSLENS, "record", "-o", "run.lens", "--", "sh", "-c", script]
            with subprocess.Popen(command, preexec_fn=self.heed_signals) as recorder:
                wait_until(lambda: [*self.descendants().values()].count("sleep") == 2, "sleep")
                recorder.send_signal(number)
            self.expect_no_leftovers()

    @staticmethod
    def heed_signals() -> None:
        """A test that runs in the background inherits these as ignored."""
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    def test_a_trace_in_progress_can_be_read_but_not_replaced(self) -> None:
        flags = ["--load-pass-plugin", PLUGIN, "--pipeline", "cse,cse,func.func(test-hang)"]
        with subprocess.Popen([PASSLENS, "record", "m.mlir", "-o", "run.lens", *flags]) as recorder:
            try:
                wait_until(Path("run.lens").exists, "the trace")
                wait_until(lambda: len(snapshots("run.lens")) == 3, "three steps")
                for command in (["record"], ["export", "--format", "json"]):
                    self.refuse("another process", *command, "m.mlir", "-o", "run.lens")
            finally:
                recorder.kill()
        self.assertEqual(len(snapshots("run.lens")), 3)

    def test_recorders_that_start_together_do_not_mix(self) -> None:
        names = ("left", "middle", "right")
        for name in names:
            Path(f"{name}.mlir").write_text(MODULE.replace("victim", name))
        for _ in range(max(OPTIONS.rounds // 10, 3)):
            Path("run.lens").unlink(missing_ok=True)
            flags = ["-o", "run.lens", "--pipeline", ",".join(["cse"] * 20)]
            recorders = [
                subprocess.Popen(
                    [PASSLENS, "record", f"{name}.mlir", *flags],
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    text=True,
                )
                for name in names
            ]
            winners = []
            for name, recorder in zip(names, recorders, strict=True):
                said = recorder.communicate()[1]
                if recorder.returncode == 0:
                    winners.append([name] * 21)
                else:
                    self.assertIn("another process", said)
            symbols = [re.findall(r"@(\w+)", text)[0] for text in snapshots("run.lens")]
            self.assertIn(symbols, winners)


class WindowKills(FaultTest, WindowTest):
    def test_the_window_while_it_runs_passes_and_saves(self) -> None:
        source = Path(shutil.copy(SAMPLE, self.folder))
        self.succeed("record", source, "-o", "whole.lens")
        whole, counts = snapshots("whole.lens"), []
        trace = self.folder / "default.lens"
        for number, moment in enumerate(moments(0.2, 0.5)):
            trace.unlink(missing_ok=True)
            window = self.open(source)
            # Only the first round waits, so that other kills find passes or the save under way.
            window.send(2, "key", "e", "sleep", moment / 2, "key", "ctrl+s")
            window.expect("default.lens", "dialog")
            window.key("Return")
            if number == 0:
                window.expect("^Saved ", "status")
            time.sleep(moment**2)
            is_saved = window.find("^Saved ", "status")
            window.kill()
            self.expect_no_leftovers()
            self.assertEqual([*self.folder.rglob(".passlens-*")], [])
            kept = snapshots(str(trace)) if is_saved or trace.exists() else []
            self.assertEqual(kept, whole[: len(kept)])
            counts.append(len(kept))
        print(f"steps kept of {len(whole)}: {sorted(counts)}", file=sys.stderr)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *UNITTEST_FLAGS])
