"""The folder and the shell of someone who has all the files that the manual names."""

import os
import shutil
import subprocess
from pathlib import Path

from binaries import BIN
from pages import ROOT, Page

# The manual's names for the reader's own things, and what takes their place here.
STAND_INS = {
    "scripts/run": "passlens",
    "your-opt": "passlens-opt",
    "mlir-opt": "passlens-opt",
    "my-pass": "test-miscompile",
}

VARIABLES = {
    "EDITOR": "sed -i s/arith.mulf/arith.addf/",
    # The last pass fails on the model.
    "PASSES": "linalg-generalize-named-ops,cse,one-shot-bufferize",
}

MAKE_FILES = """
cp model.mlir a.mlir
sed s/0.75/0.5/ model.mlir | tee b.mlir >mended.mlir
passlens record samples/mlp.mlir -o mlp.lens
passlens record model.mlir -o model.lens
passlens record b.mlir -o bad.lens
cp model.lens run.lens
cp model.lens good.lens
dump() { passlens-opt "$1" --symbol-dce --inline --cse --mlir-print-ir-after-all -o /dev/null; }
dump model.mlir 2>dumps.log
dump a.mlir 2>old-compiler.log
dump b.mlir 2>new-compiler.log
passlens export model.mlir --pipeline "$PASSES" --format repro -o repro.mlir
"""


def make_files(folder: Path) -> None:
    shutil.copytree(ROOT / "samples", folder / "samples")
    shutil.copytree(ROOT / "core/runtime/include", folder / "core/runtime/include")
    shutil.copytree(Path(__file__).parent / "Inputs", folder, dirs_exist_ok=True)
    shutil.copy(BIN.parent / "tests/bin/test-plugin.so", folder / "my.so")
    [kernel] = [each for each in Page(ROOT / "docs/recipes.md").blocks if each.language == "python"]
    (folder / "kernel.py").write_text(kernel.text)
    made = run(MAKE_FILES, folder)
    assert made.returncode == 0, made.stdout


def run(script: str, folder: Path) -> subprocess.CompletedProcess[str]:
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "VISUAL")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment |= VARIABLES | {"PATH": f"{BIN}:{os.environ['PATH']}", "HOME": str(folder)}
    return subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
