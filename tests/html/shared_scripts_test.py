#!/usr/bin/env python3
"""The scripts that other pages reuse, on a page that has no data and two players."""

import unittest

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import EXAMPLES, PageTest

ASSETS = EXAMPLES.parent / "html" / "assets"
STYLES = ["common", "controls", "player", "phases"]
SCRIPTS = ["common", "transport", "playback", "tiles", "move_list", "phases"]
BODY = """
<div id="one" tabindex="-1"><input id="text"></div><div id="two" tabindex="-1"></div>
<script>
  const [one, two] = document.querySelectorAll('[tabindex]');
  const transport = new Transport('Step', () => {}, one);
  const phases = new PhaseView(two);
  one.append(transport.element);
  two.append(phases.element, phases.table);
  transport.reset(10000, 10000);
  phases.open({metric: 'stm', notation: 'tile', phases: [{
    name: 'all', board: '1 2 3/4 5 6/0 7 8', goal: '1 2 3/4 5 6/7 8 0', status: 'optimal',
    finished: true, length: 2, moves: 'LL', best_length: 2, best_moves: 'LL', loss: 0}]});
</script>"""


class SharedScriptsTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        head = [f'<link rel="stylesheet" href="{ASSETS.as_uri()}/{name}.css">' for name in STYLES]
        head += [f'<script src="{ASSETS.as_uri()}/{name}.js"></script>' for name in SCRIPTS]
        start = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        self.browser.get("file://" + self.file("page.html", start + "".join(head) + BODY))

    def press(self, *keys: str) -> None:
        """Types into whatever has the focus."""
        ActionChains(self.browser).send_keys(*keys).perform()

    def positions(self) -> list[int]:
        return list(self.evaluate("[transport.position, phases.transport.position]"))

    def test_keys_go_to_the_player_or_the_control_in_focus(self) -> None:
        self.assertEqual(self.evaluate("[...document.querySelectorAll('[id]')].map((e) => e.id)"),
                         ["one", "text", "two"])
        self.press(Keys.RIGHT)
        self.find("#text").send_keys("a -", Keys.HOME, Keys.RIGHT, "+")
        self.assertEqual(self.find("#text").get_attribute("value"), "a+ -")
        self.find("#one .speed").send_keys(Keys.END)
        self.assertEqual(self.find("#one .speed").get_attribute("value"), "5000")
        self.assertEqual(self.positions(), [0, 0])

        self.find("#two .scrubber").send_keys(Keys.RIGHT)
        self.assertEqual(self.positions(), [0, 1])
        self.assertEqual(self.find("#two .scrubber").get_attribute("aria-valuetext"), "Move 1 of 2")
        self.assertEqual(self.find("#two .moves").get_attribute("aria-hidden"), "true")

        # Space presses a button that the keyboard reached, and plays after a click on a button.
        self.find("#one .forward").send_keys(" ")
        self.assertEqual(self.positions(), [1, 1])
        self.find("#one .speed").send_keys(Keys.HOME)
        self.find("#one .back").click()
        self.press(" ")
        self.assertEqual(self.find("#one .play").accessible_name, "Pause")
        self.press(" ")

        # A choice by pointer hands the keys back to the player.
        self.find("#one .speed").click()
        self.press(Keys.DOWN, Keys.ENTER)
        self.press(Keys.END)
        self.assertEqual(self.positions(), [10000, 1])

    def test_a_move_is_chosen_by_a_click_and_not_by_the_start_of_a_scroll(self) -> None:
        move = self.find_all("#two .moves span")[1]
        ActionChains(self.browser, duration=0).click_and_hold(move).perform()
        self.assertEqual(self.positions(), [0, 0])
        self.evaluate("phases.transport.seek(1, 0)")  # Playback goes on during a click.
        ActionChains(self.browser, duration=0).release().perform()
        self.assertEqual(self.positions(), [0, 2])


if __name__ == "__main__":
    unittest.main()
