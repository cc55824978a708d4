"""Runs the examples of the help and the manual: every shell command, and every Python block.

Also checks the links of the manual.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["LOYD_PROGRAM"])
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# An example may take hours, so it is interrupted after a second, unless a later one needs its file.
SECONDS, PATIENT_SECONDS = 1, 100
INTERRUPTED = 130
# These build or install loyd, which tests/install/run and .ci/run do, or need a cluster.
NOT_RUN = re.compile(r"^(cmake|cpack|sudo|pip|python3|tools/test|sbatch|#|\w+=)|build/|bench/|mpi")
# Stands for the program on the PATH. Once one run has been interrupted, so is the whole example.
WRAPPER = f"""#!/bin/sh
timeout --foreground --preserve-status -s INT $PATIENCE {PROGRAM} "$@"
code=$?
[ $code != {INTERRUPTED} ] || touch interrupted
exit $code
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """The anchors that GitHub makes from the headings of a page."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def without_moves(text):
    """Of several shortest solutions, the one that is found can differ from run to run."""
    text = re.sub(r"(?m)^(.{10}(?: +\d+){3})  [UDLR\d]{10,}$", r"\1", text)  # A phase's best.
    return re.sub(r"  [UDLR]{20,}", lambda moves: "*" * len(moves[0]), text).strip()


class Examples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "tools/examples", self.folder / "tools/examples")
        for name in ("tools/run", "tools/loyd"):
            (self.folder / name).write_text(WRAPPER)
            (self.folder / name).chmod(0o755)
        self.environment = {**os.environ, "LOYD_TABLE_DIR": str(self.folder / "tables"),
                            "PATH": f"{self.folder}/tools:{os.environ['PATH']}"}

    def run_in_folder(self, *arguments):
        return subprocess.run(arguments, cwd=self.folder, env=self.environment, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)

    def check(self, command, output=None, later=""):
        """A remark such as "# Fails" or "# Exit 3" says that the command must not succeed.

        The remark "# May exit with 3" is for a command whose outcome depends on the clock.
        """
        marker = self.folder / "interrupted"
        marker.unlink(missing_ok=True)
        needed = any(name in later for name in re.findall(r"(?:--output|>) (\S+)", command))
        self.environment["PATIENCE"] = str(PATIENT_SECONDS if needed or output else SECONDS)
        done = self.run_in_folder("bash", "-c", command)
        with self.subTest(command):
            if output is not None:
                self.assertEqual(without_moves(done.stdout), without_moves(output))
            elif marker.exists():
                return
            elif "# May exit with 3" in command:
                self.assertIn(done.returncode, (0, 3), done.stdout)
            else:
                wanted = re.search(r"# (?:Fails|Exit (\d))", command)
                self.assertEqual(done.returncode, int(wanted[1] or 1) if wanted else 0, done.stdout)

    def test_each_help_shows_a_working_example_before_its_usage(self):
        waiting, seen = [[]], 0
        while waiting:
            words = waiting.pop(0)
            text = self.run_in_folder(PROGRAM, *words, "--help").stdout
            example = text.split("Usage:")[0].split("\n\n")[1].strip()
            self.assertIn(" ".join(["loyd", *words]), example)
            self.check(example)
            listed = re.findall(r"^  ([a-z]+)", text.partition("Subcommands:")[2], re.MULTILINE)
            waiting += [[*words, name] for name in listed]
            seen += 1
        self.assertGreater(seen, 15)

    def test_shell_examples(self):
        for page in PAGES:
            (self.folder / "boards.txt").write_text("goal: blank-first\n1 0 2/3 4 5/6 7 8\n")
            for block in blocks(page, "sh"):
                for command in block.replace("\\\n", "").splitlines():
                    if command and not NOT_RUN.search(command):
                        self.check(command, later=block.partition(command)[2])
            for block in blocks(page, "console"):
                for example in block.split("$ ")[1:]:
                    self.check(*example.split("\n", 1))

    def test_python_examples(self):
        examples = [block for page in PAGES for block in blocks(page, "python")]
        self.assertGreater(len(examples), 1)
        for block in examples:
            done = self.run_in_folder(sys.executable, "-c", block)
            printed = re.findall(r"^print\(.*\)  # (.*)", block, re.MULTILINE)
            self.assertEqual((done.returncode, done.stdout.splitlines()), (0, printed))


class Links(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        links = [(page, link) for page in PAGES
                 for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose(page))]
        self.assertGreater(len(links), 1)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    unittest.main()
