"""The IR, the diff and the graph."""

from driver import WindowTest
from modules import REPEATED, many_functions


class ReadingTest(WindowTest):
    def test_the_diff_folds_and_goes_from_change_to_change(self) -> None:
        window = self.open_text(many_functions(40, {10, 30}), "cse")
        window.key("Right")
        window.expect("^2 removed$", "diff")
        self.assertIsNone(window.find("@f0", "after"))
        window.click("unchanged lines$", "diff")
        window.expect("@f0", "after")
        window.key("a", "n")
        window.expect("^1 of 2$", "diff")
        window.expect("constant 1010", "after")
        window.key("n")
        window.expect("constant 1030", "after")
        window.key("p")
        window.expect("constant 1010", "after")

    def test_the_unified_diff_has_one_column(self) -> None:
        window = self.open_text(REPEATED, "convert-arith-to-llvm")
        window.key("Right")
        self.assertLess(
            window.expect("arith.muli", "before").box[0], window.expect("llvm.mul", "after").box[0]
        )
        window.key("u")
        old, new = window.expect("arith.muli", "before"), window.expect("llvm.mul", "after")
        self.assertEqual(old.box[0], new.box[0])
        self.assertLess(old.box[1], new.box[1])

    def test_selected_text_is_copied_with_its_constants(self) -> None:
        data = "".join(f"{n:08X}" for n in range(5000))
        window = self.open_text(
            f"""func.func @big() -> tensor<5000xi32> {{
              %0 = arith.constant dense<"0x{data}"> : tensor<5000xi32>
              return %0 : tensor<5000xi32>
            }}""",
            "cse",
        )
        self.assertLess(len(window.expect("arith.constant", "ir").text), 300)
        first, second = window.expect("^module", "ir"), window.expect("func.func", "ir")
        window.drag((first.box[0], first.center[1]), (second.box[2] + 20, second.center[1]))
        window.key("ctrl+c")
        window.expect("^Copied 2 lines$", "status")
        self.assertEqual(window.clipboard(), "module {\n  func.func @big() -> tensor<5000xi32> {")
        window.key("ctrl+a", "ctrl+c")
        window.expect("^Copied 6 lines$", "status")
        self.assertIn(f'dense<"0x{data}">', window.clipboard())

    def test_the_outline_find_and_go_to_line_move_the_ir(self) -> None:
        window = self.open_text(many_functions(100, set()), "cse")
        window.click("^Filter symbols$", "symbols")
        window.type("f77")
        window.expect_gone("^f0$", "symbols")
        window.key("Down", "Return")
        window.expect("func.func @f77", "ir")
        window.answer("ctrl+f", "/constant 1042")
        window.expect("func.func @f42", "ir")
        window.answer("ctrl+g", ":72")
        window.expect("func.func @f10", "ir")
        window.key("End")
        window.expect("func.func @f99", "ir")
        window.key("Home")
        window.expect("^module", "ir")

    def test_odd_names_are_shown_as_they_are(self) -> None:
        window = self.open_text(
            'func.func @"größe %s ##1 %n"() { return }', name="größe %s ##2.mlir"
        )
        window.expect("^größe %s ##1 %n$", "symbols")
        window.expect("größe %s ##2.mlir$", "status")
        window.key("3")
        window.expect("größe %s ##1 %n", "graph")
        window.key("F5")
        window.expect("^@größe %s ##1 %n ran in", "run")

    def test_the_graph_pans_zooms_and_fits(self) -> None:
        blocks = "".join(f"^b{n}:\n cf.cond_br %c, ^b{n + 1}, ^b0\n" for n in range(30))
        window = self.open_text(
            f"func.func @chain(%c: i1) {{\n cf.br ^b0\n{blocks}^b30:\n return\n}}", "cse"
        )
        window.key("3")
        window.expect("^32 blocks · 61 edges$", "graph")
        start = window.expect(r"^\^bb1\b", "graph").center
        window.drag(start, (start[0] + 70, start[1] + 40))
        self.assertEqual(window.expect(r"^\^bb1\b", "graph").center, (start[0] + 70, start[1] + 40))

        def zoom() -> int:
            return int(window.expect(r"^\d+%$", "graph").text[:-1])

        opening = zoom()
        window.xdotool("click", 4)
        window.until(lambda: zoom() > opening, "the wheel to zoom in")
        window.key("f")
        window.until(lambda: zoom() < opening, "the whole graph")

    def test_every_line_of_a_long_module_can_be_scrolled_to(self) -> None:
        window = self.open_text(many_functions(10000, {9999}), "cse")
        window.answer("ctrl+g", ":59990")
        top = window.expect("^59990$", "ir").box[1]
        window.key("Down")
        window.until(lambda: window.expect("^59990$", "ir").box[1] == top - 19, "one line's scroll")
        window.key("Right", "2")
        window.expect("constant 10999", "after")
