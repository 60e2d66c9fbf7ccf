"""Devices in the IR, the reasons for a placement, and trying another."""

from driver import SAMPLES, Window, WindowTest

AMBIGUOUS = """\
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = flow.tensor.transfer %x : tensor<4xf32> to #hal.device.promise<@left>
  %1 = flow.tensor.transfer %0 : tensor<4xf32> to #hal.device.promise<@right>
  %2 = flow.tensor.transfer %1 : tensor<4xf32> to #hal.device.promise<@left>
  %3 = flow.tensor.transfer %2 : tensor<4xf32> to #hal.device.promise<@left>
  %4 = arith.addf %1, %3 : tensor<4xf32>
  return %4 : tensor<4xf32>
}
"""


class DevicesTest(WindowTest):
    def open_placed(self) -> Window:
        window = self.open(SAMPLES / "two-devices.mlir")
        window.answer("ctrl+p", "#insert-transfers")
        window.expect("^passlens-stream-insert-transfers$", "title")
        window.key("4")
        window.expect("^Every op has a device", "placements")
        return window

    def test_a_name_in_the_ir_leads_to_the_chain_and_back(self) -> None:
        window = self.open(SAMPLES / "two-devices.mlir")
        window.expect("^@second$", "ir")
        window.click_at([t for t in window.texts("ir") if t.text == "@second"][-1].center)
        window.expect(r"^math\.sqrt$", "why")
        window.click("has the target @second", "why")
        window.expect("flow.tensor.transfer", "ir")
        window.key("4")
        window.expect(r"^math\.sqrt$", "why")

    def test_opens_on_the_op_that_is_selected_in_the_ir(self) -> None:
        window = self.open(SAMPLES / "two-devices.mlir")
        # The lines wrap anew when the devices' margin comes.
        window.expect("^@first$", "ir")
        window.click(r"arith\.mulf", "ir")
        window.key("4")
        window.expect("^argument 0 of @main has the affinity @first$", "why")

    def test_goes_to_the_first_ambiguous_op(self) -> None:
        window = self.open_text(AMBIGUOUS)
        window.key("4")
        window.expect("^1 round trip$", "placements")
        window.expect("^same device$", "placements")
        window.click("^Transfers$", "placements")
        window.expect("^round trip: it left on line 4$", "placements")
        window.click("^1 unplaced$", "placements")
        window.expect("^ambiguous$", "ir")
        window.key("4")
        window.expect("^ambiguous: its operands are on @left and @right", "why")

    def test_pinning_shows_what_moves_and_keeps_the_original(self) -> None:
        window = self.open_placed()
        window.expect("^transfers: 1 → 2$", "devices")
        window.click("^it has its own stream.affinity$", "placements")
        window.click("^What if it is pinned", "why")
        window.click("^Pin to @second$")
        window.expect("^Moved$", "what-if")
        moved = [line for line in window.lines("what-if") if line.startswith(("@", "flow."))]
        self.assertEqual(moved[:3], ["flow.dispatch", "@first", "@second"])
        window.click("^Back$", "what-if")
        window.expect("^@first$", "why")

    def test_tries_another_default(self) -> None:
        window = self.open_placed()
        window.click("^Try as default$", "devices")
        window.expect("^result 0 of @main$", "what-if")
