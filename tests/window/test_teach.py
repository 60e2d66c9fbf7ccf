"""Explanations, the documentation of ops, trying passes, and machine code."""

from driver import SAMPLES, WindowTest

TWICE = """
func.func @main(%x: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %a, %b : i32, i32
}
"""

LOG = """// -----// IR Dump After CSEPass (cse) //----- //
module {
  func.func @main(%x: i32) -> i32 {
    %0 = alien.twist %x : i32
    %1 = arith.muli %0, %0 : i32
    return %1 : i32
  }
}
"""


class TeachTest(WindowTest):
    def test_a_builtin_pass_says_why_and_what_to_look_for(self) -> None:
        window = self.open(SAMPLES / "matmul.mlir")
        window.key("Right")
        window.expect("^Why:$", "pass")
        window.key("shift+F1")
        window.expect("^passlens-unwrap-module$", "page")
        window.type("loop-tile")
        window.expect("^affine-loop-tile$", "page")
        window.expect("^cache-size$", "page")

    def test_a_log_has_the_documentation_of_upstream_passes_and_ops(self) -> None:
        window = self.open_text(LOG, name="dumps.log")
        window.expect("^Eliminate common sub-expressions$", "pass")
        window.expect("generalized algorithm", "pass")
        line = window.expect("arith.muli", "ir")
        left, _, right, _ = line.box
        across = left + (right - left) * (line.text.index("muli") / len(line.text))
        window.xdotool("mousemove", round(across), line.center[1])
        window.expect("^arith.muli: Integer multiplication", "tooltip")
        window.key("q")
        window.expect("^arith.muli$", "page")
        window.key("Next", "Next")
        window.expect("^Operands$", "page")
        window.key("Escape")

        window.click("alien.twist", "ir")
        window.key("q")
        window.expect("^There is no page for alien.twist$", "page")
        window.key("Escape", "y")
        window.expect("cannot read this IR", "try")

    def test_a_pass_that_would_change_the_ir_shows_its_diff_and_forks(self) -> None:
        window = self.open_text(TWICE, "symbol-dce")
        window.key("y")
        window.expect(r"^\d+ of \d+ passes would change it$", "trials")
        window.click("^convert-arith-to-llvm$", "trials")
        window.expect("llvm.mul", "after")
        window.key("shift+y")
        window.expect_step(1)
        window.expect("^convert-arith-to-llvm$", "title")
        window.key("Right")
        window.expect("^symbol-dce$", "title")

    def test_machine_code_needs_a_lowered_module_or_a_target(self) -> None:
        window = self.open_text(TWICE, "cse")
        window.key("0")
        window.expect("^There is no machine code$", "code")
        window.click("^CPU$", "code")
        window.click("^main$", "symbols")
        window.expect("imull", "listing")
