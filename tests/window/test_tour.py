"""The guided tour."""

from driver import WindowTest

# Each stop's title, and what must then be in view in which panel.
STOPS = [
    ("A matmul", "linalg.matmul", "ir"),
    ("One pass at a time", "linalg.generic", "after"),
    ("Fusion", "flow.dispatch.region", "ir"),
    ("Kernel and host", "flow.executable private", "ir"),
    ("Where it runs", "__device_0", None),
    ("Memory", "hal.buffer.allocate", "ir"),
    ("Loops", "scf.parallel", "ir"),
    ("Tiles", "cpu.vectorize", "ir"),
    ("Packing", "memref.alloc", "ir"),
    ("Vectors", "vector.broadcast", "ir"),
    ("Unrolling", "iter_args", "ir"),
    ("Branches", r"\^bb\d", None),
    ("The LLVM dialect", "llvm.fmul", "ir"),
    ("Assembly", "fmadd|mulps", "listing"),
    ("SPIR-V", "OpControlBarrier", "listing"),
    ("PTX", r"fma\.rn", "listing"),
]


class TourTest(WindowTest):
    def test_it_leads_from_the_welcome_page_to_machine_code(self) -> None:
        window = self.start()
        window.click("^Guided Tour$", "welcome")
        for title, pattern, panel in STOPS:
            window.expect(f"^{title}$", "tour")
            window.settle()
            window.expect(pattern, panel)
            window.key("Return")
        window.expect_gone(".", "tour")

    def test_it_ignores_the_flags_of_another_source_and_lets_the_user_stray(self) -> None:
        window = self.open_text("module {}", "cse")
        window.key("ctrl+shift+t")
        window.expect("^A matmul$", "tour")
        window.key("Return")
        window.expect("^passlens-elementwise-to-linalg$", "title")
        window.settle()
        window.key("i")
        window.expect_step(0)
        window.click("^Show It Again$", "tour")
        window.expect("^passlens-elementwise-to-linalg$", "title")
        window.key("BackSpace")
        window.expect("^A matmul$", "tour")
        window.key("ctrl+w")
        window.click("^matmul.mlir$", "welcome")
        window.expect_step(0)
        self.assertEqual(window.lines("tour"), [])
