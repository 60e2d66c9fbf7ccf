"""Other compilers' logs."""

import os
import shlex
import subprocess
from pathlib import Path

from driver import PASSLENS, WindowTest

MODULE = """
func.func @repeats(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
func.func @folds(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %a = arith.subi %x, %zero : i32
  return %a : i32
}
"""
COMPILER = [
    str(Path(PASSLENS).with_name("passlens-opt")),
    "in.mlir",
    "--pass-pipeline=builtin.module(symbol-dce,func.func(cse,canonicalize))",
    f"-o={os.devnull}",
]


class LogsTest(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "in.mlir").write_text(MODULE)

    def dump(self, *flags: str) -> str:
        command = [*COMPILER, "--mlir-print-ir-after-all", *flags]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        return done.stderr

    def test_a_log_says_what_it_lacks_and_shows_one_function_alone(self) -> None:
        (self.folder / "log").write_text(self.dump())
        window = self.open(self.folder / "log")
        window.expect("^3 steps from 5 dumps$", "status")
        window.expect("does not show the IR before this pass", "notes")

        window.answer("h", "~folds")
        window.expect("^@folds alone$", "history")
        window.expect_gone("^cse$", "timeline")
        window.key("Right")
        window.expect_step(3)
        window.expect("arith.subi")
        self.assertIsNone(window.find("arith.muli"))
        window.key("h")
        window.expect("^cse$", "timeline")

    def test_a_folder_of_dumps_opens_from_the_dialog(self) -> None:
        self.dump("--mlir-print-ir-tree-dir=tree")
        window = self.start()
        window.key("ctrl+o")
        window.click("^tree$", "dialog")
        window.expect("^builtin_module", "dialog")
        window.click("^Open This Folder$", "dialog")
        window.expect("^3 steps from 5 dumps$", "status")

    def test_a_reproducer_is_replayed_only_on_request(self) -> None:
        written = self.folder / "written"
        pipeline = f"builtin.module(snapshot-op-locations{{filename={written}}})"
        stored = (
            f'{{-# external_resources: {{ mlir_reproducer: {{ pipeline: "{pipeline}" }} }} #-}}'
        )
        (self.folder / "first.mlir").write_text(f"{MODULE}{stored.replace(pipeline, 'any(cse)')}\n")
        (self.folder / "second.mlir").write_text(f"{MODULE}{stored}\n")
        window = self.open(self.folder / "first.mlir", "--run-reproducer")
        window.expect("cse", "timeline")
        window.answer("ctrl+o", str(self.folder / "second.mlir"))
        window.expect("snapshot-op-locations", "pass")
        window.key("e")
        self.assertIsNone(window.find("snapshot-op-locations", "timeline"))
        self.assertFalse(written.exists())
        window.click("^Replay$", "pass")
        window.expect("snapshot-op-locations", "timeline")
        window.key("e")
        window.expect_step(1)
        self.assertTrue(written.exists())

    def test_a_compiler_is_recorded(self) -> None:
        window = self.start()
        window.answer("ctrl+shift+r", shlex.join(COMPILER))
        window.expect(r"^3 steps from \d+ dumps$", "status")
        window.expect_step(0)
        window.expect("func.func @repeats", "ir")
