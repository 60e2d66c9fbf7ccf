"""Forks beside the original, and the question before unsaved work is dropped."""

import subprocess

from driver import PASSLENS, Window, WindowTest
from drop import drop_file
from modules import REPEATED


class ForksTest(WindowTest):
    def open_with_fork(self) -> Window:
        """The fork has a subtraction in the place of the product, from step 1 on."""
        (self.folder / "in.mlir").write_text(REPEATED)
        window = self.open(
            self.folder / "in.mlir",
            "--pipeline=builtin.module(cse,symbol-dce)",
            environment={"VISUAL": "sed -i s/muli/subi/"},
        )
        window.key("Right", "1")
        window.expect_step(1)
        window.key("ctrl+i")
        window.expect("^unsaved$", "runs")
        window.expect("arith.subi", "after")
        window.key("1")
        window.expect("arith.subi", "ir")
        return window

    def test_the_original_is_kept_and_can_be_compared(self) -> None:
        window = self.open_with_fork()
        window.click("^Original$", "runs")
        window.expect("arith.muli", "ir")
        window.expect_step(1)
        window.key("ctrl+Tab")
        window.expect("arith.subi", "ir")
        window.key("o")
        window.expect("^The runs part at step 2$")
        window.expect("^Original, step", "diff")
        window.expect("arith.subi", "after")

    def test_a_fork_stays_when_the_file_changes(self) -> None:
        window = self.open_with_fork()
        (self.folder / "in.mlir").write_text(REPEATED.replace("twice", "later"))
        window.expect("changed, and was run again", "status")
        window.expect("func.func @twice", "ir")
        window.key("o")
        window.expect("^Original before it was run again, step", "diff")
        window.key("ctrl+Tab")
        window.expect("func.func @later", "ir")

    def test_a_fork_is_unsaved_again_once_its_trace_is_replaced(self) -> None:
        window = self.open_with_fork()
        window.key("ctrl+s", "Return")
        window.expect_gone("^unsaved$", "runs")
        window.key("ctrl+Tab", "ctrl+s")
        window.type(f"/{self.folder}/in-fork.lens")
        window.key("Return", "Return")
        window.expect("^unsaved$", "runs")

    def test_nothing_drops_a_fork_without_asking(self) -> None:
        window = self.open_with_fork()
        for key, verb in (("ctrl+q", "Quit"), ("ctrl+w", "Close"), ("ctrl+shift+w", "Close the")):
            window.key(key)
            window.expect(f"^{verb} .*without saving", "dialog")
            window.expect("The fork “", "dialog")
            window.key("Return")
            window.expect_gone(".", "dialog")
        drop_file(self.display, window.identifier(), self.folder / "in.mlir")
        window.expect("^Open another source without saving", "dialog")
        window.key("Escape", "ctrl+shift+w")
        window.click("^Discard$", "dialog")
        window.expect_gone(".", "runs")
        window.expect("arith.muli", "ir")
        self.assertEqual(window.quit(), 0)

    def test_the_question_leads_to_saving_the_fork(self) -> None:
        window = self.open_with_fork()
        window.expect("^Finished", "status")
        window.key("ctrl+Tab", "ctrl+q")
        window.click("^Save Trace…$", "dialog")
        window.expect("in-fork.lens$", "dialog")
        window.key("Return")
        window.expect_gone("^unsaved$", "runs")
        self.assertEqual(window.quit(), 0)
        show = [PASSLENS, "show", str(self.folder / "in-fork.lens"), "--step", "last"]
        self.assertIn("arith.subi", subprocess.check_output(show, text=True))
