"""Runs a program once, and measures its time and its memory."""

import json
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Record = dict[str, Any]


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    out: str
    err: str

    @cached_property
    def records(self) -> list[Record]:
        """The output, as lines of JSON."""
        return [json.loads(line) for line in self.out.splitlines()]

    def total(self, field: str) -> int:
        return sum(int(record[field]) for record in self.records)


def run(command: Sequence[str], exits: Container[int] = (0,)) -> Run:
    """Ends this program with a message unless the command's exit code is one of `exits`.

    The peak comes from GNU time, because that of a direct child would include Python's own memory.
    """
    with (tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err,
          tempfile.NamedTemporaryFile("r") as kibibytes):
        timed = ["/usr/bin/time", "--quiet", "--format=%M", f"--output={kibibytes.name}", *command]
        start = time.perf_counter()
        code = subprocess.call(timed, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if code not in exits:
            sys.exit(f"{shlex.join(command)} exited with {code}:\n{err.read()}")
        return Run(seconds, 1024 * int(kibibytes.read()), out.read(), err.read())
