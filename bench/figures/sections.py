"""The sections of the report, in the order in which they are measured. Each gives one table."""

from collections.abc import Callable

from figures import building, defined, other_commands, tiles
from figures.program import Program
from figures.table import Table

SECTIONS: dict[str, Callable[[Program], Table]] = {
    "building": building.measure_building,
    "tiles": tiles.measure_tiles,
    "reads": tiles.measure_reads,
    "multi-tile": tiles.measure_multi_tile,
    "partial-goals": tiles.measure_partial_goals,
    "algorithms": tiles.measure_algorithms,
    "fast": tiles.measure_fast,
    "twisty": defined.measure_twisty,
    "fast-cubes": defined.measure_fast_cubes,
    "rules": defined.measure_rules,
    "other-commands": other_commands.measure_other_commands,
}
