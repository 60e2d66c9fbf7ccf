"""Searching all steps, comparing two runs, and looking inside a pass."""

from driver import WindowTest
from modules import REPEATED

SUMS = """
func.func @main(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %two : i32
  return %b : i32
}
"""


class RunsTest(WindowTest):
    def test_a_search_leads_to_where_a_match_appears_and_vanishes(self) -> None:
        window = self.open_text(SUMS, "cse,canonicalize,cse,convert-arith-to-llvm")
        window.key("ctrl+shift+f")
        window.type("c3_i.2")
        window.expect("^First appears at step 2; last vanishes at step 4$")
        window.key("Return")
        window.expect_step(2)
        window.expect("arith.constant 3", "ir")
        window.key("ctrl+shift+f")
        window.click("^Vanishes at step 4")
        window.expect_step(4)
        window.key("ctrl+shift+f")
        window.type("[")
        window.expect("^not a regular expression")

    def test_a_pass_runs_again_only_when_asked(self) -> None:
        window = self.open_text(SUMS, "canonicalize,convert-arith-to-llvm")
        window.key("Right")
        window.click("^Rewrites$", "tabs")
        window.expect("^Look inside canonicalize$")
        window.key("r")
        window.expect("^AddIAddConstant$", "patterns")
        window.expect("arith.constant 3", "after")
        window.key("Down")
        window.expect("^2 removed|^3 removed", "diff")
        window.key("Right")
        window.expect("^Look inside convert-arith-to-llvm$")

    def test_a_comparison_opens_where_the_runs_part(self) -> None:
        (self.folder / "in.mlir").write_text(REPEATED)
        window = self.start(
            *("compare", "in.mlir", "in.mlir", "--window"),
            "--left-pipeline=symbol-dce,cse,convert-arith-to-llvm",
            "--right-pipeline=symbol-dce,convert-arith-to-llvm",
        )
        window.expect("^The runs part at step 2$", "aligned")
        window.expect_step(2)
        window.expect("^1 added$", "diff")
        window.key("Up")
        window.expect_step(1)
        window.expect("^Both runs have the same IR here$")
        window.key("e")
        window.expect("^in.mlir, step 2$", "diff")

    def test_the_other_run_can_be_chosen_in_the_window(self) -> None:
        (self.folder / "other.mlir").write_text(SUMS.replace("constant 2", "constant 5"))
        window = self.open_text(SUMS, "cse")
        window.answer("ctrl+shift+d", str(self.folder / "other.mlir"))
        window.expect("^The runs part at step 0$", "aligned")
        window.expect("arith.constant 5", "after")
