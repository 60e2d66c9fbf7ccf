"""Editing the pipeline and the IR, each of which forks the run."""

from driver import WindowTest
from test_debugging import MODULE, PLUGIN


class EditingTest(WindowTest):
    def test_passes_are_added_moved_disabled_and_removed(self) -> None:
        (self.folder / "in.mlir").write_text(MODULE)
        window = self.open(
            self.folder / "in.mlir",
            f"--load-pass-plugin={PLUGIN}",
            "--pipeline=symbol-dce,cse,lower-affine,inline",
        )
        window.key("e")
        window.expect_step(4)
        window.key("ctrl+l")
        window.expect("^inline$", "help")
        window.key("Delete", "Up", "space")

        window.type("test-tri")
        window.expect("^Misbehave at the first op", "completions")
        window.key("Tab")
        window.type("{o")
        window.expect("^The op to trip over$", "completions")
        window.key("Tab")
        window.type("none colour=red")
        window.key("Return")
        window.expect("has no option 'colour'", "problem")
        window.key("Escape")

        window.type("canonicalize{top-down=f")
        window.key("Return", "alt+Down")
        window.click("^Copy$", "dialog")
        wanted = "builtin.module(symbol-dce,lower-affine,canonicalize{top-down=false})"
        window.until(lambda: window.clipboard() == wanted, "the pipeline on the clipboard")
        window.key("ctrl+Return")
        window.expect_step(2)
        window.expect("^lower-affine$", "title")
        window.expect("^canonicalize$", "timeline")
        self.assertFalse(window.find("^cse$", "timeline"))

    def test_an_edit_that_does_not_parse_is_kept_until_it_does(self) -> None:
        window = self.open_text(MODULE, "symbol-dce,canonicalize")
        window.key("Right")
        window.expect_step(1)
        window.key("1", "F2")
        window.expect("@loop", "editor")
        window.key("ctrl+f")
        window.type("addi")
        window.key("Escape")
        window.type("mul")
        window.key("ctrl+Return")
        window.expect("custom op 'arith.mul' is unknown", "editor")
        window.expect(r"^Line 9 of", "dialog")

        window.click("^Discard…$")
        window.click("^Keep Editing$")
        window.key("ctrl+f", "ctrl+a")
        window.type("mul ")
        window.key("Escape")
        window.type("muli ")
        window.key("ctrl+Return")
        window.expect_step(2)
        window.expect("^edit$", "title")
        window.expect(r"arith\.muli", "after")
        window.expect("^canonicalize$", "timeline")

    def test_an_input_that_does_not_parse_is_mended_in_the_users_editor(self) -> None:
        (self.folder / "in.mlir").write_text(MODULE.replace("arith.addi", "arith.typo"))
        window = self.open(
            self.folder / "in.mlir",
            "--pipeline=cse",
            environment={"VISUAL": "sed -i s/typo/subi/"},
        )
        window.expect("could not be loaded")
        window.key("ctrl+i")
        window.expect_gone("could not be loaded")
        window.expect(r"arith\.subi")
        self.assertIn("typo", (self.folder / "in.mlir").read_text())
