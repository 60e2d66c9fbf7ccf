"""Running again when the file changes on disk."""

from driver import WindowTest
from modules import REPEATED, many_functions


class WatchingTest(WindowTest):
    def test_the_step_and_the_place_in_the_text_are_kept(self) -> None:
        text = many_functions(60, set(range(40)))
        window = self.open_text(text, "cse,canonicalize,cse")
        window.key("Right", "Right", "1")
        window.expect_step(2)
        window.answer("ctrl+shift+o", "@f50")
        before = window.expect("func.func @f50", "ir")
        (self.folder / "in.mlir").write_text(REPEATED + text.replace("1050", "777"))
        window.expect("arith.constant 777", "ir")
        window.expect("^Paused: 2 of 3", "status")
        window.expect_step(2)
        self.assertEqual(window.expect("func.func @f50", "ir").box, before.box)

    def test_the_selected_op_is_kept_until_it_is_deleted(self) -> None:
        division = "  %q = arith.divui %x, %x : i32\n"
        text = f"func.func @divide(%x: i32) {{\n{division}  return\n}}\n"
        window = self.open_text(text, "symbol-dce")
        window.click("arith.divui", "ir")
        window.expect("^line 3 · in.mlir:2$", "op")
        (self.folder / "in.mlir").write_text(text + "mistake")
        window.expect("mistake", "ir")
        (self.folder / "in.mlir").write_text("func.func private @first()\n" + text)
        window.expect("^line 4 · in.mlir:3$", "op")
        (self.folder / "in.mlir").write_text(text.replace(division, ""))
        window.expect_gone("arith.divui", "ir")
        window.settle()
        window.expect_gone("^line ", "op")

    def test_saving_by_renaming_and_through_a_link_counts_each_time(self) -> None:
        (self.folder / "real").mkdir()
        target = self.folder / "real/a.mlir"
        target.write_text(REPEATED)
        (self.folder / "link.mlir").symlink_to(target)
        window = self.open(self.folder / "link.mlir", "--pipeline=builtin.module(cse)")
        for name in ("second", "third"):
            target.with_suffix(".swp").write_text(REPEATED.replace("twice", name))
            target.with_suffix(".swp").replace(target)
            window.expect(f"func.func @{name}", "ir")
        target.rename(target.with_suffix(".bak"))
        target.write_text(REPEATED)
        window.expect("func.func @twice", "ir")

    def test_the_step_comes_back_once_a_typo_is_mended(self) -> None:
        window = self.open_text(REPEATED, "cse,cse,cse")
        window.key("e")
        window.expect_step(3)
        window.key("Left", "c")
        window.expect(".", "chart")
        (self.folder / "in.mlir").write_text(REPEATED.replace("%0, %1", "%0, %typo"))
        window.expect("^The input could not be loaded$", "banner")
        (self.folder / "in.mlir").write_text(REPEATED)
        window.expect_step(2)
        window.expect("^Finished: 3 of 3", "status")
        window.expect(".", "chart")
        window.expect(".", "pass")

    def test_it_waits_for_an_open_dialog(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.key("F1")
        window.type("zoom")
        (self.folder / "in.mlir").write_text(REPEATED.replace("twice", "later"))
        window.expect("has changed, and is shown once this closes", "status")
        window.settle()
        window.expect("^zoom$", "dialog")
        window.key("Escape")
        window.expect("func.func @later", "ir")

    def test_when_it_is_switched_off_a_banner_offers_it(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.command("restart when")
        (self.folder / "in.mlir").write_text(REPEATED.replace("twice", "later"))
        window.expect("^in.mlir has changed on disk$", "changed")
        window.expect("func.func @twice", "ir")
        window.click("^Restart$", "changed")
        window.expect("func.func @later", "ir")
        window.expect_gone(".", "changed")
