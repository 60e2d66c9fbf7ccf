"""Moving through a pipeline, and passes that go wrong."""

import os
import signal

from driver import WindowTest
from modules import REPEATED, many_functions


class SteppingTest(WindowTest):
    def test_keys_and_clicks_move_through_the_steps(self) -> None:
        window = self.open_text(REPEATED, "symbol-dce,cse,cse,convert-arith-to-llvm,symbol-dce")
        window.expect("^Paused: 0 of 5", "status")
        window.key("Right")
        window.expect("^symbol-dce left the IR as it was", "diff")
        window.key("Right")
        window.expect("^1 removed$", "diff")
        window.expect("^Eliminate common sub-expressions$", "pass")
        window.expect("^This pass implements a generalized algorithm", "pass")
        window.expect("^Paused: 2 of 5", "status")
        window.key("bracketright")
        window.expect_step(4)
        window.expect("llvm.mul", "after")
        window.key("bracketleft")
        window.expect_step(2)
        window.key("Left", "Left")
        window.expect_step(0)
        window.key("e")
        window.expect_step(5)
        window.expect("^Finished: 5 of 5", "status")
        window.click("^convert-arith-to-llvm$", "timeline")
        window.expect_step(4)
        window.key("ctrl+r")
        window.expect("^Paused: 0 of 5", "status")

    def test_passes_that_change_nothing_are_folded_or_hidden(self) -> None:
        window = self.open_text(REPEATED, "symbol-dce," * 6 + "cse")
        window.key("e")
        window.expect_step(7)
        window.expect_gone("^symbol-dce$", "timeline")
        window.click("^6 passes changed nothing$", "timeline")
        window.expect("^symbol-dce$", "timeline")
        window.key("shift+h")
        window.expect_gone("^symbol-dce$", "timeline")
        window.key("Left")
        window.expect_step(0)

    def test_the_place_in_the_ir_is_kept_while_stepping(self) -> None:
        window = self.open_text(many_functions(60, set(range(40))), "cse")
        window.answer("ctrl+shift+o", "@f50")
        before = window.expect("func.func @f50", "ir")
        window.key("Right")
        window.expect_step(1)
        window.settle()
        window.expect("^312$", "ir")
        self.assertEqual(window.expect("func.func @f50", "ir").box, before.box)

    def test_a_failed_pass_leads_to_its_line(self) -> None:
        source = many_functions(30, set()) + (
            "func.func @bad(%t: tensor<4xf32>) -> tensor<4xf32> {\n"
            "  %0 = arith.addf %t, %t : tensor<4xf32>\n  return %0 : tensor<4xf32>\n}"
        )
        window = self.open_text(source, "cse,one-shot-bufferize,cse")
        window.key("e")
        window.expect("^one-shot-bufferize failed in @bad$", "banner")
        window.click("not bufferized", "diagnostics")
        window.expect("arith.addf", "ir")
        window.expect("not bufferized", "ir")
        window.key("F5")
        window.expect("no program to run", "run")

    def test_a_crashed_pass_leaves_the_earlier_steps(self) -> None:
        window = self.open_text(REPEATED, "cse,canonicalize")
        window.key("Right")
        window.expect_step(1)
        (worker,) = window.children()
        os.kill(worker, signal.SIGKILL)
        window.key("Right")
        window.expect("^canonicalize crashed$", "banner")
        window.key("Left")
        window.expect("^1 removed$", "diff")

    def test_a_hanging_pass_blocks_nothing_and_is_cancelled(self) -> None:
        window = self.open_text(REPEATED, "cse,convert-arith-to-llvm")
        window.key("Right")
        window.expect_step(1)
        (worker,) = window.children()
        os.kill(worker, signal.SIGSTOP)
        window.key("Right")
        window.expect(r"^Running convert-arith-to-llvm \(2 of 2\)", "status")
        window.key("Left")
        window.expect("func.func @twice", "ir")
        window.key("Escape")
        window.expect("^Paused: 1 of 2", "status")
        window.until(lambda: worker not in window.children(), "the worker to end")
        window.key("e")
        window.expect("llvm.mul", "after")
