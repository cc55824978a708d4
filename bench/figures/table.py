"""A table of figures, its Markdown, and its place in a page of the manual."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Table:
    headings: list[str]
    rows: list[list[str]] = field(default_factory=list)
    # The bars that the table adds to the chart: the seconds for one problem of each kind.
    bars: dict[str, float] = field(default_factory=dict)

    def add(self, *cells: object) -> None:
        assert len(cells) == len(self.headings)
        self.rows.append([str(cell) for cell in cells])

    def markdown(self) -> str:
        heading, *rows = (f"| {' | '.join(row)} |\n" for row in (self.headings, *self.rows))
        return heading + "|---" * len(self.headings) + "|\n" + "".join(rows)


def marker(name: str) -> str:
    """The line of the manual after which the table of this name stands."""
    return f"<!-- bench/report {name} -->"


def with_table(page: str, name: str, table: Table) -> str:
    """Returns the page with the table in place of the one that follows its marker."""
    old = re.search(re.escape(marker(name)) + r"\n\n((?:\|.*\n)+)", page)
    if old is None:
        raise LookupError(f"the page has no table after the line {marker(name)}")
    return page[:old.start(1)] + table.markdown() + page[old.end(1):]


def three_digits(value: float) -> str:
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:#.3g}"


def in_units(value: float, units: Iterable[tuple[float, str]]) -> str:
    """`units` run from the smallest to the largest."""
    (size, unit), *larger = units
    for next_size, next_unit in larger:
        if float(f"{value:.3g}") >= next_size:
            size, unit = next_size, next_unit
    return f"{three_digits(value / size)} {unit}".strip()


def duration(seconds: float) -> str:
    return in_units(seconds, [(1e-6, "µs"), (1e-3, "ms"), (1, "s")])


def memory(size: float) -> str:
    return in_units(size, [(1e3, "kB"), (1e6, "MB"), (1e9, "GB")])


def count(number: float) -> str:
    return f"{number:,.0f}" if number < 1e6 else in_units(number, [(1e6, "M"), (1e9, "G")])
