"""Seeded random keys and clicks while a pipeline runs. The window must neither crash nor hang.

PASSLENS_RANDOM_ACTIONS sets how many there are, and PASSLENS_RANDOM_SEED which.
"""

import contextlib
import os
import random
import re
import signal
import string
import sys
import time

from driver import SAMPLES, Window, WindowTest

ACTIONS = int(os.environ.get("PASSLENS_RANDOM_ACTIONS", "80"))
SEED = int(os.environ.get("PASSLENS_RANDOM_SEED", "1"))
ACTIONS_IN_A_WINDOW = 400
WIDTH, HEIGHT = 1280, 720

LETTERS = list(string.ascii_lowercase)
MOVES = "Up Down Left Right Right Prior Next Home End Tab shift+Tab Return space Escape".split()
OTHERS = "bracketleft bracketright BackSpace Delete minus equal comma period".split()
FUNCTION_KEYS = [f"F{n}" for n in range(1, 13)]
KEYS = [
    *(3 * MOVES + 2 * LETTERS + 2 * list(string.digits) + OTHERS + FUNCTION_KEYS),
    *(f"shift+{key}" for key in LETTERS + FUNCTION_KEYS),
    *(f"ctrl+{key}" for key in [*LETTERS, "Tab", "Return", "minus", "equal", "0"] if key != "q"),
    *(f"ctrl+shift+{key}" for key in LETTERS),
    *(f"{held}+{key}" for held in ("ctrl", "shift", "alt", "alt+shift") for key in MOVES[:4]),
]
WORDS = ["cse", "main", "arith", "7", "0", "func.func(", "99999999999", "x"]


class RandomTest(WindowTest):
    def launch(self) -> Window:
        sample = self.chance.choice(["two-devices.mlir", "default.mlir", "mlp.mlir"])
        self.text = (SAMPLES / sample).read_text()
        (self.folder / "in.mlir").write_text(self.text)
        (self.folder / "tmp").mkdir(exist_ok=True)
        settings = self.folder / "config/passlens/window.json"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(f'{{"zoom": {self.chance.choice([1, 1, 1.5, 2])}}}')
        no_programs = dict.fromkeys(("EDITOR", "VISUAL", "TERMINAL", "BROWSER"), "")
        private = {"HOME": str(self.folder), "TMPDIR": str(self.folder / "tmp")}
        # Nobody looks at the pixels, so Mesa's software renderer need not make them.
        private["LP_NO_RAST"] = "1"
        return self.open(self.folder / "in.mlir", environment=no_programs | private)

    def slow_down(self, window: Window) -> None:
        """Lets the window's children run for a moment only, so that a pipeline lasts."""
        children = window.children()
        for number, pause in ((signal.SIGCONT, 0.006), (signal.SIGSTOP, 0)):
            for child in children:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(child, number)
            time.sleep(pause)

    def answer_safely(self, window: Window, dialog: list[str]) -> None:
        """No random text may become a path to write or a program to run. `~` is our folder."""
        if "Record a compiler" in dialog or self.chance.random() < 0.4:
            return window.key("Escape")
        name = self.chance.choice(["a.lens", "a.mlir", "a.svg", "a.html", "out"])
        if any(re.match("Open a|Compare with|Load", line) for line in dialog):
            name = self.chance.choice([name, "in.mlir"])
        window.key("ctrl+a")
        window.type(f"~/{name}")
        window.key("Return")

    def act(self, window: Window) -> None:
        chance = self.chance
        # What an action has opened is only drawn in the frame after it.
        frame = window.report()["frame"]
        window.until(
            lambda: (report := window.report())["settled"] or report["frame"] > frame, "a frame"
        )
        texts = window.texts()
        dialog = [text.text for text in texts if text.panel == "dialog"]
        if window.report()["choosesFile"] or "Record a compiler" in dialog:
            return self.answer_safely(window, dialog)
        anywhere = chance.randrange(WIDTH), chance.randrange(HEIGHT)
        aims = [text for text in texts if text.panel in ("dialog", "menu")] or texts
        aim = chance.choice(aims).center if chance.random() < 0.8 else anywhere
        kind = chance.random()
        if dialog and kind < 0.15:
            window.key("Escape")
        elif dialog and kind < 0.25:
            window.type(chance.choice(WORDS))
        elif not dialog and not window.find("^Cancel$", "status") and kind < 0.3:
            if window.find("could not be loaded", "status"):
                (self.folder / "in.mlir").write_text(self.text)
            window.key("e" if window.find("^Paused", "status") else "ctrl+r")
        elif kind < 0.6:
            window.key(chance.choice(KEYS))
        elif kind < 0.9:
            window.click_at(aim)
        elif kind < 0.94:
            window.drag(aim, anywhere)
        elif kind < 0.995:
            window.xdotool("mousemove", *aim, "click", "--repeat", 3, chance.choice([4, 5]))
        else:
            cut = chance.choice([len(self.text), chance.randrange(len(self.text))])
            (self.folder / "in.mlir").write_text(self.text[:cut])
        return None

    def test_random_actions(self) -> None:
        self.chance = random.Random(SEED)
        done = while_running = 0
        while done < ACTIONS:
            window = self.launch()
            window.key("e")
            try:
                for _ in range(min(ACTIONS_IN_A_WINDOW, ACTIONS - done)):
                    done += 1
                    self.slow_down(window)
                    while_running += bool(window.find("^Cancel$", "status"))
                    self.act(window)
            except AssertionError as error:
                # A click may have chosen Quit.
                if window.process.poll() != 0:
                    raise AssertionError(f"at action {done} of seed {SEED}: {error}") from None
            self.assertIn(window.process.poll(), (None, 0))
            window.kill()
        print(f"{done} actions, {while_running} of them during work", file=sys.stderr)
        self.assertGreater(while_running, 0)
