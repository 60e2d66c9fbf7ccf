"""The HTML export in a real browser. What it shows is compared with what the commands print."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import Browser

PASSLENS = os.environ["PASSLENS"]
SAMPLES = Path(__file__).resolve().parents[2] / "samples"

MODULE = """
func.func @twice(%x: i32, %flag: i1) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %r = scf.if %flag -> i32 {
    %c = arith.muli %a, %b : i32
    scf.yield %c : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
"""
MARKUP = "</script></title><!--<img src=x onerror=document.body.id='taken'>&amp;"


def passlens(*arguments: object) -> str:
    command = [PASSLENS, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def ask(*arguments: object) -> Any:
    return json.loads(passlens(*arguments, "--json"))


def function(name: str, body: list[str]) -> str:
    return "\n".join([f"  func.func @{name}(%arg0: i32) {{", *body, "    return", "  }"])


class PageTest(unittest.TestCase):
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.folder = Path(cls.enterClassContext(temporary))
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.complaints(), [])

    def record(self, passes: str = "cse,cse,convert-scf-to-cf") -> Path:
        module, trace = self.folder / "in.mlir", self.folder / "run.lens"
        module.write_text(MODULE)
        trace.unlink(missing_ok=True)
        passlens("record", module, "--pipeline", passes, "-o", trace)
        return trace

    def log(self, *dumps: tuple[str, str], name: str = "run.log") -> Path:
        path = self.folder / name
        header = "// -----// IR Dump After P ({}) //----- //\nmodule {{\n{}\n}}\n\n"
        path.write_text("".join(header.format(*dump) for dump in dumps), encoding="utf-8")
        return path

    def show(self, source: Path, *flags: object, place: str = "", theme: str = "dark") -> Browser:
        page = self.folder / "page.html"
        passlens("export", source, "--format", "html", "-o", page, *flags)
        self.browser.open(page, place, theme)
        return self.browser

    def test_the_keys_step_and_each_step_has_its_ir(self) -> None:
        trace = self.record()
        page = self.show(trace)
        self.assertEqual(page.texts(".step .grow"), ["input", "cse", "cse", "convert-scf-to-cf"])
        page.key("1")
        for step in range(4):
            self.assertRegex(page.text("#title"), f"^Step {step} ")
            shown = passlens("show", trace, "--step", step)
            self.assertEqual(page.texts("#view code"), shown.splitlines())
            page.key("ArrowRight")
        self.assertIn("cf.cond_br", page.text("#view .op"))
        page.key("[")
        self.assertEqual(page.text(".step.current .index"), "1")
        self.assertIn("common sub-expression", page.text("#panel .prose"))
        page.key("h")
        self.assertEqual(page.texts(".step .index"), ["0", "1", "3"])
        page.key("s", *"scf", "Enter")
        self.assertEqual(page.text("#title"), "Step 3 convert-scf-to-cf")

    def test_the_diff_is_that_of_the_command(self) -> None:
        trace = self.record()
        page = self.show(trace, place="#step=3")
        diff = ask("diff", trace, "--step", 3)
        lines = [line for hunk in diff["hunks"] for line in hunk["lines"]]
        self.assertIn(diff["summary"], page.text("#tools"))
        for _ in ("side by side", "unified"):
            for change in ("added", "removed"):
                wanted = [line["text"] for line in lines if line["change"] == change]
                self.assertTrue(wanted)
                self.assertEqual(page.texts(f".line.{change} code"), wanted)
            page.key("u")
        page.key("2", "ArrowLeft")
        self.assertIn("changed nothing", page.text("#view"))

    def test_changed_tokens_are_marked_after_any_characters(self) -> None:
        op = '    "test.op"() {{a = "é😀\x07", b = {}}} : () -> ()'
        filler = [f"    %c{index} = arith.constant {index} : i32" for index in range(20)]
        before, after = (function("f", [op.format(value), *filler]) for value in (17, 42))
        page = self.show(self.log(("a", before), ("b", after)), place="#step=b")
        self.assertEqual(page.texts("mark"), ["17", "42"])
        self.assertIn("é😀\\07", page.text(".after.modified"))
        self.assertNotIn("%c19", page.text("#view"))
        page.click(".fold")
        self.assertIn("%c19", page.text("#view"))

    def test_the_place_in_the_ir_is_kept_while_stepping(self) -> None:
        ops = [f"    %c{index} = arith.constant {index} : i32" for index in range(300)]
        log = self.log(("a", function("f", ops)), ("b", function("f", ops[50:])))
        page = self.show(log, place="#step=1&line=200")
        at_top = """[...document.querySelectorAll('#view code')].find(line =>
            line.getBoundingClientRect().top > document.querySelector('#view').offsetTop - 19)"""
        before = page.evaluate(at_top + ".textContent")
        self.assertRegex(before, r"constant 1\d\d ")
        for key in ("ArrowRight", "ArrowLeft"):
            page.key(key)
            self.assertEqual(page.evaluate(at_top + ".textContent"), before)

    def test_links_lead_to_a_step_and_a_line_and_back(self) -> None:
        page = self.show(self.record(), place="#step=1&line=3")
        self.assertIn("arith.addi", page.text(".line.current"))
        page.click(".step", "convert-scf-to-cf")
        self.assertEqual(page.evaluate("location.hash"), "#step=3&view=ir")
        page.evaluate("history.back()")
        page.until("document.querySelector('#title').textContent === 'Step 1 cse'")
        page.open(self.folder / "page.html", "#step=99")
        self.assertEqual(page.text("#notice"), "This page has no step 99")

    def test_the_graph_has_the_blocks_and_leads_to_the_ir(self) -> None:
        trace = self.record()
        page = self.show(trace, place="#step=3&view=graph")
        graph = ask("graph", trace, "--step", 3)
        self.assertEqual(len(page.texts(".node:not(.removed)")), len(graph["nodes"]))
        page.key("f")
        page.click(".node a", "arith.muli")
        page.until("document.querySelector('.line.current')")
        self.assertIn("arith.muli", page.text(".line.current"))
        page.key("3", "g", "g")
        self.assertIn("@twice", page.text(".node"))

    def test_a_range_has_its_devices_and_the_diff_of_its_first_step(self) -> None:
        module, step = SAMPLES / "default.mlir", "passlens-stream-insert-transfers"
        page = self.show(module, "--step", step)
        self.assertEqual(page.texts(".step .grow"), [step])
        self.assertIn("transfer", page.text(".line.added"))
        report = ask("devices", module, "--step", step)
        page.key("4")
        names = ["@" + device["name"] for device in report["devices"]]
        self.assertEqual(page.texts(".card strong"), names)
        self.assertTrue(report["placements"])
        for placement, shown in zip(report["placements"], page.texts(".reasons"), strict=True):
            self.assertIn(placement["reason"][0], shown)
        page.key("3", "g")
        self.assertLessEqual(set(names), set(page.texts(".lane")))

    def test_notes_are_shown_where_they_were_made(self) -> None:
        trace = self.record()
        passlens("note", trace, "--step", 1, "--line", 3, "Only one is left")
        passlens("note", trace, "--step", 3, "Blocks at last")
        page = self.show(trace)
        self.assertEqual(page.texts(".step:has(.flag) .index"), ["1", "3"])
        page.key("j")
        self.assertRegex(page.text(".line.current"), "arith.addi.*Only one is left")
        page.key("j", "9")
        self.assertIn("Blocks at last", page.text("#banners"))
        self.assertEqual(len(page.texts("#panel .entry")), 2)
        self.assertEqual(self.show(trace, "--no-notes").texts(".flag"), [])

    def test_it_opens_on_a_failure_with_its_diagnostic(self) -> None:
        module = self.folder / "typo.mlir"
        module.write_text(MODULE.replace("%a, %b", "%a, %typo"))
        page = self.show(module)
        self.assertIn("could not be loaded", page.text("#banners"))
        self.assertIn("undeclared SSA value", page.text("#panel"))
        self.assertRegex(page.text(".line:has(.remark)"), "%typo.*undeclared SSA value")

    def test_markup_in_any_name_stays_text(self) -> None:
        def module(value: int) -> str:
            target = f'#hal.device.target<"{MARKUP}"> : !hal.device'
            op = f'    "x.{MARKUP}"() {{a = {value}}} : () -> ()'
            return f'  util.global private @"d{MARKUP}" = {target}\n' + function(
                f'"{MARKUP}"', [op]
            )

        name = "<b id=taken>&lt;.log"
        trace = self.folder / "markup.lens"
        log = self.log(("a", module(1)), ("<b>", module(2)), name=name)
        passlens("record", log, "-o", trace)
        passlens("note", trace, "--step", "last", MARKUP)
        page = self.show(trace, place="#step=2")
        self.assertIn(name, page.evaluate("document.title"))
        self.assertIn(MARKUP, page.text("#banners"))
        for key in "1234":
            page.key(key, "9")
            self.assertIn("<img src=x", page.text("#view"))
            self.assertEqual(page.texts("img, #taken, #timeline b"), [])

    def test_the_policy_refuses_markup_and_other_scripts(self) -> None:
        page = self.show(self.record())
        attempt = "try { document.body.innerHTML = '<b>'; 'done' } catch (error) { error.name }"
        self.assertEqual(page.evaluate(attempt), "TypeError")
        path = self.folder / "page.html"
        intruder = "<script>document.body.id = 'taken'</script></body>"
        path.write_text(path.read_text().replace("</body>", intruder))
        page.open(path)
        self.assertEqual(page.evaluate("document.body.id"), "")
        self.assertTrue(page.complaints())
        page.events.clear()

    def test_a_long_run_stores_what_repeats_once_and_shows_every_line(self) -> None:
        def module(step: int) -> str:
            def body(index: int) -> list[str]:
                numbers = (
                    index * 1000 + op + (step if index == op == 0 else 0) for op in range(200)
                )
                return [f"    %c{at} = arith.constant {n} : i32" for at, n in enumerate(numbers)]

            return "\n".join(function(f"f{index}", body(index)) for index in range(60))

        log = self.log(*((f"p{step}", module(step * 200)) for step in range(20)))
        path = self.folder / "page.html"
        passlens("export", log, "--format", "html", "--step", 1, "-o", path)
        one_step = path.stat().st_size
        page = self.show(log, place="#step=20&view=ir&line=12000")
        self.assertLess(path.stat().st_size, one_step * 1.5)
        self.assertIn("application/zlib", path.read_text())
        lines = passlens("show", log).splitlines()
        self.assertEqual(page.text(".line.current code"), lines[11999])
        self.assertLess(len(page.texts(".line")), 1500)
        page.key("/", *"30123", "Enter", "Escape")
        self.assertIn("constant 30123", page.text(".line.current"))
        page.key("3")
        self.assertIn("16 of 60 functions", page.text("#tools"))

    def test_what_is_left_out_is_said(self) -> None:
        blocks = [f"    cf.br ^bb{index}\n  ^bb{index}:" for index in range(1, 2002)]
        long = function("f", ['    "a.b"() : () -> ()'] * 1_000_000)
        page = self.show(self.log(("a", function("f", blocks)), ("b", long)), place="#step=a")
        page.key("3")
        self.assertIn("over 2,000 nodes", page.text("#view"))
        page.key("ArrowRight")
        for view in "1234":
            page.key(view)
            self.assertIn("over 1,000,000 lines", page.text("#view"))

    def test_the_theme_follows_the_system_and_the_key(self) -> None:
        page = self.show(self.record(), theme="light")
        colour = "getComputedStyle(document.querySelector('#view')).backgroundColor"
        light = page.evaluate(colour)
        self.assertEqual(light, "rgb(255, 255, 255)")
        page.key("t")
        self.assertNotEqual(page.evaluate(colour), light)
