"""An op's history, names, pinned steps and the chart."""

from driver import Window, WindowTest
from modules import REPEATED, many_functions

EXPANDING = """
func.func @scale(%x: index) -> index {
  %0 = affine.apply affine_map<(d) -> (d * 3 + 1)>(%x)
  %1 = arith.divui %0, %x : index
  return %1 : index
}
"""


def point_at(window: Window, line: str, word: str, panel: str = "ir") -> tuple[int, int]:
    """The middle of the last `word` in a line of code that is not wrapped."""
    shown = window.expect(line, panel)
    share = (shown.text.rindex(word) + len(word) / 2) / len(shown.text)
    return round(shown.box[0] + (shown.box[2] - shown.box[0]) * share), shown.center[1]


class HistoryTest(WindowTest):
    def test_a_click_tells_an_ops_history_and_lights_up_its_descendants(self) -> None:
        window = self.open_text(EXPANDING, "lower-affine,convert-arith-to-llvm")
        window.key("1")
        window.click("affine.apply", "ir")
        window.expect("^exact$", "op")
        window.expect("^line 4 · in.mlir:3$", "op")
        window.key("Right")
        window.expect("^4 ops here descend from line 4 of step 0$", "descendants")
        self.assertEqual(window.lines("ir").count("»"), 4)
        window.expect("^step 1, lower-affine$", "op")
        window.key("Right")
        window.click("llvm.udiv", "ir")
        window.expect("llvm.udiv created from arith.divui", "op history")
        window.click("^line 5 ", "op")
        window.expect_step(0)
        window.key("x")
        window.expect_gone("»", "ir")

    def test_the_place_follows_the_op_in_the_ir_and_the_diff(self) -> None:
        window = self.open_text(many_functions(60, set(range(30))), "cse,convert-arith-to-llvm")
        window.key("1")
        window.answer("ctrl+f", "/constant 1045")
        window.key("b")
        window.expect("^arith.constant$", "op")
        height = window.expect("constant 1045", "ir").center[1]
        window.key("e")
        window.expect_step(2)
        window.settle()
        self.assertEqual(window.expect(r"llvm.mlir.constant\(1045", "ir").center[1], height)
        window.key("2", "Left")
        window.expect_step(1)
        window.expect("arith.constant 1045", "after")
        window.expect("»", "after")

    def test_names_are_explained_and_followed(self) -> None:
        caller = (
            "func.func @main(%n: i32) -> i32 { %r = call @f0(%n) : (i32) -> i32 return %r : i32 }"
        )
        window = self.open_text(many_functions(30, set()) + caller, "cse")
        window.key("End")
        window.settle()
        window.xdotool("mousemove", *point_at(window, "call @f0", "%arg0"))
        window.expect("%arg0 : i32", "tooltip")
        window.click_at(point_at(window, "call @f0", "@f0"))
        window.key("F12")
        window.expect(r"func.func @f0\(", "ir")
        window.key("alt+Left")
        window.expect("call @f0", "ir")
        window.key("alt+Right")
        window.expect(r"func.func @f0\(", "ir")
        window.settle()
        target = point_at(window, r"func.func @f0\(", "%arg0")
        window.send(1, "keydown", "ctrl", "mousemove", *target, "click", 1)
        window.xdotool("keyup", "ctrl")
        window.expect("^used on 2 lines$", "uses")
        window.expect("arith.subi", "uses")
        window.click_at(point_at(window, r"func.func @f0\(", "@f0"))
        window.key("shift+F12")
        window.click("call @f0", "uses")
        window.expect("func.func @main", "ir")

    def test_any_two_steps_are_compared(self) -> None:
        window = self.open_text(REPEATED, "cse,convert-arith-to-llvm,symbol-dce")
        window.key("m", "e")
        window.expect("^Step 3$", "diff")
        window.expect("^3 removed$", "diff")
        window.key("m")
        window.expect("^Nothing changed$", "diff")

    def test_the_chart_names_the_pass_that_blew_up(self) -> None:
        window = self.open_text(EXPANDING, "cse,lower-affine,symbol-dce")
        window.key("c")
        window.expect("^No pass has run", "chart")
        window.key("e")
        window.expect_step(3)
        window.expect("^affine$", "chart")
        window.click(r"^Grew most: lower-affine \(step 2\), \+3$", "chart")
        window.expect_step(2)
        window.expect(r"^Slowest: .*\(step [123]\)", "chart")
