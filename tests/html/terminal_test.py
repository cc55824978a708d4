#!/usr/bin/env python3
"""`solve --show` on a pseudo-terminal, with the boards on standard input."""

import os
import pty
import re
import signal
import tempfile
import termios
import unittest

STYLE = re.compile(r"\x1b\[[0-9;]*m")
FIRST_SCREEN = "\x1b[?1049l"


class TerminalTest(unittest.TestCase):
    def start(self, boards: str, no_color: str = "") -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        source, sink = os.pipe()
        os.write(sink, boards.encode())
        os.close(sink)
        self.child, self.terminal = pty.fork()
        if self.child == 0:
            os.dup2(source, 0)
            os.execve(os.environ["LOYD_PROGRAM"], ["loyd", "solve", "--show"],
                      {"TERM": "xterm", "NO_COLOR": no_color, "LOYD_TABLE_DIR": folder})
        os.close(source)
        self.addCleanup(os.close, self.terminal)

    def press(self, keys: str, until: str) -> str:
        """Returns what the program writes, up to the text `until` at least."""
        os.write(self.terminal, keys.encode())
        shown = ""
        while until not in shown:
            shown += os.read(self.terminal, 4096).decode()
        return shown

    def check_ends_with(self, code: int) -> None:
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(self.child, 0)[1]), code)
        self.assertTrue(termios.tcgetattr(self.terminal)[3] & termios.ECHO)

    def test_left_alone_it_plays_to_the_end_without_colour_if_asked(self) -> None:
        self.start("1 2/0 3\n", no_color="1")
        shown = self.press("", until=FIRST_SCREEN)
        self.assertIn("| 3 |   |", shown)
        self.assertNotRegex(shown, STYLE)
        self.check_ends_with(0)

    def test_keys_step_and_an_interrupt_restores_the_terminal(self) -> None:
        self.start("8 6 7/2 5 4/3 0 1\n1 2 3/4 5 6/0 7 8\n")
        self.press("", until="[1 of 2]")
        self.assertRegex(self.press("\x1b[F", until="move 31 of 31"), STYLE)
        self.press("\x1b[D", until="move 30 of 31")
        self.press("ng\x1b[C", until="move 1 of 2: 7 left  (paused)")
        self.press("\x03", until=FIRST_SCREEN)
        self.check_ends_with(-signal.SIGINT)


if __name__ == "__main__":
    unittest.main()
