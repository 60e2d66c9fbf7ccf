"""The graphs: their kinds, stepping, selection, and the path of a run."""

import json

from driver import SAMPLES, WindowTest

BRANCHES = """
func.func @f(%c: i1, %x: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %c, ^keep, ^ask
^keep:
  %kept = arith.muli %x, %x : i32
  return %kept : i32
^ask:
  cf.cond_br %false, ^dead, ^live
^dead:
  %lost = arith.xori %x, %x : i32
  return %lost : i32
^live:
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
"""


def long_chain(blocks: int) -> str:
    body = "".join(
        f"^b{n}:\n %k{n} = arith.constant {7000 + n} : i32\n cf.br ^b{n + 1}\n"
        for n in range(blocks)
    )
    return f"func.func @chain() {{\n cf.br ^b0\n{body}^b{blocks}:\n return\n}}"


class GraphTest(WindowTest):
    def test_stepping_marks_removed_blocks_and_moves_no_others(self) -> None:
        window = self.open_text(BRANCHES, "canonicalize")
        window.key("3")
        place = window.expect("arith.muli", "graph").box
        dead = window.expect("arith.xori", "graph").box
        window.key("Right")
        window.expect("− removed", "graph")
        self.assertEqual(window.expect("arith.muli", "graph").box, place)
        self.assertEqual(window.expect("arith.xori", "graph").box, dead)
        window.key("Left")
        window.expect_gone("− removed", "graph")
        self.assertEqual(window.expect("arith.muli", "graph").box, place)

    def test_a_device_switch_opens_whole(self) -> None:
        window = self.open(SAMPLES / "two-devices.mlir")
        window.key("ctrl+p")
        window.type("outline-device-switches")
        window.key("Return", "3")
        window.expect("^Step [1-9]", "title")
        window.settle()
        left = window.expect("^Blocks$").box[0]
        self.assertGreaterEqual(window.expect(r"^\^bb1", "graph").box[0], left)

    def test_a_block_wider_than_the_panel_opens_at_its_left_edge(self) -> None:
        window = self.open_text(
            f'func.func @f() {{\n "x.y"() {{{"a" * 200}}} : () -> ()\n return\n}}', "cse"
        )
        window.key("3", *["ctrl+equal"] * 5)
        window.settle()
        left = window.report()["panels"]["main"][0]
        self.assertGreaterEqual(window.expect("x.y", "graph").box[0], left)

    def test_search_minimap_and_the_shared_selection(self) -> None:
        window = self.open_text(long_chain(200), "cse")
        window.key("3")
        window.expect("constant 7000", "graph")
        window.answer("ctrl+f", "/constant 7150")
        window.click("constant 7151", "graph")
        window.key("1")
        window.click("constant 7156", "ir")
        window.key("3")
        window.expect("constant 7156", "graph")
        left, top, right, _ = window.report()["panels"]["minimap"]
        window.drag(((left + right) / 2, top + 20), ((left + right) / 2, top + 1))
        window.expect(r"constant 700\d", "graph")

    def test_a_case_closes_and_a_run_marks_its_path(self) -> None:
        window = self.open(SAMPLES / "outline-device-switches.mlir")
        window.key("F5")
        window.expect("ran in", "run")
        window.answer("ctrl+p", "#iree-hal-outline-device-switches")
        window.key("3")
        window.expect("^Bold: the run's path$|^did not run$", "graph")
        window.key("f")
        blocks = window.expect(r"^\d+ blocks", "graph").text
        window.click(r"^\[-\]$", "graph")
        window.expect(r"^\[\+\]$", "graph")
        self.assertNotEqual(window.expect(r"^\d+ blocks", "graph").text, blocks)

    def test_dataflow_has_lanes_and_calls_reach_variants(self) -> None:
        window = self.open(SAMPLES / "materialize-target-devices.mlir")
        window.answer("ctrl+p", "#passlens-hal-materialize-variants")
        window.expect("materialize-variants", "title")
        window.key("3")
        window.click("^Data$", "graph")
        window.expect("^@accelerator$", "graph")
        window.expect("@host → @accelerator, 16 bytes", "graph")
        window.key("g")
        window.expect("^cuda, ptx$", "graph")
        window.settle()
        window.answer("F1", "export graph")
        window.key("ctrl+a")
        window.type(str(self.folder / "calls.json"))
        window.key("Return")
        window.expect("^Saved .*calls.json$", "status")
        nodes = json.loads((self.folder / "calls.json").read_text())["nodes"]
        self.assertEqual(sum(node["kind"] == "variant" for node in nodes), 3)
