"""The two ways in which solving is timed: a batch in one process, or a process for each problem."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass

from figures.process import Run
from figures.program import MAY_STOP, Program, require_optimal
from figures.table import Table, count, duration, memory

REPEATS = 3
# A problem that has a process of its own is given up after this long.
TIME_LIMIT_SECONDS = 30


@dataclass
class Workload:
    name: str
    problems: list[str]
    options: str = ""  # For `solve`.
    build: str | None = None  # The options of `pdb build`, if tables are to be on disk.
    lengths: list[int] | None = None  # The published ones, which a batch must match.
    bar: str | None = None  # Its label in the chart, if it is shown there.


def median_seconds(runs: Iterable[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def peak_memory(runs: Iterable[Run]) -> str:
    return memory(max(run.peak_bytes for run in runs))


def time_batches(loyd: Program, workloads: Iterable[Workload]) -> Table:
    """One and two threads take turns, so that drift in the machine's speed falls on both."""
    table = Table(["Boards", "One thread", "Two threads", "Speed-up", "Expanded", "Memory"])
    for work in workloads:
        solve = f"solve {loyd.file_of(work.problems)} {work.options}"
        runs: dict[int, list[Run]] = {1: [], 2: []}
        for _ in range(REPEATS):
            for threads, results in runs.items():
                result = loyd.run_with_tables(f"{solve} --threads {threads}", work.build)
                results.append(require_optimal(result, work.lengths))
        one, two = median_seconds(runs[1]), median_seconds(runs[2])
        table.add(work.name, duration(one), duration(two), f"{one / two:.2f}",
                  count(runs[1][0].total("expanded")), peak_memory(runs[2]))
        if work.bar:
            table.bars[work.bar] = two / len(work.problems)
    return table


def time_each(loyd: Program, workloads: Iterable[Workload]) -> Table:
    table = Table(["Problems", "Proved", "Optimal lengths", "Median", "Slowest", "Memory"])
    for work in workloads:
        options = f"{work.options} --threads 2 --time-limit {TIME_LIMIT_SECONDS}"
        runs = [loyd.run_with_tables(f"solve {loyd.file_of([problem])} {options}", work.build,
                                     MAY_STOP) for problem in work.problems]
        proved = [run for run in runs if run.records[0]["status"] == "optimal"]
        lengths = [run.total("length") for run in proved]
        extremes = sorted({min(lengths), max(lengths)}) if lengths else []
        times = [run.seconds for run in proved] + [math.inf] * (len(runs) - len(proved))
        median = statistics.median(times)
        table.add(work.name, f"{len(proved)} of {len(runs)}", " to ".join(map(str, extremes)),
                  *(duration(it) if it < math.inf else "Unproved" for it in (median, max(times))),
                  peak_memory(runs))
        if work.bar and median < math.inf:
            table.bars[work.bar] = median
    return table
