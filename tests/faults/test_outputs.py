"""Full disks, read-only places, and outputs that are inputs."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from faults import MODULE, OPT, PLUGIN, SAMPLE, FaultTest, header, run, snapshots

# Each writes the file whose name follows.
WRITERS = [
    ["record", "m.mlir", "--pipeline", "cse", "-o"],
    ["export", "m.mlir", "--pipeline", "cse", "--format", "json", "-o"],
    ["export", "m.mlir", "--pipeline", "cse", "--format", "mlir", "--step", "1", "-o"],
    ["export", "m.mlir", "--pipeline", "cse", "--format", "html", "-o"],
    ["fork", "m.mlir", "--pipeline", "cse", "--step", "0", "--then", "sccp", "-o"],
    ["graph", "m.mlir", "--pipeline", "cse", "--format", "svg", "-o"],
    ["compile", "m.mlir", "-o"],
]
# Without these, root may write anywhere.
AS_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []


class Outputs(FaultTest):
    def on_small_disk(self, kilobytes: int, setup: str) -> list[str]:
        """A prefix that runs a command with a small `disk`, and then copies that to `after`."""
        Path("disk").mkdir(exist_ok=True)
        shutil.rmtree("after", ignore_errors=True)
        mount = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
        script = f"mount -t tmpfs -o size={kilobytes}k tmpfs disk"
        if subprocess.run([*mount, script], capture_output=True, check=False).returncode:
            self.skipTest("this user may not mount a small disk in a namespace")
        return [*mount, f'{script}; {setup}; "$@"; status=$?; cp -r disk after; exit $status', "sh"]

    def test_a_full_disk_leaves_the_old_file(self) -> None:
        for writer in WRITERS:
            disk = self.on_small_disk(4, "echo old > disk/out")
            self.refuse("'disk/out'.*free some space", *writer, "disk/out", under=disk)
            self.assertEqual(os.listdir("after"), ["out"])
            self.assertEqual(Path("after/out").read_text(), "old\n")

    def test_a_disk_that_fills_up_keeps_the_finished_steps(self) -> None:
        disk = self.on_small_disk(32, ":")
        self.refuse("'disk/t'.*disk is full", "record", SAMPLE, "-o", "disk/t", under=disk)
        self.assertEqual(os.listdir("after"), ["t"])
        kept = snapshots("after/t")
        self.assertGreater(len(kept), 1)
        self.assertEqual(kept[-1], self.succeed("show", SAMPLE, "--step", len(kept) - 1))

    def test_a_full_temporary_folder_is_named(self) -> None:
        Path("big.log").write_text((header() + MODULE) * 1000)
        subprocess.run(["gzip", "big.log"], check=True)
        disk = [*self.on_small_disk(4, ":"), "env", "TMPDIR=disk"]
        self.refuse("temporary file in 'disk'.*TMPDIR", "steps", "big.log.gz", under=disk)

    def test_a_full_standard_output_is_an_error(self) -> None:
        self.record()
        full = ["sh", "-c", '"$@" > /dev/full', "sh"]
        for command in ("steps", "show", "graph"):
            self.refuse("cannot write to standard output", command, "run.lens", under=full)

    def test_a_read_only_folder_is_read_but_not_written(self) -> None:
        Path("shut").mkdir()
        old = self.record("shut/out")
        Path("shut").chmod(0o555)
        self.addCleanup(Path("shut").absolute().chmod, 0o755)
        for writer in WRITERS:
            self.refuse("'shut/out': Permission denied", *writer, "shut/out", under=AS_USER)
        self.assertEqual(Path("shut/out").read_bytes(), old)
        for mode in (0o644, 0o444):
            Path("shut/out").chmod(mode)
            self.assertIn("@victim", self.succeed("show", "shut/out", under=AS_USER))

    def test_a_read_only_file_is_not_replaced(self) -> None:
        Path("out").write_text("old")
        Path("out").chmod(0o444)
        for writer in WRITERS:
            self.refuse("'out': Permission denied", *writer, "out", under=AS_USER)
        self.assertEqual(Path("out").read_text(), "old")

    def test_no_output_replaces_the_source_under_any_name(self) -> None:
        os.symlink("m.mlir", "soft")
        os.link("m.mlir", "hard")
        os.symlink(".", "here")
        for name in ("m.mlir", "soft", "hard", "here/m.mlir"):
            for writer in WRITERS:
                self.refuse("is an input", *writer, name)
            self.refuse("is an input", "run", "m.mlir", "--input=1", f"--output=@{name}")
        self.assertEqual(Path("m.mlir").read_text(), MODULE)

    def test_nor_any_other_input(self) -> None:
        shutil.copy(PLUGIN, "plugin.so")
        for writer in WRITERS:
            self.refuse("is an input", *writer, "plugin.so", "--load-pass-plugin", "plugin.so")
        for word in ("m.mlir", "--irdl-file=m.mlir"):
            self.refuse("is an input", "record", "-o", "m.mlir", "--", OPT, word)
        Path("dumps").mkdir()
        os.symlink("../m.mlir", "dumps/1.mlir")
        self.refuse("is an input", "export", "dumps", "--format", "json", "-o", "m.mlir")
        self.assertEqual(Path("m.mlir").read_text(), MODULE)

    def test_a_refused_pipeline_leaves_the_old_trace(self) -> None:
        old = self.record()
        result = run("record", "m.mlir", "--pipeline", "no-such-pass", "-o", "run.lens")
        self.assertEqual((result.returncode, Path("run.lens").read_bytes()), (2, old))


if __name__ == "__main__":
    unittest.main()
