"""The figures for sliding tiles."""

import shlex
import statistics

from figures.building import PRESETS
from figures.methods import (REPEATS, Workload, median_seconds, peak_memory, time_batches,
                             time_each)
from figures.program import MAY_STOP, Program
from figures.published import HARDEST_4X4, KORF_FELNER
from figures.table import Table, three_digits


def with_preset(name: str, boards: list[str], puzzle: str, preset: str,
                lengths: list[int] | None = None, bar: str | None = None) -> Workload:
    """`puzzle` has the options that `solve` and `pdb build` share."""
    return Workload(f"{name}, `{preset}`", boards, f"{puzzle} --heuristic pdb:{preset}",
                    f"{puzzle} --preset {preset}", lengths, bar)


def random_15_puzzles(loyd: Program, preset: str, bar: str | None = None) -> Workload:
    return with_preset("5,000 15-puzzles", loyd.scrambles("--size 4x4", 5000), "--size 4x4", preset,
                       bar=bar)


def korf_felner(name: str, numbers: list[int], preset: str, bar: str | None = None) -> Workload:
    return with_preset(name, [KORF_FELNER[number][0] for number in numbers],
                       "--size 5x5 --goal blank-first", preset,
                       [KORF_FELNER[number][1] for number in numbers], bar)


def easy_24_puzzles(preset: str, bar: str | None = None) -> Workload:
    return korf_felner("Five easy 24-puzzles", [38, 40, 25, 32, 44], preset, bar)


def measure_tiles(loyd: Program) -> Table:
    def with_option(option: str) -> Workload:
        return Workload(f"500 15-puzzles, `standard`, `{option}`",
                        loyd.scrambles("--size 4x4", 500), f"--heuristic pdb:standard {option}",
                        "--size 4x4")

    return time_batches(loyd, [
        Workload("100,000 8-puzzles, no tables", loyd.scrambles("--size 3x3", 100_000),
                 bar="8-puzzle"),
        Workload("One 15-puzzle, no tables", loyd.scrambles("--size 4x4", 1)),
        Workload("100 15-puzzles, no tables", loyd.scrambles("--size 4x4", 100)),
        random_15_puzzles(loyd, "small"),
        random_15_puzzles(loyd, "standard", bar="15-puzzle"),
        random_15_puzzles(loyd, "large"),
        with_option("--deterministic"),
        with_option("--count"),
        with_preset("A 15-puzzle of 80 moves", [HARDEST_4X4], "--size 4x4", "standard", [80],
                    bar="15-puzzle of 80 moves"),
        easy_24_puzzles("standard", bar="Easy 24-puzzle"),
        easy_24_puzzles("large"),
        korf_felner("A 24-puzzle of 100 moves", [5], "standard", bar="24-puzzle of 100 moves"),
    ])


def measure_reads(loyd: Program) -> Table:
    table = Table(["Boards", "Look-ups for each node", "Time for each look-up",
                   "Time of a prefetched read", "Share of the read limit"])
    for work in (random_15_puzzles(loyd, "standard"), easy_24_puzzles("standard")):
        profile = f"profile {loyd.file_of(work.problems)} {work.options} --threads 1 --repeats 1"
        records = loyd.run_with_tables(profile, work.build).records
        run = next(record for record in records if record["record"] == "run")
        table.add(work.name, f"{run['lookups_per_node']:.1f}", f"{run['lookup_ns']:.0f} ns",
                  f"{run['prefetched_read_ns']:.0f} ns", f"{run['share_of_read_limit']:.0%}")
    return table


def measure_multi_tile(loyd: Program) -> Table:
    boards = loyd.scrambles("--size 4x4", 100)
    return time_batches(loyd, [
        with_preset("100 15-puzzles", boards, "--size 4x4 --metric mtm", preset,
                    bar="15-puzzle, multi-tile metric" if preset == "standard" else None)
        for preset in PRESETS])


def measure_partial_goals(loyd: Program) -> Table:
    def workload(name: str, size: str, goal: str, count: int) -> Workload:
        puzzle = f"--size {size} --goal {goal}"
        return Workload(name, loyd.scrambles(puzzle, count), puzzle, puzzle, bar=name)

    return time_each(loyd, [workload("The fringe of a 4x4", "4x4", "fringe", 21),
                            workload("The first row of a 5x5", "5x5", "row", 21),
                            workload("The first two rows of a 5x5", "5x5", "rows:2", 5)])


def measure_fast(loyd: Program) -> Table:
    table = Table(["Size", "Mean length", "Mean lower bound", "Ratio"])
    for side in (5, 6, 7, 8, 16, 32, 64, 128):
        records = [loyd.run_with_tables(f"solve {loyd.file_of([board])} --fast --threads 2",
                                        None).records[0]
                   for board in loyd.scrambles(f"--size {side}x{side}", REPEATS)]
        length = statistics.fmean(record["length"] for record in records)
        bound = statistics.fmean(record["lower_bound"] for record in records)
        table.add(f"{side}x{side}", f"{length:,.0f}", f"{bound:,.0f}", f"{length / bound:.2f}")
    return table


def measure_algorithms(loyd: Program) -> Table:
    nodes = 5_000_000
    table = Table(["Algorithm", "Million expansions a second", "Memory"])
    for algorithm in ("idastar", "astar", "astar --queue heap", "bfs"):
        heuristic = "" if algorithm == "bfs" else "--heuristic manhattan"
        solve = (f"solve {shlex.quote(HARDEST_4X4)} --algorithm {algorithm} {heuristic} "
                 f"--node-limit {nodes} --threads 1")
        runs = [loyd.run_with_tables(solve, None, MAY_STOP) for _ in range(REPEATS)]
        rate = runs[0].total("expanded") / median_seconds(runs)
        table.add(f"`{algorithm}`", three_digits(rate / 1e6), peak_memory(runs))
    return table
