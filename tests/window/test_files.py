"""Opening, saving and exporting."""

import json
import os
import subprocess

from driver import PASSLENS, WindowTest
from drop import drop_file
from modules import REPEATED


class FilesTest(WindowTest):
    def test_a_file_is_found_in_the_dialog_and_then_among_the_recent_ones(self) -> None:
        (self.folder / "models").mkdir()
        (self.folder / "models" / "twice.mlir").write_text(REPEATED)
        window = self.start()
        window.click("^Open…$", "welcome")
        window.click("^models$", "dialog")
        window.expect("^twice.mlir$", "dialog")
        window.type("twi")
        window.key("Return")
        window.expect("func.func @twice", "ir")
        self.assertEqual(window.quit(), 0)

        window = self.start()
        window.click("^twice.mlir$", "welcome")
        window.expect("func.func @twice", "ir")

    def test_the_text_of_a_module_shows_while_it_is_parsed(self) -> None:
        (self.folder / "in.mlir").write_text(REPEATED)
        # The worker waits for ever to read this plugin.
        os.mkfifo(self.folder / "plugin.so")
        window = self.start("in.mlir", f"--load-pass-plugin={self.folder}/plugin.so")
        window.expect("func.func @twice", "file")
        window.click("^Cancel$", "status")
        window.expect("^Samples$", "welcome")

    def test_a_dropped_file_opens(self) -> None:
        (self.folder / "a b é.mlir").write_text(REPEATED)
        window = self.start()
        drop_file(self.display, window.identifier(), self.folder / "a b é.mlir")
        window.expect("func.func @twice", "ir")

    def test_a_saved_trace_opens_and_exports_match_the_steps(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.key("Right")
        window.expect_step(1)
        for key, name in (("ctrl+s", "in.lens"), ("ctrl+e", "in-001-cse.mlir")):
            window.key(key, "Return")
            window.expect(f"^Saved .*{name}$", "status")
        window.key("3")
        for command, name in (("patch", "cse.patch"), ("graph", "cse.svg"), ("json", "in.json")):
            window.answer("F1", f"export {command}")
            window.key("Return")
            window.expect(f"^Saved .*{name}$", "status")
        self.assertEqual(len(json.loads((self.folder / "in.json").read_text())["steps"]), 2)
        exported = (self.folder / "in-001-cse.mlir").read_text()
        self.assertEqual(exported.count("arith.addi"), 1)
        self.assertIn("arith.muli", (self.folder / "in-001-cse.svg").read_text())

        before = self.folder / "before.mlir"
        show = [PASSLENS, "show", str(self.folder / "in.lens"), "--step", "0"]
        before.write_bytes(subprocess.check_output(show))
        subprocess.run(["patch", "-s", before, self.folder / "in-001-cse.patch"], check=True)
        self.assertEqual(before.read_text(), exported)

        window.answer("ctrl+o", "in.lens")
        window.expect("in.lens$", "status")
        window.key("Right")
        window.expect("^1 removed$", "diff")

    def test_replacing_is_confirmed_and_the_input_is_never_replaced(self) -> None:
        other = self.folder / "other.mlir"
        other.write_text("kept")
        window = self.open_text(REPEATED, "cse")
        window.answer("ctrl+e", "other.mlir")
        window.expect("exists. Replace it", "dialog")
        window.key("Escape")
        window.answer("ctrl+e", "in.mlir")
        window.click("^Replace$", "dialog")
        window.expect("^Cannot write in.mlir$", "dialog")
        self.assertEqual(other.read_text(), "kept")
        self.assertEqual((self.folder / "in.mlir").read_text(), REPEATED)

    def test_a_file_that_cannot_be_opened_leaves_the_open_one(self) -> None:
        window = self.start("missing.mlir")
        window.expect("^Cannot open missing.mlir$", "dialog")
        window.key("Return")
        window.click("^mlp.mlir$", "welcome")
        window.expect("func.func @mlp", "ir")
        window.answer("ctrl+o", "gone.mlir")
        window.expect("No such file", "dialog")
        window.click("^OK$", "dialog")
        window.expect("func.func @mlp", "ir")

    def test_a_module_that_does_not_parse_shows_its_error_and_opens_once_mended(self) -> None:
        window = self.open_text(REPEATED.replace("%0, %1", "%0, %typo"), "cse")
        window.expect("^The input could not be loaded$", "banner")
        window.expect("undeclared SSA value", "diagnostics")
        window.expect("%typo", "ir")
        (self.folder / "in.mlir").write_text(REPEATED)
        window.key("ctrl+r")
        window.expect("^Paused: 0 of 1", "status")
