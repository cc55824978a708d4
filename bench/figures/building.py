"""The cost of building pattern databases."""

import tempfile
from pathlib import Path

from figures.program import Program
from figures.table import Table, duration, memory

PRESETS = ("small", "standard", "large")
BUILDS = [
    *(("4x4", preset, "--size 4x4") for preset in PRESETS),
    *(("5x5", preset, "--size 5x5") for preset in PRESETS),
    *(("4x4, multi-tile metric", preset, "--size 4x4 --metric mtm") for preset in PRESETS),
    ("4x4 fringe", "standard", "--size 4x4 --goal fringe"),
    ("5x5, first row", "standard", "--size 5x5 --goal row"),
    ("5x5, first two rows", "standard", "--size 5x5 --goal rows:2"),
    *(("Rubik's cube", preset, "--puzzle cube3") for preset in PRESETS[:2]),
]


def measure_building(loyd: Program) -> Table:
    """Each preset is built in an empty folder. Its files then serve the other sections."""
    table = Table(["Puzzle", "Preset", "Size of the files", "Time", "Memory"])
    loyd.tables.mkdir(exist_ok=True)
    for puzzle, preset, options in BUILDS:
        with tempfile.TemporaryDirectory(dir=loyd.folder) as empty:
            result = loyd.run_in(Path(empty), f"pdb build {options} --preset {preset} --threads 2")
            files = list(Path(empty).iterdir())
            table.add(puzzle, f"`{preset}`", memory(sum(file.stat().st_size for file in files)),
                      duration(result.seconds), memory(result.peak_bytes))
            for file in files:
                file.replace(loyd.tables / file.name)
    return table
