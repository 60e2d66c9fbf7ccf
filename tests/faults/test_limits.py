"""Each limit of docs/limits.md: below it all works, and past it the refusal is quick and clear."""

import subprocess
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path

from faults import IS_SANITIZED, MODULE, FaultTest, header, run

MIB = 1 << 20
# CPU time, since that does not depend on what else the machine is doing.
CAPPED = [] if IS_SANITIZED else ["prlimit", f"--data={1024 * MIB}", "--cpu=10"]

NESTINGS: dict[str, Callable[[int], str]] = {
    "regions": lambda n: "func.func @f(%c: i1) {" + "scf.if %c {\n" * n + "}\n" * n + "return }",
    "arrays": lambda n: "module attributes {a.b = " + "[" * n + "]" * n + "} {}",
    "types": lambda n: "func.func private @f(" + "tuple<\n" * n + "i1" + ">" * n + ")",
    "affine": lambda n: "#a = affine_map<(d) -> " + "(" * n + "d" + ")" * n + ">",
}


def compress(path: str, pieces: Iterable[bytes]) -> None:
    """Frames may follow one another, so a piece that repeats is compressed once."""
    frames: dict[bytes, bytes] = {}
    with open(path, "wb") as file:
        for piece in pieces:
            if piece not in frames:
                frames[piece] = subprocess.check_output(["zstd"], input=piece)
            file.write(frames[piece])


class Limits(FaultTest):
    def test_nesting_in_a_module(self) -> None:
        for kind, nest in NESTINGS.items():
            with self.subTest(kind):
                Path("deep.mlir").write_text(nest(1990))
                self.succeed("record", "deep.mlir", "--pipeline=cse", "-o", "t", under=CAPPED)
                Path("deep.mlir").write_text(nest(200_000))
                message = r"deep.mlir:\d+: the nesting is deeper than the limit of 2000"
                self.refuse(message, "steps", "deep.mlir", under=CAPPED)
                self.assertRegex(run("run", "deep.mlir", under=CAPPED).stderr, message)

    def test_brackets_in_strings_and_comments_are_no_nesting(self) -> None:
        many = "{([<" * 1000
        Path("flat.mlir").write_text(f'// {many}\nmodule attributes {{a.b = "\\\\\\"{many}"}} {{}}')
        self.succeed("record", "flat.mlir", "--pipeline=cse", "-o", "t")

    def test_a_log_may_nest_without_limit(self) -> None:
        text = NESTINGS["regions"](20_000).replace("{scf", "{\nscf").replace("return }", "}\n\n")
        Path("deep.log").write_text(header(moment="Before") + text + header() + text)
        for command in (["diff", "--step=1"], ["graph"], ["devices"], ["blame", "--line=9000"]):
            self.succeed(*command, "deep.log", under=CAPPED)

    def test_a_long_line(self) -> None:
        constant = f'  %c = arith.constant dense<"0x{"3F" * 16 * MIB}"> : tensor<4194304xf32>\n'
        wide = MODULE.replace("  return", constant + "  return")
        Path("wide.log").write_text(header(moment="Before") + MODULE + header() + wide)
        self.assertLess(len(self.succeed("diff", "wide.log", "--step=1", under=CAPPED)), 10_000)

    def test_a_small_file_that_unpacks_to_terabytes(self) -> None:
        for start, filler in ((b"", b"\0"), (header().encode(), b"\n"), (b"module {", b"a")):
            compress("bomb.zst", [start, *[filler * 16 * MIB] * 65536])
            self.refuse("'bomb.zst' is over the limit for comp", "steps", "bomb.zst", under=CAPPED)

    def test_a_log_that_repeats_itself_is_no_bomb(self) -> None:
        constant = f'  %c = arith.constant dense<"0x{"00" * MIB}"> : tensor<262144xf32>\n'
        dump = header() + MODULE.replace("  return", constant + "  return")
        compress("same.zst", [dump.encode()] * 140)
        self.assertIn('"dumps": 140', self.succeed("steps", "same.zst", "--json", under=CAPPED))

    def test_a_pipe_without_an_end(self) -> None:
        self.refuse("'/dev/zero' is binary data", "steps", "/dev/zero", under=CAPPED)

    def test_graph_size(self) -> None:
        def write(count: int) -> None:
            blocks = "".join(f"^bb{n}:\n  cf.br ^bb{n + 1}\n" for n in range(count))
            function = f"func.func @f() {{\n  cf.br ^bb0\n{blocks}^bb{count}:\n  return\n}}\n"
            Path("blocks.log").write_text(header() + function)

        write(99_000)
        self.succeed("graph", "blocks.log", "--format=dot", "-o", "/dev/null", under=CAPPED)
        write(101_000)
        self.refuse("101002 nodes .* over the limit", "graph", "blocks.log", under=CAPPED)

    def test_tensor_size(self) -> None:
        Path("any.mlir").write_text(MODULE.replace("2xf32", "?xf32"))
        self.refuse("limit for a tensor", "run", "any.mlir", f"--input={1 << 40}xf32=1")
        self.refuse("is a tensor<2xf32>, but", "run", "m.mlir", f"--input={1 << 32}xf32=1")
        if CAPPED:
            self.refuse("not enough", "run", "any.mlir", f"--input={1 << 30}xf32=1", under=CAPPED)

    @unittest.skipIf(IS_SANITIZED, "sanitizers do not run under a cap on memory")
    def test_running_out_of_memory_is_an_error_and_no_crash(self) -> None:
        Path("long.log").write_text(header() + "func.func @f() {\n" + "  a.b\n" * MIB + "}\n")
        little = ["prlimit", f"--data={64 * MIB}"]
        self.refuse("error: out of memory", "diff", "long.log", "--step=1", under=little)


if __name__ == "__main__":
    unittest.main()
