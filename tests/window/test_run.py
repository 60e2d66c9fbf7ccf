"""The built-in pipeline, from a sample to its numbers."""

import os
import re
import struct
from unittest import mock

from driver import SAMPLES, Window, WindowTest
from modules import REPEATED


def numbers(window: Window) -> list[float]:
    return [float(text) for text in window.lines("results") if re.fullmatch(r"-?[\d.e+-]+", text)]


class RunTest(WindowTest):
    def test_open_a_sample_step_through_it_and_run_it(self) -> None:
        window = self.start()
        window.click("^default.mlir$", "welcome")
        window.expect("func.func @classify", "ir")
        window.key("Right")
        window.expect_step(1)

        window.answer("ctrl+p", "#materialize-target-devices")
        window.expect("util.global .*@host", "after")
        window.key("4")
        window.expect("^@worker$", "devices")
        window.expect("^default$", "devices")
        window.expect("^Changed by this step$", "devices")

        window.answer("ctrl+p", "#outline-device-switches")
        window.expect("outline-device-switches", "title")
        window.key("3")
        window.expect("cf.cond_br", "graph")

        window.key("5")
        window.click("^Random numbers$", "inputs")
        window.type("1")
        window.click("^Run Program$", "inputs")
        window.expect("^@classify ran in", "run")
        # Each column of the weights, summed, plus its bias; then the counts of positive scores.
        self.assertEqual(numbers(window), [4.5, 0, 1] * 4 + [2, 2, 2, 2, -1, -1])
        self.assertEqual(window.quit(), 0)

    def test_inputs_are_typed_loaded_or_generated_and_failures_are_named(self) -> None:
        header = "{'descr': '<i4', 'fortran_order': False, 'shape': (4,), }".ljust(117) + "\n"
        (self.folder / "x.npy").write_bytes(
            b"\x93NUMPY\x01\x00" + struct.pack("<H118s4i", 118, header.encode(), 10, 20, 30, 40)
        )
        window = self.open(SAMPLES / "rt-to-llvm.mlir")
        window.key("F5")
        window.expect("^@divide ran in", "run")
        self.assertEqual(len(numbers(window)), 4)

        window.click("^Load a .npy file$", "inputs")
        window.key("ctrl+a")
        window.type(str(self.folder / "x.npy"))
        window.key("Return")
        window.expect("^@.*x.npy$", "inputs")
        divisor = window.expect("^Random numbers$", "inputs").center

        def run_with(text: str) -> None:
            window.click_at(divisor)
            window.key("ctrl+a")
            window.type(text)
            window.key("Return")

        run_with("10")
        window.until(lambda: numbers(window) == [1, 2, 3, 4], "the quotients")
        run_with("0")
        window.expect("zero", "run")
        run_with("2xf32=1")
        window.expect("argument 1 of @divide", "run")

    def test_output_is_shown_and_an_endless_run_is_cancelled(self) -> None:
        window = self.open_text("""
            func.func @main() {
              vector.print str "hello from 100% native code"
              return
            }
            func.func @spin() {
              cf.br ^again
            ^again:
              %stop = arith.constant false
              %hidden = util.optimization_barrier %stop : i1
              cf.cond_br %hidden, ^done, ^again
            ^done:
              return
            }""")
        window.key("F5")
        window.expect("hello from 100% native code", "printed")
        window.click("^@main$", "inputs")
        window.click("^@spin$", "menu")
        window.expect("^@spin$", "inputs")
        window.key("F5")
        window.expect("^Running the program", "run")
        window.until(window.children, "the runner to start")
        window.click("^Cancel$", "status")
        window.expect("cancelled", "run")
        window.until(lambda: not window.children(), "the runner to end")

    def choose(self, window: Window, shown: str, item: str, panel: str = "inputs") -> None:
        window.click(f"^{shown}$", panel)
        window.click(f"^{item}$", "menu")
        window.expect(f"^{item}$", panel)

    def test_two_devices_are_compared_and_a_dispatch_leads_to_its_kernel(self) -> None:
        window = self.open_text("""
            func.func @main(%x: tensor<8x64xf32>) -> (tensor<8x64xf32>, tensor<8x64xf32>) {
              %twice = arith.addf %x, %x : tensor<8x64xf32>
              %sine = math.sin %x : tensor<8x64xf32>
              return %twice, %sine : tensor<8x64xf32>, tensor<8x64xf32>
            }""")
        window.key("5")
        self.choose(window, "As opened", "vulkan")
        self.choose(window, "Nothing", "cpu")
        window.key("F5")
        window.expect("^vulkan − cpu$", "run")
        window.expect("^identical$", "results")
        self.assertEqual(set(numbers(window)), {0})

        window.click("^Heat Map$", "run")
        window.key("End")
        window.expect("of 512 differ$", "results")
        window.key("Home")
        self.choose(window, "vulkan − cpu", "cpu", "run")
        left, _, _, bottom = window.expect(r"^-1\.9\d+$", "results").box
        window.xdotool("mousemove", round(left), round(bottom) + 12)
        window.expect(r"^\[0,\d\] = -?\d")

        window.click("^Timeline$", "run")
        window.expect("^upload 2.0 kB$", "events")
        self.assertLessEqual({"vulkan", "cpu"}, set(window.lines("lanes")))
        window.click("^main_dispatch_0", "events")
        window.expect("func.func @main_dispatch_0.*stream.binding", "ir")

    def test_a_missing_device_is_named(self) -> None:
        self.enterContext(mock.patch.dict(os.environ, CUDA_VISIBLE_DEVICES=""))
        window = self.open(SAMPLES / "default.mlir")
        window.key("5")
        self.choose(window, "As opened", "cuda")
        window.key("F5")
        window.expect("there is no device for", "run")

    def test_verifying_leads_to_the_op_that_makes_a_nan(self) -> None:
        window = self.open_text("""
            func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
              %root = math.sqrt %x : tensor<4xf32>
              return %root : tensor<4xf32>
            }""")
        window.key("5")
        window.click("^Random numbers$", "inputs")
        window.type("4,9,1,1")
        window.key("F6")
        window.expect("^1 dispatch agrees", "run")
        window.click("^4,9,1,1$", "inputs")
        window.key("ctrl+a")
        window.type("4,9,-1,1")
        window.click("^Verify$", "inputs")
        window.expect("makes a NaN", "run")
        window.expect(r"^element \[2\]", "run")
        window.expect("math.sqrt", "run")
        window.click("^Show the Op$", "run")
        window.expect_step(0)
        window.expect("math.sqrt", "ir")
        self.assertEqual(list(self.folder.glob("verify-*")), [])

    def test_a_pipeline_that_stops_short_offers_to_lower_its_last_step(self) -> None:
        window = self.open_text(REPEATED, "cse")
        window.key("F5")
        window.expect("^The last step cannot be compiled as it is$", "run")
        window.click("^Run This Step", "run")
        window.until(lambda: numbers(window), "the result")
