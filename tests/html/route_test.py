#!/usr/bin/env python3
"""The page of `route --html`."""

import math
import unittest
from typing import Any

from selenium.webdriver.common.keys import Keys

from browser import EXAMPLES, MARKUP_NAME, PageTest
from phone import out_of_sight, unreadable_texts

ROMANIA = ("route", str(EXAMPLES / "romania.csv"), "--from", "Arad", "--to", "Bucharest",
           "--estimates", str(EXAMPLES / "romania-to-bucharest.csv"))

# Whether the first canvas has the route's colour anywhere on the way between two marks.
ROUTE_BETWEEN = """(() => {
    const {canvas, view} = views[0];
    const [x, y] = ['x', 'y'].map((axis) => [...arguments].map((at) => view[axis](map[axis](at))));
    const copy = new OffscreenCanvas(canvas.width, canvas.height)
        .getContext('2d', {willReadFrequently: true});
    copy.drawImage(canvas, 0, 0);
    return [0.3, 0.4, 0.5, 0.6, 0.7].some((share) => {
      const [red, green] = copy.getImageData(
          x[0] + share * (x[1] - x[0]), y[0] + share * (y[1] - y[0]), 1, 1).data;
      return red > 200 && green < 60;
    });
  })()"""

# The texts that the first canvas writes in the route's colour.
ROUTE_LABELS = """(() => {
    const context = views[0].canvas.getContext('2d');
    const texts = [];
    context.fillText = (text) => context.fillStyle === colour('route') && texts.push(text);
    views[0].draw(transport.position);
    delete context.fillText;
    return texts;
  })()"""


def grid_map(rows: list[str]) -> str:
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


