"""Corners of what MLIR itself writes."""

import json
import subprocess
import unittest
from pathlib import Path

from faults import MODULE, OPT, FaultTest

PIPELINE = "builtin.module(sccp,builtin.module(func.func(cse,sccp)))"
DUMP = [f"--pass-pipeline={PIPELINE}", "--mlir-print-ir-after-all", "--mlir-disable-threading"]


class Mlir(FaultTest):
    def write_twins(self) -> str:
        """Only the names of their modules tell the dumps of these functions apart."""
        function = MODULE.replace("@victim", r'@"größe/\\\22"')
        names = (r"é/1", r"a\\b", r"\22q\22")
        Path("m.mlir").write_text("".join(f'module @"{name}" {{{function}}}' for name in names))
        return self.succeed("show", "m.mlir", "--pipeline", PIPELINE).rstrip() + "\n"

    def test_symbols_have_no_escapes_in_the_names_of_folders(self) -> None:
        expected = self.write_twins()
        command = [OPT, "m.mlir", *DUMP, "--mlir-print-ir-tree-dir=dumps"]
        subprocess.run(command, capture_output=True, check=True)
        self.assertEqual(self.succeed("show", "dumps"), expected)
        steps = json.loads(self.succeed("steps", "dumps", "--json"))["steps"]
        self.assertEqual([step["notes"] for step in steps[2:]], [[], []])

    def test_nor_in_the_headers_of_module_scope(self) -> None:
        expected = self.write_twins()
        command = [OPT, "m.mlir", *DUMP, "--mlir-print-ir-module-scope"]
        Path("m.log").write_bytes(subprocess.run(command, capture_output=True, check=True).stderr)
        self.assertEqual(self.succeed("show", "m.log"), expected)
        self.assertEqual(len(json.loads(self.succeed("steps", "m.log", "--json"))["steps"]), 4)

    def test_each_version_of_bytecode_is_known_by_its_content(self) -> None:
        expected = self.succeed("show", "m.mlir", "--pipeline=cse")
        for version in (0, 5, 6):
            flags = ["--emit-bytecode", f"--emit-bytecode-version={version}", "-o", "b.txt"]
            subprocess.run([OPT, "m.mlir", *flags], check=True)
            self.assertEqual(self.succeed("show", "b.txt", "--pipeline=cse"), expected)

    def test_a_reproducer_has_its_pipeline_with_escapes(self) -> None:
        pipeline = r"--pass-pipeline=builtin.module(canonicalize{disable-patterns=a\é})"
        command = [OPT, "m.mlir", pipeline, "--mlir-generate-reproducer=r.mlir"]
        subprocess.run(command, capture_output=True, check=True)
        self.assertIn(r"a\é", self.succeed("steps", "r.mlir"))


if __name__ == "__main__":
    unittest.main()
