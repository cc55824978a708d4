"""Checks the parts of bench/report on small workloads. No test here depends on a time."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench"))

from figures.chart import chart_of  # noqa: E402
from figures.defined import twisty_states  # noqa: E402
from figures.methods import Workload, time_batches, time_each  # noqa: E402
from figures.program import Program  # noqa: E402
from figures.sections import SECTIONS  # noqa: E402
from figures.table import Table, count, duration, marker, memory, with_table  # noqa: E402

# One of the two 8-puzzles that need 31 moves.
HARDEST_3X3 = "8 6 7/2 5 4/3 0 1"


class Tables(unittest.TestCase):
    def test_a_figure_has_three_digits_in_the_largest_unit_that_fits(self):
        self.assertEqual([duration(it) for it in (2.5e-5, 0.0123, 0.9996, 12, 4321)],
                         ["25.0 µs", "12.3 ms", "1.00 s", "12.0 s", "4,320 s"])
        self.assertEqual([memory(it) for it in (196e6, 3.3e9)], ["196 MB", "3.30 GB"])
        self.assertEqual([count(it) for it in (830, 25_433_563)], ["830", "25.4 M"])

    def test_only_the_marked_table_is_replaced(self):
        old = "| a |\n|---|\n| 1 |\n| 2 |\n"
        page = f"{marker('fast-cubes')}\n\n{old}\nText.\n\n{marker('fast')}\n\n{{}}\nEnd.\n\n{old}"
        self.assertEqual(with_table(page.format(old), "fast", Table(["b", "c"], [["3", "4"]])),
                         page.format("| b | c |\n|---|---|\n| 3 | 4 |\n"))
        with self.assertRaisesRegex(LookupError, "bench/report tiles"):
            with_table(page, "tiles", Table(["b"]))

    def test_the_manual_has_one_place_for_each_table(self):
        page = (ROOT / "docs/performance.md").read_text()
        self.assertCountEqual(re.findall(marker("(.*)") + r"\n\n\|", page), ["machine", *SECTIONS])

    def test_the_chart_labels_each_bar(self):
        image = ElementTree.fromstring(chart_of({"8-puzzle": 1e-5, "A <cube>": 3}))
        texts = [text.text for text in image.iterfind(".//{*}text")]
        self.assertLessEqual({"8-puzzle: 10.0 µs", "A <cube>: 3.00 s"}, set(texts))


class Methods(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.loyd = Program(os.environ["LOYD_PROGRAM"], folder)

    def test_a_batch_builds_its_tables_and_gives_a_row_and_a_bar(self):
        work = Workload("Hard", [HARDEST_3X3] * 2, "--heuristic pdb:small",
                        "--size 3x3 --preset small", [31, 31], bar="8-puzzle")
        table = time_batches(self.loyd, [work])
        self.assertEqual(([row[0] for row in table.rows], list(table.bars)),
                         (["Hard"], ["8-puzzle"]))
        self.assertTrue(list(self.loyd.tables.glob("3x3*.pdb")))

    def test_a_wrong_or_unproved_length_ends_the_report(self):
        with self.assertRaisesRegex(SystemExit, "published"):
            time_batches(self.loyd, [Workload("", [HARDEST_3X3], lengths=[29])])
        with self.assertRaisesRegex(SystemExit, "not proved"):
            time_batches(self.loyd, [Workload("", [HARDEST_3X3], "--algorithm greedy")])

    def test_unproved_problems_give_no_time(self):
        work = Workload("Mixed", ["1 2 3/4 5 6/7 0 8", HARDEST_3X3, HARDEST_3X3],
                        "--heuristic manhattan --node-limit 20", bar="Mixed")
        table = time_each(self.loyd, [work])
        self.assertEqual(table.rows[0][:5], ["Mixed", "1 of 3", "1", "Unproved", "Unproved"])
        self.assertEqual(table.bars, {})

    def test_twisty_positions_are_given_without_their_moves(self):
        states = twisty_states(self.loyd, "--puzzle cube2", "--walk 2", 2)
        self.assertEqual([state.split()[0] for state in states], ["Scramble"] * 2)
        table = time_each(self.loyd, [Workload("Near", states, "--puzzle cube2")])
        self.assertEqual(table.rows[0][:3], ["Near", "2 of 2", "2"])

    def test_the_manual_is_updated_only_from_a_whole_run(self):
        done = subprocess.run([ROOT / "bench/report", "tiles", "--update-manual"], text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("one whole run", done.stderr)


if __name__ == "__main__":
    unittest.main()
