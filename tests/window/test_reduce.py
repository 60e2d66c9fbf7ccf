"""From a crashing plugin pass to a reduced reproducer, and from wrong numbers to their pass."""

import subprocess
import sys
from pathlib import Path

from driver import PASSLENS, Window, WindowTest

PLUGIN = f"--load-pass-plugin={Path(PASSLENS).parents[1] / 'tests/bin/test-plugin.so'}"
HAYSTACK = Path(__file__).parents[1] / "lit/reduce/Inputs/haystack.py"
SCALING = """
func.func @scale(%x: f32) -> f32 {
  %unused = arith.addf %x, %x : f32
  %factor = arith.constant 0.75 : f32
  %scaled = arith.mulf %x, %factor : f32
  return %scaled : f32
}
"""


class ReduceTest(WindowTest):
    def open_failure(self, how: str, *flags: str) -> Window:
        module = self.folder / "model.mlir"
        module.write_bytes(subprocess.check_output([sys.executable, HAYSTACK]))
        pipeline = f"--pipeline=cse,func.func(test-trip{{op=math.sqrt how={how}}}),canonicalize"
        window = self.open(module, PLUGIN, pipeline, *flags)
        window.command("run to end")
        window.expect_step(2)
        return window

    def test_a_crash_is_reduced_opened_and_saved_from_its_banner(self) -> None:
        window = self.open_failure("crash")
        window.click("^Reduce$", "banner")
        window.expect(r"^Reduced from 1,\d{3} ops to 3$", "reduced")
        window.expect("test-trip crashed", "banner")
        window.expect("math.sqrt %arg0", "ir")

        window.click("^Save Reproducer", "banner")
        window.key("Return")
        window.expect("^Saved as model-reduced.mlir", "reduced")
        steps = [PASSLENS, "steps", "model-reduced.mlir", "--run-reproducer", PLUGIN]
        listed = subprocess.run(steps, cwd=self.folder, capture_output=True, text=True, check=True)
        self.assertRegex(listed.stdout, "test-trip.*crashed")
        self.assertLess((self.folder / "model-reduced.mlir").stat().st_size, 400)

        window.key("ctrl+Tab")
        window.expect_gone("Reduced from", "reduced")
        window.expect_step(2)
        self.assertEqual(window.quit(), 0)

    def test_stopping_opens_the_smallest_module_so_far(self) -> None:
        window = self.open_failure("hang", "--timeout=2")
        window.key("F7")
        window.expect(r"^\d{1,3} of 1,\d{3} ops left", "reducing")
        window.click("^Stop$", "reducing")
        window.expect("stopped early", "reduced")
        window.key("ctrl+q")
        window.expect(r"The fork “Reduced to \d+ ops”")

    def test_a_reproducer_is_saved_and_confirmed(self) -> None:
        window = self.open_failure("fail")
        window.answer("shift+F7", str(self.folder / "bug.mlir"))
        window.expect("^It reproduces: 'test-trip' failed .*is refused", "saved")
        self.assertIn(
            'pipeline: "builtin.module(func.func(test-trip{op=math.sqrt how=fail}))"',
            (self.folder / "bug.mlir").read_text(),
        )

    def test_a_step_is_run_and_bisecting_finds_the_pass(self) -> None:
        (self.folder / "in.mlir").write_text(SCALING)
        window = self.open(self.folder / "in.mlir", PLUGIN, "--pipeline=cse,test-miscompile,sccp")
        window.key("5")
        window.click("^Random numbers$", "inputs")
        window.type("1000")
        window.key("Tab", "Escape", "shift+F5")
        window.expect("^The program as of step 0$", "ran")
        window.expect("^750$", "results")

        window.click("^Bisect$", "ran")
        window.expect(r"^Step 2 \(test-miscompile\) is the first to change the result", "bisect")
        window.expect("the value is 750.75, but should be 750", "bisect")
        window.expect_step(2)
        window.key("shift+F5")
        window.expect(r"^750\.75$", "results")
        window.key("ctrl+F7")
        window.click("^Show Its Diff$", "bisect")
        window.expect("arith.constant 7.507", "after")
