"""An op that is merged into its twin."""

from driver import WindowTest
from modules import REPEATED


class TwinTest(WindowTest):
    def test_the_history_and_the_selection_go_on_with_the_twin(self) -> None:
        window = self.open_text(REPEATED, "cse,convert-arith-to-llvm")
        window.key("1")
        window.click("%1 = arith.addi", "ir")
        window.key("e")
        window.expect_step(2)
        window.expect("llvm.add created from arith.addi", "op history")
        window.expect("»", "ir")
        window.click("its uses went to the arith.addi on line 3", "op history")
        window.expect_step(1)
