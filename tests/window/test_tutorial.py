"""Follows docs/tutorial.md. PASSLENS_SCREENSHOTS names a folder to take its pictures into."""

import os
import shutil
from pathlib import Path

from driver import SAMPLES, Window, WindowTest

PIPELINE = (
    "linalg-generalize-named-ops,one-shot-bufferize{bufferize-function-boundaries},"
    "convert-linalg-to-loops"
)


def take_picture(window: Window, name: str) -> None:
    if folder := os.environ.get("PASSLENS_SCREENSHOTS"):
        window.xdotool("mousemove", 700, 4)
        window.settle()
        window.screenshot(Path(folder) / f"tutorial-{name}.png")


class TutorialTest(WindowTest):
    def test_the_failure_is_found_reduced_and_mended(self) -> None:
        shutil.copytree(SAMPLES, self.folder / "samples")
        window = self.open(Path("samples/mlp.mlir"), "--pipeline", PIPELINE)
        window.key("Right")
        window.expect_step(1)
        window.key("Right")
        window.expect("one-shot-bufferize failed", "banner")
        take_picture(window, "failure")

        window.key("F7")
        window.expect(r"^Reduced from \d+ ops to 3$")
        window.key("ctrl+Tab")
        window.expect_step(2)
        window.key("Left")
        window.expect_step(1)

        window.key("y")
        window.expect("passes would change it")
        window.settle()
        window.click("^convert-elementwise-to-linalg$")
        window.key("6")
        take_picture(window, "try")
        window.key("shift+y")
        window.expect_step(2)
        window.key("e")
        window.expect_step(4)

        window.key("1", "ctrl+f")
        window.type("arith.mulf")
        window.settle()
        window.key("Return")
        window.click(r"arith\.mulf %", "ir")
        window.expect("created from linalg.matmul")
        window.expect(r"mlp\.mlir:15")
        take_picture(window, "history")

        window.key("x", "6", "shift+F5")
        window.expect("^@mlp ran in")
        window.click("^Heat Map$")
        window.expect("64x10xf32")
        take_picture(window, "run")
