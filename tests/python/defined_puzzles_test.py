"""The Python module on rule sets and twisty puzzles."""

import json
import unittest

import loyd
from module_test import HARDEST_8, command, setUpModule, timeless  # noqa: F401


class RuleSets(unittest.TestCase):
    def test_a_solution_is_the_record_of_the_command_line(self):
        solution = loyd.solve([1, "3", 2, 0], puzzle="heavy:2x2", heuristic="none", threads=1)
        record = command("solve", "1 3 2 0", "--puzzle=heavy:2x2", "--heuristic=none",
                         "--threads=1", "--json")
        self.assertEqual(timeless(solution.to_dict()), timeless(json.loads(record)))
        self.assertEqual((solution.length, solution.cost), (2, 4))
        self.assertEqual(solution.move_names, ["tile3_to3", "tile1_to1"])

    def test_every_function_takes_a_rule_set(self):
        rules = {"puzzle": "pancake:5"}
        starts = loyd.scramble(count=3, distance=4, seed=1, **rules)
        solutions = loyd.solve_many(starts + ["", [0, 1], [[0]]], **rules)
        self.assertEqual([one.cost for one in solutions], [4, 4, 4, None, None, None])
        self.assertEqual(loyd.verify(starts[0], solutions[0].path, **rules).optimal_cost, 4)
        self.assertEqual(loyd.estimate(starts[0], **rules), 4)
        self.assertEqual(loyd.audit(**rules).states, 120)
        self.assertTrue(loyd.build_tables(**rules)[0].exists())
        self.assertRaises(ValueError, loyd.solve, starts[0], metric="htm", **rules)
        self.assertRaises(ValueError, loyd.scramble, walk=-1, **rules)

    def test_a_trace_names_the_states(self):
        steps = []
        loyd.solve("2 3 1 0", puzzle="pancake:4", algorithm="astar", trace=steps.append)
        self.assertEqual([step["state"] for step in steps], ["2 3 1 0", "3 2 1 0"])


class Twisty(unittest.TestCase):
    def test_a_solution_is_the_record_of_the_command_line(self):
        solution = loyd.solve("R U2", puzzle="cube2", metric="qtm", generators=["U", "R"], all=True,
                              heuristic="none", threads=1)
        record = command("solve", "R U2", "--puzzle=cube2", "--metric=qtm", "--generators=U,R",
                         "--all", "--heuristic=none", "--threads=1", "--json")
        self.assertEqual(timeless(solution.to_dict()), timeless(json.loads(record)))
        self.assertCountEqual(solution.all_paths, [["U", "U", "R'"], ["U'", "U'", "R'"]])
        self.assertEqual((solution.cost, solution.moves), (3, " ".join(solution.path)))
        self.assertIsNone(solution.tiles)
        self.assertIsNone(solution._repr_html_())
        self.assertRaises(ValueError, solution.to_html)

    def test_a_batch_takes_every_form_of_position(self):
        block = command("scramble", "--puzzle=cube2", "--apply=R U F")
        solutions = loyd.solve_many(["", ["R", "U"], block, "R Q", 5], puzzle="cube2")
        self.assertEqual([one.length for one in solutions], [0, 2, 3, None, None])
        self.assertIn('"Q"', solutions[3].error)
        self.assertEqual([one.moves for one in loyd.solve_many("R\nU2\n", puzzle="cube2")],
                         ["R'", "U2"])

    def test_scrambles_are_those_of_the_command_line_and_verify(self):
        rules = {"puzzle": "pyraminx", "metric": "htm"}
        starts = loyd.scramble(count=3, seed=5, **rules)
        self.assertEqual("\n".join(starts) + "\n",
                         command("scramble", "--puzzle=pyraminx", "--count=3", "--seed=5"))
        solution = loyd.solve(starts[0], **rules)
        self.assertEqual(loyd.verify(starts[0], solution.path, **rules).status, "optimal")
        self.assertFalse(loyd.verify(starts[0], solution.path[1:], **rules))
        self.assertIn(loyd.estimate(starts[0], "pdb:small", **rules), range(1, solution.length + 1))
        self.assertTrue(loyd.build_tables(preset="small", **rules)[0].exists())
        self.assertEqual(len(loyd.scramble(walk=7, **rules).split()), 7)

    def test_the_keywords_of_the_other_kind_of_puzzle_are_refused(self):
        for keywords in ({"size": "3x3"}, {"metric": "mtm"}, {"known_tiles": [1]}):
            with self.assertRaisesRegex(ValueError, next(iter(keywords))):
                loyd.solve("R", puzzle="cube2", **keywords)
        for keywords in ({"generators": "U"}, {"metric": "qtm"}):
            with self.assertRaisesRegex(ValueError, "needs a puzzle"):
                loyd.solve(HARDEST_8, **keywords)


if __name__ == "__main__":
    unittest.main()
