"""Measures loyd, and writes the figures as Markdown tables and a chart.

Run it on an idle machine that has two cores or more, 8 GB of memory and 9 GB of disk space.
docs/performance.md gives the method. LOYD_PROGRAM may name the program to measure.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from figures.chart import chart_of
from figures.program import Program
from figures.sections import SECTIONS
from figures.table import Table, duration, with_table

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/performance.md"
CHART = "performance.svg"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/report", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION",
                        help=f"those to measure (all): {', '.join(SECTIONS)}")
    parser.add_argument("--output", type=Path, default=ROOT / "build/report", metavar="FOLDER",
                        help=f"where report.md and {CHART} go (build/report)")
    parser.add_argument("--update-manual", action="store_true",
                        help="also put the figures in docs/performance.md")
    arguments = parser.parse_args()
    for unknown in set(arguments.sections) - set(SECTIONS):
        parser.error(f"{unknown} is not one of {', '.join(SECTIONS)}")
    if arguments.update_manual and arguments.sections:
        parser.error("--update-manual takes no sections, because the manual shows one whole run")
    return arguments


def describe_machine(loyd: Program) -> Table:
    profile = "profile --size 3x3 --count 1 --heuristic manhattan --threads 1 --repeats 1"
    setup = loyd.run_with_tables(profile, None).records[0]
    table = Table(["Processor", "Cores", "Compiler", "Vector code", "Time of a read from memory"])
    table.add(setup["cpu"], setup["cores"], setup["compiler"], setup["code"],
              f"{setup['dependent_read_ns']:.0f} ns")
    return table


def main() -> None:
    arguments = parse_arguments()
    output: Path = arguments.output
    output.mkdir(parents=True, exist_ok=True)
    start = time.perf_counter()
    tables: dict[str, Table] = {}
    # Each table is written as soon as it is measured, so that an interruption loses none.
    with (tempfile.TemporaryDirectory(dir=output) as folder,
          open(output / "report.md", "w", encoding="utf-8") as report):
        loyd = Program(os.environ["LOYD_PROGRAM"], Path(folder))
        # Commands without --table-dir, such as scramble, must not use the user's tables.
        os.environ["LOYD_TABLE_DIR"] = f"{folder}/tables-for-inputs"
        chosen = {name: SECTIONS[name] for name in arguments.sections or SECTIONS}
        for name, measure in {"machine": describe_machine, **chosen}.items():
            tables[name] = measure(loyd)
            for file in (sys.stdout, report):
                print(f"## {name}\n\n{tables[name].markdown()}", file=file, flush=True)
        bars = {label: value for table in tables.values() for label, value in table.bars.items()}
        if bars:
            (output / CHART).write_text(chart_of(bars), encoding="utf-8")
            print(f"![The time for one problem of each kind]({CHART})", file=report)
    if arguments.update_manual:
        page = PAGE.read_text(encoding="utf-8")
        for name, table in tables.items():
            page = with_table(page, name, table)
        PAGE.write_text(page, encoding="utf-8")
        PAGE.with_name(CHART).write_bytes((output / CHART).read_bytes())
    print(f"Wrote {output / 'report.md'} in {duration(time.perf_counter() - start)}.")


if __name__ == "__main__":
    main()
