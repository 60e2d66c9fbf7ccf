"""Runs the commands that the manual shows. Each page gets a folder, and runs from the top down."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

import reader
from binaries import PROGRAMS, commands, flags_in, help_of
from examples import Example, examples_of, pattern_of
from pages import all_pages

# One of our programs, the word after it, and the rest up to the next program.
CALL = re.compile(r"(?:^|[ /(])(passlens(?:-opt|-run)?)(?= |$)( \w+(?= |$))?(.*?)(?= -- | \| |$)")
ASSIGNMENT = re.compile(r"\w+=('[^']*'|\S*)")
# Commands that start with these make or read the files of ours.
HELPERS = ("cc", "iree-compile", "iree-opt", "flang-22")
# A command that names one of these runs only if the check beside it succeeds.
OTHER_TOOLS = {
    "iree-compile": "command -v iree-compile",
    "iree-opt": "command -v iree-opt",
    "flang-22": "command -v flang-22",
    "kernel.py": "python3 -c 'import triton'",
}


def with_stand_ins(command: str) -> str:
    for name, stand_in in reader.STAND_INS.items():
        command = command.replace(name, stand_in)
    return command


def opens_window(command: str) -> bool:
    return "--window" in command or any(
        program == "passlens" and word.strip() not in commands()
        for program, word, _ in CALL.findall(command)
    )


def file_names(command: str) -> set[str]:
    return set(re.findall(r"[\w.-]+", command))


class CommandTest(unittest.TestCase):
    def check_flags(self, command: str) -> None:
        for program, word, rest in CALL.findall(command):
            is_command = program == "passlens" and word.strip() in commands()
            known = help_of(program, word.strip()) if is_command else help_of(program)
            # This one is for the packages, and is left out of the help.
            self.assertEqual(flags_in(rest) - flags_in(known) - {"--reference"}, set())

    def obstacle(self, command: str, folder: Path, unmade: set[str]) -> str | None:
        """Why a command cannot run here."""
        names = file_names(command)
        if names & {"ssh", "scp"}:
            return "it needs another machine"
        if opens_window(command):
            return "it opens a window; see tests/window"
        for tool in names & OTHER_TOOLS.keys():
            if reader.run(OTHER_TOOLS[tool], folder).returncode:
                return f"`{OTHER_TOOLS[tool]}` fails"
        missing = [name for name in names & unmade if not (folder / name).exists()]
        return f"the command that writes {missing[0]} was skipped" if missing else None

    def check_run(self, example: Example, script: str, folder: Path) -> None:
        ran = reader.run(script, folder)
        self.assertEqual(ran.returncode, example.status, ran.stdout[-2000:])
        for shown in example.output:
            self.assertRegex(ran.stdout, pattern_of(with_stand_ins(shown)))

    def test_examples_run(self) -> None:
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        reader.make_files(scratch / "files")
        for page in all_pages():
            folder = scratch / page.name
            assignments: list[str] = []
            unmade: set[str] = set()
            for example in examples_of(page):
                command = with_stand_ins(example.command)
                if ASSIGNMENT.fullmatch(command):
                    assignments.append(command)
                    continue
                if not CALL.search(command) and not command.startswith(HELPERS):
                    continue
                if not folder.exists():
                    shutil.copytree(scratch / "files", folder)
                with self.subTest(page=page.name, command=example.command):
                    if reason := self.obstacle(command, folder, unmade):
                        unmade.update(re.findall(r"(?: -o |>|-to=) *([\w.-]+)", command))
                        self.check_flags(command)
                        self.skipTest(reason)
                    self.check_run(example, "\n".join([*assignments, command]), folder)

    def test_commands_in_prose_have_the_flags_shown(self) -> None:
        for page in all_pages():
            for span in page.code_spans():
                is_bare = span.partition(" ")[0] in commands()
                with self.subTest(page=page.name, span=span):
                    self.check_flags(f"passlens {span}" if is_bare else span)

    def test_no_command_is_in_a_block_that_is_not_run(self) -> None:
        for page in all_pages():
            for block in page.blocks:
                if block.language not in ("sh", "console"):
                    with self.subTest(page=page.name):
                        self.assertNotRegex(block.text, rf"(?m)^(\$ )?({'|'.join(PROGRAMS)}) ")
