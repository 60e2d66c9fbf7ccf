"""Notes, bookmarks, and what is handed to others."""

import json
import subprocess
from pathlib import Path

from driver import PASSLENS, Window, WindowTest
from modules import REPEATED


def notes_in(trace: Path) -> list[tuple[int, int | None, str]]:
    notes = json.loads(subprocess.check_output([PASSLENS, "note", trace, "--json"]))["notes"]
    return [(note["step"], note["line"], note["text"]) for note in notes]


def write_note(window: Window, text: str) -> None:
    window.key("shift+k")
    window.expect("^Note on", "dialog")
    window.type(text)
    window.key("ctrl+Return")
    window.expect_gone("^Note on", "dialog")


class ShareTest(WindowTest):
    def test_notes_are_unsaved_work_until_there_is_a_trace_and_then_go_into_it(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.click("arith.muli", "ir")
        write_note(window, "Why 100%s")
        window.expect("^Why 100%s$", "ir")
        window.key("Right")
        window.expect_step(1)
        window.key("ctrl+k", "9")
        window.expect("^Bookmark$", "timeline")
        window.expect("^2 notes not saved$", "notes")
        window.key("ctrl+q")
        window.expect("2 notes", "dialog")
        window.key("Escape", "ctrl+s", "Return")
        window.expect("^Saved in in.lens$", "notes")
        trace = self.folder / "in.lens"
        self.assertEqual(notes_in(trace), [(0, 5, "Why 100%s"), (1, None, "")])
        self.assertEqual(window.quit(), 0)

        window = self.open(trace)
        window.key("9")
        window.expect("^Why 100%s$", "notes")
        window.key("j")
        window.expect("^1 of 2: Why", "status")
        window.key("j")
        window.expect_step(1)
        window.key("ctrl+k")
        window.until(lambda: len(notes_in(trace)) == 1, "the bookmark to leave the trace")
        window.key("shift+j", "shift+k")
        window.click("^Delete$", "dialog")
        window.until(lambda: not notes_in(trace), "the note to leave the trace")

    def test_a_note_follows_its_op_when_the_file_changes(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.click("arith.muli", "ir")
        write_note(window, "Here")
        window.key("9")
        window.expect("^line 5$", "notes")
        (self.folder / "in.mlir").write_text("func.func private @first()\n" + REPEATED)
        window.expect("^line 6$", "notes")
        window.expect("^Here$", "notes")

        window.key("Right")
        window.expect_step(1)
        write_note(window, "Later")
        window.key("ctrl+r")
        window.expect("^Paused: 0 of 1", "status")
        window.expect("^Later$", "timeline")
        window.settle()
        self.assertIsNone(window.find("adrift", "notes"))
        window.key("shift+j")
        window.expect_step(1)

    def test_the_diff_is_copied_and_a_range_is_exported(self) -> None:
        window = self.open_text(REPEATED, "cse,cse")
        window.key("Right")
        window.expect_step(1)
        window.key("ctrl+shift+c")
        window.expect("^Copied the diff as Markdown$", "status")
        self.assertRegex(window.clipboard(), r"(?s)^### Step 1: `cse`.*```diff\n.*\n- .*arith.addi")

        window.key("e")
        window.expect_step(2)
        window.key("ctrl+shift+e", "Return", "Return")
        window.expect("^Saved .*in.html$", "status")
        self.assertIn("arith.muli", (self.folder / "in.html").read_text())
        window.key("ctrl+shift+e", "Down")
        window.click("^0$", "dialog")
        window.key("ctrl+a")
        window.type("nine")
        window.expect("there is no step 'nine'", "dialog")
        window.key("ctrl+a")
        window.type("cse")
        window.key("Return", "Return")
        window.expect("^Saved .*in-steps$", "status")
        names = sorted(path.name for path in (self.folder / "in-steps").iterdir())
        self.assertEqual(names, ["001-cse.mlir", "002-cse.mlir"])

        (self.folder / "in-steps/001-cse.mlir").unlink()
        window.key("ctrl+shift+e", "Down", "Return", "Return")
        window.expect("Replace the steps in it", "dialog")
        window.key("Return")
        window.until((self.folder / "in-steps/001-cse.mlir").exists, "the second export")

    def test_a_note_gets_the_keyboard_back_from_the_question(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.key("shift+k")
        window.type("abc")
        window.key("Escape")
        window.expect("without saving", "dialog")
        window.key("Escape")
        window.settle()
        window.key("End")
        window.type("def")
        window.expect("^abcdef$", "dialog")
