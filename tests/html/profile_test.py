#!/usr/bin/env python3
"""The page of loyd profile."""

import json
import unittest
from typing import Any

from browser import MARKUP_NAME, PageTest
from phone import unreadable_texts

QUICK = ["--no-counters", "--repeats", "1"]


class ProfilePage(PageTest):
    def series(self, chart: str) -> dict[str, list[Any]]:
        datasets = self.evaluate(
            "Chart.getChart(arguments[0]).data.datasets.map((set) => [set.label, set.data])", chart)
        return dict(datasets)

    def charts(self) -> list[str]:
        return [canvas.get_attribute("id") for canvas in self.find_all("canvas")]

    def test_draws_the_figures_of_the_run(self) -> None:
        records = self.open("profile", "--size", "3x3", "--distance", "4..20:4", "--count", "10",
                            "--algorithm", "astar,idastar", "--heuristic", "misplaced,manhattan",
                            "--threads", "1,2", *QUICK)
        self.settle()
        self.assertEqual([chart for chart in self.charts() if chart != "scaling"],
                         ["time", "throughput", "growth", "depth", "values", "errors"])
        for canvas in self.find_all("canvas"):
            self.assertGreater(self.colours_in(canvas), 10)
            self.assertTrue(
                self.evaluate("Chart.getChart(arguments[0]).options.scales.x.title.text", canvas))

        runs = [r for r in records if r["record"] == "run" and r["threads"] == 2]
        self.assertEqual(self.series("time")["2 threads"], [run["search_seconds"] for run in runs])
        self.assertEqual(self.series("throughput")["2 threads"],
                         [run["expanded_per_second"] for run in runs])
        all_runs = [r["search_seconds"] for r in records if r["record"] == "run"]
        self.assertEqual("scaling" in self.charts(),
                         max(map(min, all_runs[::2], all_runs[1::2])) >= 0.1)
        self.assertEqual(list(self.series("growth")), ["idastar, misplaced", "idastar, manhattan"])
        for name, points in self.series("depth").items():
            self.assertEqual([(point["x"], point["y"]) for point in points],
                             [(r["depth"], r["mean_expanded"]) for r in records
                              if r["record"] == "depth"
                              and f"{r['algorithm']}, {r['heuristic']}" == name])
        self.assertEqual(sum(bar["y"] for bar in self.series("errors")["manhattan"]), 50)
        self.evaluate("document.querySelectorAll('details').forEach((it) => it.open = true)")
        self.assertEqual(unreadable_texts(self), [])
        self.check_layout("profile")

    def test_only_runs_that_are_long_enough_have_a_speed_up(self) -> None:
        # The zero heuristic uses up the time limit, and linear conflicts need few nodes.
        records = self.open("profile", "1 2 4 15/6 7 3 0/14 12 8 10/13 5 9 11",
                            "--heuristic", "zero,linear-conflict", "--threads", "1,2",
                            "--time-limit", "0.15", *QUICK, code=3)
        runs = [record for record in records if record["record"] == "run"]
        expected = {}
        for one, two in zip(runs[::2], runs[1::2], strict=True):
            if min(one["search_seconds"], two["search_seconds"]) >= 0.1:
                expected[f"idastar, {two['heuristic']}"] = two["speedup"] or two["throughput_gain"]
        charted = {name: points[1]["y"] for name, points in self.series("scaling").items()
                   if name != "ideal" and len(points) == 2}
        self.assertEqual(charted, expected)
        self.assertEqual(self.evaluate("document.querySelector('main').textContent")
                         .count("too short: under 0.1 s"), 2 - len(expected))

        self.assertEqual(self.charts()[0], "solved")
        self.assertEqual(self.series("solved")["1 thread"], [0, runs[2]["solved"]])
        for chart in "time", "throughput":
            data = self.evaluate("""(({labels, datasets}) => [labels, datasets[0].backgroundColor])(
                Chart.getChart(arguments[0]).data)""", chart)
            self.assertEqual(data[0][0][-1], "solved 0 of 1")
            self.assertEqual([colour == "transparent" for colour in data[1]],
                             [True, runs[2]["limited"] > 0])

    def test_marks_limits_and_says_why_a_chart_is_missing(self) -> None:
        self.open("profile", "--size", "3x3", "--distance", "8,18", "--count", "20", "--threads",
                  "1", "--algorithm", "astar", "--heuristic", "manhattan", "--node-limit", "150",
                  *QUICK, code=3)
        self.assertIn("the node limit was reached", self.find(".notice").text)
        self.assertEqual([point["limited"] for point in self.series("depth")["astar, manhattan"]],
                         [False, True])
        self.assertEqual(self.charts(),
                         ["solved", "time", "throughput", "depth", "values", "errors"])
        self.assertIn("two thread counts", self.find("main").text)
        self.check_layout("profile-limits")

    def test_states_the_techniques_and_warns_if_they_differ(self) -> None:
        self.open("profile", "--size", "3x3", "--count", "10", "--threads", "1", "--heuristic",
                  "manhattan,pdb:1", "--move-pruning", "auto,inverse", *QUICK)
        self.assertIn("differ in more than their heuristics", self.find(".notice").text)
        labels = self.evaluate("Chart.getChart('time').data.labels")
        self.assertEqual(labels[1], ["idastar", "manhattan", "pruning: inverse"])
        self.assertEqual(labels[3][:3], ["idastar", "pdb:1", "pruning: inverse"])
        self.assertIn("ordering", labels[3][3])
        self.assertEqual(len(self.series("growth")), 4)
        self.check_layout("profile-techniques")

    def test_names_stay_text(self) -> None:
        board = json.dumps({"id": MARKUP_NAME, "board": "1 2 3/4 5 6/7 8 0"})
        self.open("profile", self.file("<b id=injected>.jsonl", board), "--per-board", *QUICK)
        self.find_all("summary")[-1].click()
        self.check_stays_text()
        self.assertIn("<b id=injected>.jsonl", self.find("main").text)


if __name__ == "__main__":
    unittest.main()
