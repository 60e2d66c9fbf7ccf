"""The colours that carry meaning stay apart for colour-blind readers, and readable."""

import itertools
import json
import math
import unittest
from pathlib import Path

THEMES = Path(__file__).parents[2] / "assets/themes"
GROUPS = [("Added", "Removed", "Modified", "Moved"), ("Good", "Warning", "Error"), ("Cpu", "Gpu")]

Colour = tuple[float, ...]
Matrix = tuple[Colour, ...]

# On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
EYES: dict[str, Matrix] = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
    "full colour vision": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
}
# Relative to the white of D65.
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))


def linear(code: str) -> Colour:
    parts = (byte / 255 for byte in bytes.fromhex(code[1:7]))
    return tuple(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)


def apply(matrix: Matrix, colour: Colour) -> Colour:
    sums = (sum(a * b for a, b in zip(row, colour, strict=True)) for row in matrix)
    return tuple(min(max(value, 0), 1) for value in sums)


def lab(colour: Colour) -> Colour:
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 4 / 29 for t in apply(TO_XYZ, colour))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def distance(eye: Matrix, first: str, second: str) -> float:
    return math.dist(lab(apply(eye, linear(first))), lab(apply(eye, linear(second))))


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted(apply(TO_XYZ, linear(code))[1] + 0.05 for code in (first, second))
    return lighter / darker


class Colours(unittest.TestCase):
    def test_meanings_stay_apart_and_readable(self) -> None:
        for name, group in itertools.product(("dark", "light"), GROUPS):
            theme = json.loads((THEMES / f"{name}.json").read_text())
            for role in group:
                with self.subTest(theme=name, role=role):
                    self.assertGreaterEqual(contrast(theme[role], theme["Editor"]), 4.5)
            for (first, second), eye in itertools.product(itertools.combinations(group, 2), EYES):
                with self.subTest(theme=name, roles=(first, second), eye=eye):
                    self.assertGreater(distance(EYES[eye], theme[first], theme[second]), 20)
