"""The figures for puzzles that come from a definition: twisty puzzles and rule sets."""

import shlex

from figures.methods import Workload, time_each
from figures.program import Program
from figures.table import Table

POSITIONS = 5
CUBE = "--puzzle cube3"


def twisty_states(loyd: Program, puzzle: str, scramble_options: str = "",
                  count: int = POSITIONS) -> list[str]:
    """Gives positions by their pieces, because a sequence of moves would reveal a solution."""
    return [loyd.run(f"scramble {puzzle} --apply {shlex.quote(moves)}").out
            for moves in loyd.scrambles(f"{puzzle} {scramble_options}", count)]


def measure_twisty(loyd: Program) -> Table:
    def small(name: str, puzzle: str) -> Workload:
        return Workload(f"{name}, no tables", twisty_states(loyd, f"--puzzle {puzzle}"),
                        f"--puzzle {puzzle}", bar=name)

    def cube(moves: int) -> Workload:
        return Workload(f"Rubik's cube after {moves} moves, `standard`",
                        twisty_states(loyd, CUBE, f"--walk {moves}"),
                        f"{CUBE} --heuristic pdb:standard", CUBE,
                        bar=f"Rubik's cube after {moves} moves")

    return time_each(loyd, [
        small("2x2x2 cube", "cube2"), small("Pyraminx", "pyraminx"), small("Skewb", "skewb"),
        Workload("Rubik's cube after 14 moves, no tables", twisty_states(loyd, CUBE, "--walk 14"),
                 CUBE),
        cube(16), cube(17)])


def measure_fast_cubes(loyd: Program) -> Table:
    """The first, untimed, run puts the tables of the two phases on disk."""
    cubes = 10
    table = Table(["Time limit", "Mean length"])
    files = [loyd.file_of([state]) for state in twisty_states(loyd, CUBE, "--walk 200", cubes)]
    folder = loyd.folder / "two-phase"
    loyd.run_in(folder, f"solve {files[0]} {CUBE} --fast --time-limit 3")
    for seconds in (0.1, 1):
        solve = f"{CUBE} --fast --time-limit {seconds} --threads 2"
        moves = sum(loyd.run_in(folder, f"solve {file} {solve}").total("length") for file in files)
        table.add(f"{seconds} s", f"{moves / cubes:.1f}")
    return table


def measure_rules(loyd: Program) -> Table:
    def random(puzzle: str) -> Workload:
        options = f"--puzzle {puzzle}"
        return Workload(f"`{puzzle}`", loyd.scrambles(options, POSITIONS), options, bar=puzzle)

    discs = 13
    all_on_first_peg = " ".join(["1 0 0 0"] * discs)
    hanoi = f"hanoi:4,{discs}"
    return time_each(loyd, [
        random("pancake:16"), random("topspin:16,4"), random("tiles:4x4"),
        Workload(f"`{hanoi}`, from the classic start", [all_on_first_peg], f"--puzzle {hanoi}",
                 bar=hanoi)])
