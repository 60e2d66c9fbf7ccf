"""The answer to a user's question is in view without scrolling, on the smallest screen."""

from driver import SAMPLES, WindowTest
from test_reduce import PLUGIN
from test_teach import TWICE

TENSOR = "tensor<1024x1024x1024x1024xf32>"


def transferred_chain(length: int) -> str:
    """Each op is on its device because the one before it is."""
    ops = "".join(f"  %v{i + 1} = math.absf %v{i} : {TENSOR}\n" for i in range(length))
    return (
        f"func.func @f(%x: {TENSOR}) -> {TENSOR} {{\n"
        f"  %v0 = flow.tensor.transfer %x : {TENSOR} to #hal.device.promise<@far>\n"
        f"{ops}  %last = math.sqrt %v{length} : {TENSOR}\n  return %last : {TENSOR}\n}}\n"
    )


def dump(header: str, *ops: str) -> str:
    body = "".join(f"    {op}\n" for op in ops)
    return (
        f"// -----// IR Dump After {header} //----- //\n"
        f"module {{\n  func.func @f(%x: {TENSOR}) {{\n{body}    return\n  }}\n}}\n\n"
    )


class JobsTest(WindowTest):
    def test_a_crash_shows_the_function_that_it_was_in(self) -> None:
        functions = (
            f"func.func @f{i}(%x: f32) -> f32 {{\n"
            f"  %0 = math.{'sqrt' if i == 30 else 'absf'} %x : f32\n  return %0 : f32\n}}\n"
            for i in range(60)
        )
        module = self.folder / "in.mlir"
        module.write_text("".join(functions))
        window = self.open(
            module, PLUGIN, "--pipeline=func.func(test-trip{op=math.sqrt how=crash})"
        )
        window.key("e")
        window.expect("^test-trip crashed in @f30$", "banner")
        window.expect(r"func\.func @f30\(", "ir")

    def test_a_long_chain_of_reasons_shows_its_cause(self) -> None:
        window = self.open_text(transferred_chain(14))
        window.click(r"math\.sqrt", "ir")
        window.key("4")
        window.expect("has the target @far", "why")

    def test_dispatches_can_be_told_apart_in_the_list_of_placements(self) -> None:
        window = self.open(SAMPLES / "two-devices.mlir")
        window.answer("ctrl+p", "#insert-transfers")
        window.expect("^passlens-stream-insert-transfers$", "title")
        window.key("4")
        window.expect("^…dispatch_0_", "placements")
        window.expect("^…dispatch_1_", "placements")

    def test_the_cursor_stays_put_when_lines_are_wrapped_anew(self) -> None:
        # These lines wrap only beside the margin that names devices, which the transfer brings.
        ops = [f'%v{i} = "some.op{i}"(%x) : ({TENSOR}) -> tensor<4xf32>' for i in range(100, 160)]
        transfer = f"%t = flow.tensor.transfer %x : {TENSOR} to #hal.device.promise<@far>"
        log = self.folder / "dumps.log"
        log.write_text(dump("A (a)") + dump("B (b)", *ops) + dump("C (c)", *ops, transfer))
        window = self.open(log)
        window.key("1", "Right")
        window.expect("some.op100", "ir")
        window.answer("ctrl+f", "/some.op130")
        window.expect("some.op130", "ir")
        window.settle()
        top = window.expect("some.op130", "ir").box[1]
        ops_in_view = sum("some.op" in line for line in window.lines("ir"))
        window.key("Right")
        window.expect("^unplaced$", "ir")
        window.settle()
        self.assertLess(sum("some.op" in line for line in window.lines("ir")), ops_in_view)
        self.assertEqual(window.expect("some.op130", "ir").box[1], top)

    def test_a_pass_of_a_log_is_found_by_its_class(self) -> None:
        log = self.folder / "dumps.log"
        log.write_text(dump("CSEPass (cse)") + dump("ConvertToStreamPass (stream-conversion)"))
        window = self.open(log)
        window.answer("ctrl+p", "#ConvertToStream")
        window.expect("^stream-conversion$", "title")

    def test_a_pass_that_the_user_adds_does_not_get_our_reason_for_it(self) -> None:
        window = self.open(SAMPLES / "matmul.mlir")
        window.key("Right")
        window.expect_step(1)
        window.key("ctrl+l")
        window.expect("^passlens-unwrap-module$", "help")
        window.type("canonicalize")
        window.key("Return", "ctrl+Return")
        window.expect("^canonicalize$", "title")
        window.expect("canonicalizations", "pass")
        self.assertIsNone(window.find("^Why:$", "pass"))

    def test_a_diff_beside_a_list_has_one_column_and_names_its_sides(self) -> None:
        window = self.open_text(TWICE, "cse")
        window.key("Right")
        window.expect_step(1)
        window.key("ctrl+shift+i")
        window.expect("^Without cse$", "runs")
        window.key("o")
        window.expect("^Original, step 1$", "diff")
        window.expect("^This run, step 0$", "diff")
        old, new = window.expect("return", "before"), window.expect("return", "after")
        self.assertEqual(old.box[0], new.box[0])
