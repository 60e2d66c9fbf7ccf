"""Breakpoints, and passes that have to be stopped."""

from pathlib import Path

from driver import PASSLENS, WindowTest

PLUGIN = Path(PASSLENS).parents[1] / "tests/bin/test-plugin.so"
MODULE = """\
func.func @loop(%m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}
func.func @victim(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  return %x : i32
}
"""


class DebuggingTest(WindowTest):
    def test_runs_until_an_op_appears_and_continues_to_a_breakpoint(self) -> None:
        window = self.open_text(MODULE, "cse,lower-affine,cse,convert-scf-to-cf,symbol-dce")
        window.answer("shift+F8", "scf.for")
        window.expect_step(2)
        window.expect("^Stopped: scf.for appears$", "until")
        window.settle()
        self.assertEqual(len(window.children()), 1, "the worker waits to go on")

        window.key("shift+F8")
        window.type("convert")
        window.key("shift+Return")
        window.expect("^convert-scf-to-cf has run$", "breakpoints")
        window.key("F8")
        window.expect_step(4)

        # Steps that have run are stopped at too.
        window.key("Left", "F9", "i", "F8")
        window.expect_step(2)
        window.key("F8")
        window.expect("^Stopped: cse#2 has run$", "until")

        window.answer("shift+F8", "@nobody")
        window.expect("^No later step where @nobody changes$", "until")

    def test_stop_names_the_function_that_hung(self) -> None:
        (self.folder / "in.mlir").write_text(MODULE)
        window = self.open(
            self.folder / "in.mlir",
            f"--load-pass-plugin={PLUGIN}",
            "--pipeline=symbol-dce,func.func(test-trip{op=arith.addi how=spawn file=started})",
        )
        window.key("e")
        window.until((self.folder / "started").exists, "the pass to start its child")
        window.key("Escape")
        window.expect("^Stopped test-trip in @victim$", "stopped")
        window.expect_step(1)
        window.click("^Show Stack$")
        window.expect("TripPass::trip", "dialog")

    def test_a_pass_that_breaks_the_verifier_shows_its_one_change(self) -> None:
        (self.folder / "in.mlir").write_text(MODULE)
        window = self.open(
            self.folder / "in.mlir",
            f"--load-pass-plugin={PLUGIN}",
            "--pipeline=func.func(test-trip{op=arith.addi how=verifier})",
        )
        window.key("e")
        window.expect_step(1)
        window.key("2")
        window.expect("^1 arith.addi modified", "diff")

    def test_a_symbol_is_named_without_its_escapes(self) -> None:
        window = self.open_text(MODULE.replace("@victim", '@"victimé"'), "symbol-dce,cse")
        window.key("shift+F8")
        window.type("@vic")
        window.expect("^@victimé changes$", "dialog")
        window.key("Return")
        window.expect_step(2)
