"""Bash's completion of the program's arguments."""

import os
import subprocess
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools/install/completion.bash"


def completions(line):
    call = 'source "$0"; COMP_LINE=$1; COMP_POINT=${#1}; _loyd "$2"; echo "${COMPREPLY[@]}"'
    return subprocess.run(["bash", "-c", call, SCRIPT, line, os.environ["LOYD_PROGRAM"]],
                          capture_output=True, text=True, check=True).stdout.split()


class Completion(unittest.TestCase):
    def test_commands_options_and_values(self):
        for line, wanted in {
            "loyd s": "solve scramble",
            "loyd col": "color",
            "loyd es": "estimate",
            "loyd estimate --heuristic m": "misplaced manhattan",
            "loyd route --algorithm b": "bfs beam bae",
            "loyd pdb ": "build list info verify remove discover",
            "loyd solve --check": "--checkpoint --checkpoint-interval",
            "loyd layers --goal ": "blank-last blank-first snail",
            "loyd solve boards.txt --goal ": "blank-last blank-first snail row column fringe",
            "loyd solve --metric=": "stm mtm htm qtm",
            "loyd layers --puzzle cu": "cube2 cube3",
            "loyd pdb info --metric ": "stm mtm htm qtm",
            "loyd solve --moves ": "tile blank numbers",
            "loyd solve --queue ": "auto heap buckets",
            "loyd solve --algorithm i": "idastar iddfs",
            "loyd solve --heuristic pdb:s": "small standard",
            "loyd queens 8 --algorithm a": "auto annealing",
            "loyd pdb build --preset l": "large",
            "loyd solve --html ": "",
        }.items():
            self.assertCountEqual(completions(line), wanted.split(), line)


if __name__ == "__main__":
    unittest.main()
