"""Damaged, foreign, newer and hostile `.lens` files."""

import os
import shutil
import sqlite3
import struct
import subprocess
import sys
import unittest
from contextlib import closing
from pathlib import Path

from faults import FaultTest, snapshots

PAGE = 1024


def change(path: str, script: str) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def root_page(path: str, table: str) -> int:
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return int(database.execute(query, [table]).fetchone()[0])


class Traces(FaultTest):
    def setUp(self) -> None:
        super().setUp()
        self.bytes = self.record()

    def refuse_after(self, script: str, message: str) -> None:
        Path("t.lens").write_bytes(self.bytes)
        change("t.lens", script)
        before = Path("t.lens").read_bytes()
        self.refuse(f"'t.lens' {message}", "show", "t.lens")
        self.assertEqual(Path("t.lens").read_bytes(), before)

    def test_foreign_and_newer_files_are_named(self) -> None:
        self.refuse_after("PRAGMA application_id = 7", "is an SQLite database, but not a passlens")
        self.refuse_after("PRAGMA user_version = 99", "was written in format 99 by passlens .*upd")

    def test_damage_is_named(self) -> None:
        for script in (
            "UPDATE packs SET data = substr(data, 1, 20)",
            "UPDATE packs SET base = id",
            "UPDATE steps SET id = id + 100",
            "UPDATE steps SET manifest = 'text'",
            "DELETE FROM packs",
            "DELETE FROM trace",
            "DROP TABLE steps",
            "PRAGMA user_version = 0",
        ):
            with self.subTest(script):
                self.refuse_after(script, "is damaged")
        for length in (16, 99, 100, PAGE, len(self.bytes) - PAGE):
            Path("t.lens").write_bytes(self.bytes[:length])
            self.refuse("'t.lens' is damaged", "show", "t.lens")

    def test_a_lost_row_is_not_taken_for_a_shorter_run(self) -> None:
        change("run.lens", "CREATE TABLE later(x); INSERT INTO later VALUES (1), (2)")
        content = bytearray(Path("run.lens").read_bytes())
        content[(root_page("run.lens", "later") - 1) * PAGE + 4] -= 1  # Its number of rows.
        Path("run.lens").write_bytes(content)
        self.refuse("is damaged .*'later' is broken", "steps", "run.lens")

    def test_nothing_in_the_schema_is_computed(self) -> None:
        rename = "ALTER TABLE steps RENAME TO s;"
        self.refuse_after(f"{rename} CREATE VIEW steps AS SELECT * FROM s", "is damaged")
        self.refuse_after(
            f"{rename} CREATE TABLE steps(id, manifest, info AS (zeroblob(id)))",
            "is damaged .*computed column",
        )
        self.refuse_after(
            f"{rename} CREATE VIRTUAL TABLE steps USING fts5(id, info, manifest)", "is damaged"
        )

    def test_a_table_without_an_end_is_not_read_to_it(self) -> None:
        # Each of twelve pages names the next one a hundred times.
        content = bytearray(self.bytes)
        root, count = root_page("run.lens", "packs"), len(content) // PAGE
        top = slice((root - 1) * PAGE, root * PAGE)
        content += content[top]
        for child in range(count + 1, count + 13):
            page = struct.pack(">BHHHBI", 5, 0, 100, PAGE - 8, 0, child)
            page += struct.pack(">H", PAGE - 8) * 100
            page = page.ljust(PAGE - 8, b"\0") + struct.pack(">IB3x", child, 1)
            content += page
        content[top] = content[-PAGE:]
        content[28:32] = struct.pack(">I", len(content) // PAGE)
        Path("run.lens").write_bytes(content)
        self.refuse("'run.lens' is damaged", "steps", "run.lens")

    def test_what_a_later_release_adds_is_passed_over_and_kept(self) -> None:
        change("run.lens", "CREATE TABLE later(x); ALTER TABLE steps ADD COLUMN later")
        self.succeed("record", "run.lens", "-o", "copy.lens")
        change("copy.lens", "SELECT * FROM later")
        self.assertEqual(snapshots("copy.lens"), snapshots("run.lens"))

    def leave_half_a_write(self) -> None:
        script = """import os, sqlite3
database = sqlite3.connect("run.lens", isolation_level=None)
for text in ("PRAGMA cache_size = 1", "BEGIN", "UPDATE packs SET data = zeroblob(100000)"):
    database.execute(text)
os._exit(0)"""
        subprocess.run([sys.executable, "-c", script], check=True)
        self.assertNotEqual(Path("run.lens").read_bytes(), self.bytes)

    def test_half_a_write_is_undone(self) -> None:
        whole = snapshots("run.lens")
        self.leave_half_a_write()
        self.assertEqual(snapshots("run.lens"), whole)
        Path("run.lens-journal").touch()
        self.assertEqual(snapshots("run.lens"), whole)
        self.assertEqual(sorted(os.listdir()), ["m.mlir", "run.lens"])

    def test_an_old_journal_does_not_reach_a_new_trace(self) -> None:
        self.leave_half_a_write()
        shutil.copy("run.lens-journal", "new.lens-journal")
        for trace in ("run.lens", "new.lens"):
            self.succeed("record", "m.mlir", "--pipeline", "cse,cse,cse", "-o", trace)
            self.assertEqual(len(snapshots(trace)), 4)

    def test_a_journal_cannot_have_another_file_deleted(self) -> None:
        self.leave_half_a_write()
        name = str(Path("m.mlir").absolute()).encode()
        magic = Path("run.lens-journal").read_bytes()[:8]
        with open("run.lens-journal", "ab") as journal:
            journal.write(bytes(4) + name + struct.pack(">II", len(name), sum(name)) + magic)
        self.refuse("a journal that passlens did not write", "steps", "run.lens")
        self.assertTrue(Path("m.mlir").exists())


if __name__ == "__main__":
    unittest.main()
