"""Drives the real window under Xvfb with xdotool, and reads back the text that it draws.

No result is awaited for a fixed time: each action returns once the window has handled it, and
each expectation polls until it holds.
"""

import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
PASSLENS = os.environ.get("PASSLENS", str(ROOT / "build/bin/passlens"))
SAMPLES = ROOT / "samples"
PATIENCE_SECONDS = float(os.environ.get("PASSLENS_TEST_PATIENCE", "120"))
# GLFW takes a key that goes down within 20 ms of coming up for a held one.
KEY_GAP = ("sleep", 0.025)

T = TypeVar("T")


@dataclass(frozen=True)
class Text:
    text: str
    panel: str
    box: list[float]

    @property
    def center(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return round((left + right) / 2), round((top + bottom) / 2)


class Window:
    def __init__(
        self, arguments: list[str], folder: Path, display: str, environment: dict[str, str]
    ) -> None:
        self.report_path = folder / "frame.json"
        self.report_path.unlink(missing_ok=True)
        self.environment = os.environ | {
            "DISPLAY": display,
            "WAYLAND_DISPLAY": "",
            "LC_ALL": "C.UTF-8",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_STATE_HOME": str(folder / "state"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "PASSLENS_FRAME_REPORT": str(self.report_path),
            **environment,
        }
        self.presses = 0
        self.xdotool("mousemove", 700, 4)
        self.started_at = time.monotonic()
        self.process = subprocess.Popen([PASSLENS, *arguments], env=self.environment, cwd=folder)

    def report(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.report_path.read_bytes()))
        except FileNotFoundError:
            return {"frame": -1, "presses": 0, "settled": False, "texts": []}

    def texts(self, panel: str | None = None) -> list[Text]:
        drawn = (Text(**text) for text in self.report()["texts"])
        return [text for text in drawn if panel in (None, text.panel)]

    def lines(self, panel: str) -> list[str]:
        return [text.text for text in self.texts(panel)]

    def until(self, condition: Callable[[], T | None], what: str) -> T:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            if self.process.poll() is not None:
                raise AssertionError(f"exit status {self.process.returncode} before {what}")
            if time.monotonic() > deadline:
                shown = "\n".join(f"{text.panel}: {text.text}" for text in self.texts())
                raise AssertionError(f"gave up waiting for {what}; the window shows\n{shown}")
            time.sleep(0.02)
        return result

    def find(self, pattern: str, panel: str | None = None) -> Text | None:
        return next((text for text in self.texts(panel) if re.search(pattern, text.text)), None)

    def expect(self, pattern: str, panel: str | None = None) -> Text:
        return self.until(lambda: self.find(pattern, panel), f"'{pattern}' in {panel}")

    def expect_gone(self, pattern: str, panel: str | None = None) -> None:
        self.until(lambda: not self.find(pattern, panel), f"'{pattern}' to leave {panel}")

    def expect_step(self, index: int) -> None:
        self.expect(f"^Step {index}$", "title")

    def settle(self) -> None:
        """Waits until no work is left and nothing moves."""
        self.until(lambda: self.report()["settled"], "the window to settle")

    def xdotool(self, *arguments: object) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def send(self, presses: int, *arguments: object) -> None:
        self.presses += presses
        self.xdotool(*arguments)
        self.until(lambda: self.report()["presses"] >= self.presses, f"{arguments} to be handled")

    def key(self, *keys: str) -> None:
        for key in keys:
            self.send(1, *KEY_GAP, "key", key)

    def type(self, text: str) -> None:
        for part in re.split(r"(?<=(.))(?=\1)", text, flags=re.IGNORECASE)[::2]:
            self.send(len(part), *KEY_GAP, "type", "--delay", 4, "--", part)

    def click(self, pattern: str, panel: str | None = None) -> None:
        self.click_at(self.expect(pattern, panel).center)

    def click_at(self, point: tuple[int, int]) -> None:
        self.send(1, "mousemove", *point, "click", 1)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.send(
            1,
            *("mousemove", *map(round, start), "mousedown", 1),
            *("mousemove", *map(round, end), "mouseup", 1),
        )

    def answer(self, key: str, text: str) -> None:
        """Opens a dialog with `key`, replaces its text, and presses Enter."""
        self.key(key, "ctrl+a")
        self.type(text)
        self.key("Return")

    def command(self, words: str) -> None:
        """Runs the first command that the palette finds."""
        self.answer("F1", words)

    def screenshot(self, path: Path | str) -> None:
        subprocess.run(["import", "-window", "root", path], env=self.environment, check=True)

    def clipboard(self) -> str:
        command = ["xclip", "-out", "-selection", "clipboard"]
        return subprocess.check_output(command, env=self.environment, text=True)

    def identifier(self) -> int:
        command = ["xdotool", "search", "--pid", str(self.process.pid), "--class", "passlens"]
        return int(subprocess.check_output(command, env=self.environment).split()[-1])

    def children(self) -> list[int]:
        found: list[int] = []
        for listing in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            # A thread may end meanwhile.
            with suppress(OSError):
                found += map(int, listing.read_text().split())
        return found

    def quit(self) -> int:
        self.xdotool("key", "ctrl+q")
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def x_server(folder: Path, screen: str) -> Iterator[str]:
    """Gives the name of a new display, whose pixels are in a file in `folder`."""
    options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r", "-fbdir", str(folder)]
    with subprocess.Popen(
        ["Xvfb", *options, "-screen", "0", screen],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        assert server.stdout
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


class WindowTest(unittest.TestCase):
    """The screen is the smallest that the window promises to be usable on."""

    screen = "1280x720x24"

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.display = self.enterContext(x_server(self.folder, self.screen))

    def pixels(self) -> bytes:
        return (self.folder / "Xvfb_screen0").read_bytes()

    def start(self, *arguments: object, environment: dict[str, str] | None = None) -> Window:
        window = Window([*map(str, arguments)], self.folder, self.display, environment or {})
        self.addCleanup(window.kill)
        window.expect("^File$", "toolbar")
        return window

    def open(
        self, source: Path, *arguments: str, environment: dict[str, str] | None = None
    ) -> Window:
        window = self.start(source, *arguments, environment=environment)
        window.expect(r"^Step \d+$", "title")
        window.settle()
        return window

    def open_text(self, text: str, passes: str | None = None, name: str = "in.mlir") -> Window:
        (self.folder / name).write_text(text, encoding="utf-8")
        pipeline = [f"--pipeline=builtin.module({passes})"] if passes else []
        return self.open(self.folder / name, *pipeline)
