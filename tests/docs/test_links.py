"""Every link of the manual leads somewhere, and every page and command can be found."""

import re
import unittest

from binaries import commands
from pages import ROOT, Page, all_pages


class LinkTest(unittest.TestCase):
    def test_links_and_anchors_resolve(self) -> None:
        for page in all_pages():
            for link in page.links():
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = link.partition("#")
                    target = (page.path.parent / name).resolve() if name else page.path
                    self.assertTrue(target.exists(), "there is no such file")
                    if anchor:
                        self.assertIn(anchor, Page(target).anchors())

    def test_the_readme_lists_every_page(self) -> None:
        listed = {link.partition("#")[0] for link in Page(ROOT / "README.md").links()}
        pages = {f"docs/{path.name}" for path in ROOT.glob("docs/*.md")}
        self.assertEqual(pages - listed, set())

    def test_every_image_is_shown(self) -> None:
        shown = {page.path.parent / link for page in all_pages() for link in page.links()}
        self.assertEqual(set(ROOT.glob("docs/images/*")) - shown, set())

    def test_each_command_links_to_its_description(self) -> None:
        table = Page(ROOT / "docs/commands.md").prose
        linked = re.findall(r"^\| \[`(\w+)`\]\(", table, re.MULTILINE)
        self.assertCountEqual(linked, commands())
