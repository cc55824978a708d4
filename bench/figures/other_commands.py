"""The figures for the commands that solve no puzzle: layers, route and queens."""

import random
from collections.abc import Iterator

from figures.methods import REPEATS, median_seconds, peak_memory
from figures.program import Program
from figures.table import Table, duration


def lattice(side: int) -> Iterator[str]:
    """The rows of a CSV file, whose places are named as in "3-7". The costs are 100 to 199."""
    rng = random.Random(1)
    yield "from,to,cost"
    for row in range(side):
        for column in range(1, side):
            yield f"{row}-{column - 1},{row}-{column},{rng.randrange(100, 200)}"
            yield f"{column - 1}-{row},{column}-{row},{rng.randrange(100, 200)}"


def measure_other_commands(loyd: Program) -> Table:
    def route(side: int) -> tuple[str, str]:
        far = side - 1
        return (f"`route` across a lattice of {2 * side * far:,} edges",
                f"route {loyd.file_of(lattice(side))} --from 0-0 --to {far}-{far}")

    table = Table(["Work", "Time", "Memory"])
    for name, arguments in [
            ("`layers` for the 3,674,160 positions of `cube2`", "layers --puzzle cube2"),
            ("`layers` for the 3,628,800 states of `pancake:10`", "layers --puzzle pancake:10"),
            route(225), route(708),
            ("`queens 1000000`", "queens 1000000"), ("`queens 10000000`", "queens 10000000")]:
        runs = [loyd.run(arguments) for _ in range(REPEATS)]
        table.add(name, duration(median_seconds(runs)), peak_memory(runs))
    return table