class RouteTest(PageTest):
    def open(self, *arguments: str, text: str = "", code: int = 0) -> list[Any]:
        records = super().open(*arguments, text=text, code=code)
        self.settle()
        return records

    def names(self, part: str, panel: int = 0) -> list[str]:
        return list(self.evaluate(f"views[{panel}].search.{part}.map((mark) => map.name(mark))"))

    def shows_route_between(self, *towns: str) -> bool:
        self.settle()
        marks = [self.evaluate("map.names.indexOf(arguments[0])", town) for town in towns]
        return bool(self.evaluate(ROUTE_BETWEEN, *marks))

    def test_astar_and_greedy_search_expand_what_the_textbook_says(self) -> None:
        self.open(*ROMANIA, "--coordinates", str(EXAMPLES / "romania-xy.csv"), "--compare=greedy")
        self.assertEqual([outcome.text for outcome in self.find_all(".outcome")],
                         ["cost 418, 5 expanded", "cost 450, 3 expanded"])
        self.assertEqual(self.names("marks"), ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti"])
        self.assertEqual(self.names("marks", 1), ["Arad", "Sibiu", "Fagaras"])
        self.assertTrue(self.shows_route_between("Pitesti", "Bucharest"))
        self.assertFalse(self.shows_route_between("Fagaras", "Bucharest"))
        self.assertEqual(self.find_all(".badge")[1].text, "solved, not proved shortest")
        self.assertEqual(out_of_sight(self, "canvas", ".transport"), [])
        self.assertEqual(self.evaluate(ROUTE_LABELS), ["140", "80", "97", "101"])
        self.evaluate("panels.scrollIntoView()")
        self.assertEqual(out_of_sight(self, "canvas", ".card + .card canvas", ".transport"), [])
        self.assertEqual(unreadable_texts(self), [])
        self.check_layout("romania")
        self.find("body").send_keys(Keys.LEFT)
        self.assertEqual(self.find("#counter").text, "Expansion 4 of 5")
        self.assertFalse(self.shows_route_between("Pitesti", "Bucharest"))
        self.find("body").send_keys(Keys.LEFT)
        astar, greedy = (table.text.splitlines() for table in self.find_all(".expansion"))
        self.assertEqual(astar[:3], ["Expansion 3 Place g h f", "expanded Rimnicu 220 193 413",
                                     "open Fagaras 239 176 415"])
        self.assertEqual(greedy[1], "expanded Fagaras 239 176 176")

    def test_a_large_graph_has_edge_costs_and_a_stopped_search_has_a_bound(self) -> None:
        chain = "".join(f"{at},{at + 1},3\n{at},{at + 1},2\n" for at in range(1500))
        queries = self.file("queries.csv", "from,to\n0,2\n0,1500\n")
        _, stopped = self.open("route", "-", "--scenarios", queries, "--node-limit=300",
                               text="from,to,cost\n" + chain, code=3)
        self.assertEqual(self.find(".path").text, "0 › 1 (2) › 2 (2)")
        self.find("#next").click()
        self.assertIn(f"Every route costs at least {stopped['lower_bound']}.",
                      self.find(".bound").text)
        last = stopped["expanded"] - 1
        self.assertIn(f"expanded {last} {2 * last} 0 {2 * last}", self.find(".expansion").text)
        self.find("#back").click()
        self.assertIn("the first 200 expansions and the last", self.find(".expansion").text)

    def test_a_graph_without_coordinates_is_spread_out(self) -> None:
        self.open(*ROMANIA, "--algorithm=idastar")
        places = self.evaluate("map.xs.map((x, vertex) => [x, map.y(vertex)])")
        nearest = min(math.dist(a, b) for i, a in enumerate(places) for b in places[:i])
        self.assertGreater(nearest, max(map(max, places)) / 25)
        self.assertTrue(self.shows_route_between("Arad", "Sibiu"))
        self.check_layout("laid-out")

    def test_latitudes_have_north_at_the_top_even_across_the_date_line(self) -> None:
        points = self.file("points.csv", "place,lat,lon\nwest,-18,178\neast,-14,-172\n")
        self.open("route", "-", "--from=west", "--to=east", "--coordinates", points,
                  text="west,east,1\n")
        across, down = self.evaluate("[map.x(1) - map.x(0), map.y(1) - map.y(0)]")
        self.assertAlmostEqual(down / across, -0.4 / math.cos(math.radians(16)), places=2)

    def test_queries_on_a_grid(self) -> None:
        rows = ["." * 60] * 8 + ["." * 25 + "@" * 16 + "." * 19] + ["." * 40 + "@" + "." * 19] * 22
        rows += rows[8::-1]
        queries = self.file("queries.csv", 'from,to\n"5,20","55,20"\n"5,20","99,99"\n')
        first, second = self.open("route", "-", "--scenarios", queries, "--compare", "greedy",
                                  text=grid_map(rows), code=2)
        self.assertEqual(self.names("path"), [f"{x},{y}" for x, y in first["path"]])
        self.assertEqual(len(self.names("marks")), first["expanded"])
        self.check_layout("grid")
        drawn = self.colours_in(self.find("canvas"))
        self.find("#first").click()
        self.settle()
        self.assertGreater(drawn, self.colours_in(self.find("canvas")) + 50)
        self.find("#next").click()
        self.assertIn(second["error"], self.find("main").text)

    def test_a_huge_grid_is_drawn_in_blocks(self) -> None:
        self.open("route", "-", "--from=0,0", "--to=4999,9", text=grid_map(["." * 5000] * 10))
        self.assertIn("3 × 3", self.find("main").text)
        self.assertEqual(self.names("path")[-1], "4998,9")

    def test_a_huge_graph_is_drawn_in_dots(self) -> None:
        side = 320
        edges = [f"a {at + 1} {at + 1 + step} 1\n" for at in range(side * side)
                 for step in (1, side) if (at % side + 1 if step == 1 else at // side + 1) < side]
        self.open("route", "-", "--two-way", "--from=1", f"--to={side * 200 + 100}",
                  text=f"p sp {side * side} {len(edges)}\n" + "".join(edges))
        self.assertIn("share a dot", self.find("main").text)
        self.assertGreater(self.colours_in(self.find("canvas")), 64)
        self.assertLess((self.folder / "page.html").stat().st_size, 1_000_000)
        self.check_layout("dots")

    def test_names_stay_text(self) -> None:
        roads = self.file("<b id=injected>.csv", f'from,to\n"{MARKUP_NAME}",b\nc,d\n')
        self.open("route", roads, "--from", MARKUP_NAME, "--to", "d", code=1)
        self.check_stays_text()
        self.assertEqual(self.browser.title, "loyd route: <b id=injected>.csv")
        self.assertEqual(self.find(".badge").text, "unsolvable")
        self.check_layout("no-route")

    def test_a_map_of_one_place(self) -> None:
        self.open("route", "-", "--from=a", "--to=a", text="from,to\na,a\n")
        self.assertEqual(self.find(".outcome").text, "cost 0, 0 expanded")
        self.assertGreater(self.colours_in(self.find("canvas")), 3)


if __name__ == "__main__":
    unittest.main()
