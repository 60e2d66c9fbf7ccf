"""Menus, the keyboard, preferences and idling."""

import os
import subprocess
import time
from functools import partial

from driver import PASSLENS, SAMPLES, Window, WindowTest
from modules import REPEATED, many_functions


def tabs_left(window: Window) -> float:
    return window.expect("^IR$", "tabs").box[0]


class ShellTest(WindowTest):
    def test_the_picture_goes_on_changing_after_the_fonts_do(self) -> None:
        window = self.open_text(REPEATED, "cse")
        for key in ("ctrl+equal", "ctrl+equal", "Right", "Left"):
            before = self.pixels()
            window.key(key)
            window.settle()
            window.until(partial(self.differs_from, before), f"{key} to show on the screen")

    def differs_from(self, pixels: bytes) -> bool:
        return self.pixels() != pixels

    def test_menus_and_the_palette_run_commands(self) -> None:
        window = self.open_text(REPEATED, "cse,cse")
        window.click("^Pipeline$", "toolbar")
        window.click("^Run to End$", "menu")
        window.expect_step(2)
        window.key("ctrl+shift+p")
        window.type("back step")
        window.key("Return")
        window.expect_step(1)
        window.key("F1")
        window.type("no such thing")
        window.expect("^Nothing matches$", "dialog")
        window.key("Escape")
        window.expect_gone(".", "dialog")
        window.expect_step(1)

    def test_the_keyboard_reaches_menus_and_lists(self) -> None:
        window = self.start()
        window.key("Tab", "Return")
        window.expect("^Quit$", "menu")
        window.key("Down", "Return")
        window.expect("^Open a module", "dialog")
        window.key("Escape")
        # The menus, the bar's buttons, Open, and then the samples.
        window.key("Tab", "Tab", "Tab", "Tab", "Return")
        window.expect("func.func @classify", "ir")

    def test_the_keyboard_reaches_lines_and_names(self) -> None:
        window = self.open_text(many_functions(8, set()), "cse")
        window.key(*["ctrl+Down"] * 33, "period", "period", "ctrl+c")
        window.expect("^Copied", "status")
        self.assertEqual(window.clipboard(), "%arg0")
        window.key("comma", "F12")
        window.expect("arith.muli", "uses")
        window.key("ctrl+Up", "ctrl+Up", "shift+Down", "ctrl+c")
        window.until(lambda: "arith.constant 1004" in window.clipboard(), "the line to be copied")

    def test_undo_does_not_reach_into_an_earlier_dialog(self) -> None:
        window = self.start()
        window.key("F1")
        window.type("zoom")
        window.key("Escape", "F1", "ctrl+z")
        window.type("quit")
        window.expect("^quit$", "dialog")

    def test_a_panel_can_take_the_whole_window(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.key("F11")
        window.expect_gone(".", "timeline")
        window.key("F11")
        window.expect("^cse$", "timeline")

    def test_the_keyboard_moves_the_edges_of_panes(self) -> None:
        window = self.open_text(REPEATED, "cse")
        left, _, _, bottom = window.report()["panels"]["main"]
        window.key("ctrl+shift+Right", "ctrl+shift+Up")
        window.settle()
        self.assertGreater(window.report()["panels"]["main"][0], left)
        self.assertLess(window.report()["panels"]["main"][3], bottom)

    def test_the_keyboard_moves_a_divider_within_a_panel(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.expect("twice", "symbols")
        edge = window.report()["panels"]["symbols"][0]
        window.key("alt+shift+Left")
        window.until(lambda: window.report()["panels"]["symbols"][0] < edge, "the list to widen")

    def test_theme_zoom_and_layout_are_remembered(self) -> None:
        window = self.open_text(REPEATED, "cse")
        default = tabs_left(window)
        edge = window.report()["panels"]["timeline"][2]
        window.drag((edge, 300), (edge + 100, 300))
        window.until(lambda: abs(tabs_left(window) - default - 100) <= 1, "the pane to widen")
        window.key("ctrl+t", "ctrl+equal", "ctrl+equal")
        window.settle()
        zoomed = tabs_left(window)
        self.assertAlmostEqual(zoomed / (default + 100), 1.2, delta=0.02)
        self.assertEqual(window.quit(), 0)
        self.assertIn('"light"', (self.folder / "config/passlens/window.json").read_text())

        window = self.open(self.folder / "in.mlir")
        self.assertEqual(tabs_left(window), zoomed)
        window.key("ctrl+0")
        window.answer("F1", "reset layout")
        window.until(lambda: tabs_left(window) == default, "the default layout")

    def test_damaged_settings_give_the_defaults(self) -> None:
        for name, text in (
            ("config/passlens/window.json", '{"zoom": "big", "panes": [null], "theme": 3}'),
            ("state/passlens/recent.json", "[1, {"),
        ):
            (self.folder / name).parent.mkdir(parents=True)
            (self.folder / name).write_text(text)
        self.start().expect("^The files that you open are listed here", "welcome")

    def test_an_idle_window_draws_nothing(self) -> None:
        window = self.open(SAMPLES / "mlp.mlir")
        window.key("Right", "F1")

        def stays_still() -> bool:
            frame = window.report()["frame"]
            time.sleep(1)
            return bool(window.report()["frame"] == frame and window.report()["settled"])

        window.until(stays_still, "a second without a frame")

    def test_without_a_display_it_says_so(self) -> None:
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        result = subprocess.run([PASSLENS], env=environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("no display", result.stderr)
