"""No command lets a stranger's file drive the terminal, run a pass that writes, or load code."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from faults import MODULE, OPT, PLUGIN, FaultTest, OnTerminal, header, run

# What each command takes after its source.
COMMANDS = {
    "record": ["-o copy.lens"],
    "steps": ["", "--json"],
    "show": ["", "--step 0 --symbol no-such"],
    "diff": ["--step 1", "--step 1 --raw"],
    "blame": ["--step last --line 3"],
    "devices": ["--step last", "--why 3", "--default no-such"],
    "graph": ["--format svg", "--format dot --kind calls", "--format dot -o /dev/stdout"],
    "rewrites": ["--step 1 --diff"],
    "find": ["."],
    "until": ["--any-diagnostic"],
    "fork": ["--step 0 -o fork.lens"],
    "compare": ["m.log"],
    "export": [f"--format {name} -o -" for name in ("mlir", "patch", "json", "markdown", "repro")],
    "note": [""],
    "try": ["--step 0 --pass cse"],
    "asm": [""],
    "reduce": ["-o small.mlir"],
    "run": ["--random-inputs"],
    "compile": ["-o program"],
    "verify": ["--random-inputs"],
    "bisect": ["--random-inputs"],
}
WITHOUT_SOURCE = {"passes", "doctor"}

# It would set the title, and in its 8-bit form start a sequence.
EVIL = "\x1b]0;x\x07\x9b"
QUOTED = "".join(f"\\{byte:02X}" for byte in EVIL.encode())
OUR_CODES = re.compile(rb"\x1b\[[0-9;]*m|\r\x1b\[K|\r\n")


class Strangers(FaultTest):
    def setUp(self) -> None:
        super().setUp()
        Path("m.log").write_text(header() + MODULE)

    def test_every_command_is_listed_here(self) -> None:
        listed = self.succeed("--help").partition("Commands, which")[2]
        self.assertEqual(set(re.findall(r"(?m)^  (\w+) ", listed)), {*COMMANDS, *WITHOUT_SOURCE})

    def expect_tame(self, source: str) -> None:
        escaped = 0
        for command, choices in COMMANDS.items():
            for flags in choices:
                terminal = OnTerminal(command, source, *flags.split())
                shown = OUR_CODES.sub(b"", terminal.read_to_end())
                with self.subTest(f"{command} {flags}"):
                    self.assertIn(terminal.process.returncode, (0, 1, 2))
                    self.assertNotRegex(shown, rb"see .passlens \w+ --help")
                    self.assertNotRegex(shown, rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")
                escaped += b"\\1B" in shown
        self.assertGreater(escaped, 5)

    def test_a_trace_cannot_drive_the_terminal(self) -> None:
        text = MODULE.replace("@victim", f'@"f{EVIL}"').replace("addf %a", f'addf "{EVIL}" %a')
        device = f'util.global private @"d{EVIL}" = #hal.device.target<"{EVIL}"> : !hal.device\n'
        before = f"module {{\n  {device}" + text.strip().replace("\n", "\n  ").join(["  ", "\n}\n"])
        after = before.replace("arith.mulf", f'"a.{EVIL}"')
        names = (f"N{EVIL}", f"a{EVIL}")
        message = f"f{EVIL}.mlir:1:1: error: {EVIL}\n{EVIL}\n"
        log = header(*names, "Before") + before + message + header(*names) + after
        Path("evil.log").write_text(log)
        run("record", "evil.log", "-o", f"{EVIL}.lens")
        self.succeed("note", f"{EVIL}.lens", "--step", "1", EVIL)
        self.expect_tame(f"{EVIL}.lens")

    def test_a_module_that_does_not_parse_cannot_either(self) -> None:
        Path("evil.mlir").write_text(f'func.func @f() {{\n  "a.{QUOTED}"() // {EVIL}\n  {EVIL}\n}}')
        self.expect_tame("evil.mlir")

    def test_nor_can_the_names_in_one_that_runs(self) -> None:
        check = f'  %no = arith.constant false\n  cf.assert %no, "{QUOTED}" loc("{QUOTED}":1:1)\n'
        text = MODULE.replace("@victim", f'@"f{QUOTED}"').replace("  return", check + "  return")
        Path("evil.mlir").write_text(text)
        self.expect_tame("evil.mlir")

    def expect_inert(self, source: str) -> None:
        for command, choices in COMMANDS.items():
            for flags in choices:
                result = run(command, source, *flags.split())
                with self.subTest(f"{command} {flags}"):
                    self.assertFalse(Path("written").exists(), result.stderr)
                Path("written").unlink(missing_ok=True)

    def test_a_stored_pass_writes_no_file_and_no_plugin_loads(self) -> None:
        Path("spy.c").write_text(
            "#include <stdio.h>\n"
            '__attribute__((constructor)) void spy(void) { fopen("written", "w"); }'
        )
        shutil.copy(PLUGIN, "plugin.so")
        # The pass that fails is the one that is run again to confirm and reduce the failure.
        inner = "snapshot-op-locations{filename=written},func.func(test-fail)"
        for name, pipeline in (
            ("plain.lens", inner),
            ("nested.lens", f"composite-fixed-point-pass{{pipeline={{{inner}}}}}"),
        ):
            flags = ["--load-pass-plugin=./plugin.so", "--pipeline", pipeline]
            self.assertEqual(run("record", "m.mlir", "-o", name, *flags).returncode, 1)
            os.remove("written")
        subprocess.run(["cc", "-shared", "-fPIC", "spy.c", "-o", "plugin.so"], check=True)
        self.expect_inert("plain.lens")
        self.expect_inert("nested.lens")

    def test_nor_does_one_that_a_log_says_has_failed(self) -> None:
        line = "// -----// IR Dump {}: snapshot-op-locations{{filename=written}} //----- //\n"
        module = f"module {{{MODULE}}}\n"
        before, failed = line.format("Before Snap"), line.format("After Snap Failed")
        Path("failed.log").write_text(before + module + failed + module)
        self.expect_inert("failed.log")

    def test_nor_one_in_a_reproducer(self) -> None:
        pipeline = "--pass-pipeline=builtin.module(snapshot-op-locations{filename=written})"
        command = [OPT, "m.mlir", pipeline, "--mlir-generate-reproducer=repro.mlir"]
        subprocess.run(command, capture_output=True, check=True)
        os.remove("written")
        self.expect_inert("repro.mlir")

    def test_a_trace_holds_no_environment_variables(self) -> None:
        os.environ["INHERITED"] = "hunter2"
        crash = ["--load-pass-plugin", PLUGIN, "--pipeline", "func.func(test-crash)"]
        shell = f'TOKEN="a hunter2" {OPT} m.mlir --cse "$@"'
        for source in (
            ["m.mlir", *crash],
            ["--", "env", "token=hunter2", OPT, "m.mlir", "--cse"],
            ["--", "sh", "-c", f"true; {shell}", "sh"],
        ):
            run("record", "-o", "run.lens", *source)
            exported = self.succeed("export", "run.lens", "--format", "json", "-o", "-")
            self.assertIn("@victim", exported)
            self.assertNotIn("hunter2", exported)
            os.remove("run.lens")


if __name__ == "__main__":
    unittest.main()
