#!/usr/bin/env python3
"""Opens loyd's pages in headless Chromium. CTest runs each *_test.py of this folder.

LOYD_PROGRAM names the program. If LOYD_SCREENSHOTS names a folder, check_layout saves pictures.
"""

import base64
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

EXAMPLES = Path(__file__).resolve().parents[2] / "tools" / "examples"
SCREENS = {"phone": (375, 740), "desktop": (1280, 800)}
# If a page took this for markup, it would have an element called "injected".
MARKUP_NAME = "</script><b id=injected>&amp;'<!--"

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--hide-scrollbars"]


def start_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service("chromedriver"), options=options)


class PageTest(unittest.TestCase):
    """The tests of a class share a browser. Each fails if the console shows a warning or error."""

    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.use_screen("desktop")

    def tearDown(self) -> None:
        log = self.browser.get_log("browser")
        self.assertEqual([line for line in log if line["level"] in ("WARNING", "SEVERE")], [])

    def file(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return str(self.folder / name)

    def loyd(self, *arguments: str, text: str = "", code: int = 0) -> str:
        """Runs the program on `text`, checks its exit code, and returns its output."""
        run = subprocess.run([os.environ["LOYD_PROGRAM"], *arguments], input=text, timeout=100,
                             capture_output=True, encoding="utf-8", check=False,
                             env={**os.environ, "LOYD_TABLE_DIR": str(self.folder / "tables")})
        self.assertEqual(run.returncode, code, run.stderr)
        return run.stdout

    def open(self, *arguments: str, text: str = "", code: int = 0) -> list[Any]:
        """Runs the program with --json and --html, opens the page, and returns the records."""
        page = self.folder / "page.html"
        output = self.loyd(*arguments, "--json", "--html", str(page), text=text, code=code)
        self.browser.get(page.as_uri())
        return [json.loads(line) for line in output.splitlines()]

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def evaluate(self, expression: str, *arguments: Any) -> Any:
        return self.browser.execute_script(f"return {expression}", *arguments)

    def use_screen(self, screen: str, scheme: str = "light") -> None:
        width, height = SCREENS[screen]
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def settle(self) -> None:
        """Waits for what the page draws in its next frames."""
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def colours_in(self, canvas: WebElement) -> int:
        """How many colours a canvas has: 1 if nothing is drawn."""
        return int(self.browser.execute_script("""
            const {width, height} = arguments[0];
            const copy = new OffscreenCanvas(width, height).getContext('2d');
            copy.drawImage(arguments[0], 0, 0);
            return new Set(new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer)).size
            """, canvas))

    def check_stays_text(self) -> None:
        """The page shows MARKUP_NAME as it was written."""
        self.assertIn(MARKUP_NAME, self.find("body").text)
        self.assertEqual(self.find_all("#injected"), [])

    def check_layout(self, name: str) -> None:
        """The page needs no sideways scrolling on a phone or a desktop."""
        for screen, scheme in ("phone", "dark"), ("desktop", "light"):
            self.use_screen(screen, scheme)
            self.settle()
            if folder := os.environ.get("LOYD_SCREENSHOTS"):
                self.save_picture(Path(folder) / f"{name}-{screen}.png")
            width = self.evaluate("document.documentElement.scrollWidth")
            self.assertLessEqual(width, SCREENS[screen][0], screen)

    def save_picture(self, path: Path) -> None:
        """Of the whole page, however long."""
        width, height = self.evaluate("[innerWidth, document.documentElement.scrollHeight]")
        picture = self.browser.execute_cdp_cmd("Page.captureScreenshot", {
            "captureBeyondViewport": True,
            "clip": {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}})
        path.write_bytes(base64.b64decode(picture["data"]))
