"""The program that is measured, with the folders of its inputs and its tables."""

import shlex
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from figures.process import Run, run

# The exit codes of a command that a limit may stop.
MAY_STOP = (0, 3)


@dataclass
class Program:
    path: str
    folder: Path  # It holds the inputs and the tables.

    @property
    def tables(self) -> Path:
        """The table folder that all measurements with tables on disk share."""
        return self.folder / "tables"

    def run(self, arguments: str, exits: tuple[int, ...] = (0,)) -> Run:
        return run([self.path, *shlex.split(arguments)], exits)

    def run_in(self, tables: Path, arguments: str, exits: tuple[int, ...] = (0,)) -> Run:
        """Runs a command with a table folder, and has it print records."""
        return self.run(f"{arguments} --json --table-dir {shlex.quote(str(tables))}", exits)

    def run_with_tables(self, arguments: str, build: str | None,
                        exits: tuple[int, ...] = (0,)) -> Run:
        """The table folder holds what `pdb build` makes of the options `build`, or else nothing."""
        if build is None:
            with tempfile.TemporaryDirectory(dir=self.folder) as empty:
                return self.run_in(Path(empty), arguments, exits)
        self.run_in(self.tables, f"pdb build {build}")
        return self.run_in(self.tables, arguments, exits)

    def file_of(self, lines: Iterable[str]) -> str:
        """Writes an input file, and returns its name as an argument."""
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False) as file:
            file.writelines(f"{line}\n" for line in lines)
        return shlex.quote(file.name)

    def scrambles(self, options: str, count: int) -> list[str]:
        return self.run(f"scramble {options} --count {count} --seed 1").out.splitlines()


def require_optimal(result: Run, lengths: list[int] | None = None) -> Run:
    """A time counts only if every answer is proved, and has its published length, if any."""
    if any(record["status"] != "optimal" for record in result.records):
        sys.exit(f"an answer is not proved optimal:\n{result.err}")
    found = [record["length"] for record in result.records]
    if lengths is not None and found != lengths:
        sys.exit(f"the lengths are {found}, but the published ones are {lengths}")
    return result
