from collections.abc import Callable, Hashable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, final, overload

class _Array(Protocol):
    def tolist(self) -> Any: ...

_Path: TypeAlias = str | PathLike[str]
_Board: TypeAlias = _Path | bytes | _Array | Sequence[int | None] | Sequence[Sequence[int | None]]
_GoalCell: TypeAlias = int | Literal["*"] | None
_Goal: TypeAlias = _Board | Sequence[_GoalCell] | Sequence[Sequence[_GoalCell]]
_Lock: TypeAlias = str | Iterable[int]
_Size: TypeAlias = str | tuple[int, int]
_Metric: TypeAlias = Literal["stm", "mtm"]
_TurnMetric: TypeAlias = Literal["htm", "qtm"]
_Position: TypeAlias = _Path | bytes | Sequence[str]
_Notation: TypeAlias = Literal["tile", "blank", "numbers"]
_MovePruning: TypeAlias = Literal["none", "inverse", "automaton"]
_BoardFunction: TypeAlias = Callable[[tuple[tuple[int, ...], ...]], float]
_Heuristic: TypeAlias = str | Sequence[str] | _BoardFunction
_Trace: TypeAlias = bool | Callable[[dict[str, Any]], object]
_State = TypeVar("_State", bound=Hashable)

__version__: str

@final
class Solution:
    id: str
    board: str | None
    size: str | None
    goal: str | None
    lock: list[int] | None
    start: str | None
    puzzle: str | None
    generators: list[str] | None
    metric: _Metric | _TurnMetric
    status: Literal["optimal", "feasible", "limit", "unsolvable", "invalid"]
    error: str | None
    reason: str | None
    length: int | None
    lower_bound: int | None
    cost: int | None
    tiles: list[int] | None
    path: list[str] | None
    moves: str | None
    move_names: list[str] | None
    notation: _Notation | None
    solutions: int | None
    solutions_at_least: int | None
    all_tiles: list[list[int]] | None
    all_paths: list[list[str]] | None
    algorithm: str | None
    heuristic: str | None
    expanded: int | None
    generated: int | None
    stored: int | None
    stored_bytes: int | None
    threads: int | None
    seconds: float | None
    setup_seconds: float | None
    direction: Literal["forward", "backward", "both"] | None
    move_pruning: _MovePruning | None
    automaton_depth: int | None
    reflections: bool | None
    ordering: bool | None
    instance_tables: bool | None
    upper_bounding: bool | None
    iterations: list[dict[str, int]] | None
    def to_dict(self) -> dict[str, Any]: ...
    def to_html(self) -> str: ...

@final
class Verdict:
    board: str | None
    size: str | None
    goal: str | None
    lock: list[int] | None
    start: str | None
    puzzle: str | None
    generators: list[str] | None
    metric: _Metric | _TurnMetric
    notation: _Notation | None
    valid: bool
    status: Literal["optimal", "feasible", "unfinished", "illegal"]
    length: int
    optimal_cost: int | None
    cost: int | None
    lower_bound: int | None
    optimal_length: int | None
    excess: int | None
    illegal: dict[str, Any] | None
    reached: str | None
    solves_as: _Notation | None
    message: str
    analysis: list[dict[str, Any]] | None
    phase_method: Literal["rows", "columns", "fringes", "listed"] | None
    phases: list[dict[str, Any]] | None
    remaining: int | None
    best_next: list[str] | None
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> bool: ...

@final
class Audit:
    heuristic: str
    weight: float
    size: str | None
    goal: str | None
    puzzle: str | None
    generators: list[str] | None
    metric: _Metric | _TurnMetric | None
    exhaustive: bool
    states: int
    moves: int
    measured: int
    mean_estimate: float
    mean_distance: float
    admissible: bool
    overestimates: int
    overestimate: dict[str, Any] | None
    consistent: bool
    inconsistencies: int
    inconsistency: dict[str, Any] | None
    comparisons: list[dict[str, Any]]
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> bool: ...

@final
class SearchResult:
    status: Literal["optimal", "feasible", "limit", "unsolvable"]
    cost: float | None
    lower_bound: float | None
    path: list[Any] | None
    move_names: list[Any] | None
    reason: str | None
    algorithm: str
    expanded: int
    generated: int
    seconds: float
    def to_dict(self) -> dict[str, Any]: ...

def solve(
    board: _Board | _Position,
    *, size: _Size | None = ..., goal: _Goal | None = ..., metric: _Metric | _TurnMetric = ...,
    puzzle: _Path | None = ..., generators: str | Sequence[str] | None = ...,
    threads: int | None = ..., memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ..., algorithm: str = ...,
    weight: float | None = ..., max_nodes: int | None = ..., width: int | None = ...,
    queue: Literal["auto", "heap", "buckets"] = ..., tree: bool = ..., reopen: bool = ...,
    pathmax: bool = ..., heuristic: _Heuristic | None = ..., admissible: bool = ...,
    prove_at_least: int | None = ..., fast: bool = ..., all: bool = ..., count: bool = ...,
    max_solutions: int = ..., deterministic: bool = ..., moves: _Notation = ...,
    direction: Literal["auto", "forward", "backward"] = ..., trace: _Trace | None = ...,
    move_pruning: Literal["auto"] | _MovePruning = ..., reflections: bool = ...,
    ordering: bool = ...,
    run_length: bool = ..., checkpoint: _Path | None = ..., checkpoint_interval: float = ...,
    seed: int | None = ..., on_progress: Callable[[dict[str, Any]], object] | None = ...,
    on_solution: Callable[[Solution], object] | None = ...,
    known_tiles: Iterable[int] | None = ...,
    lock: _Lock | None = ...,
) -> Solution: ...

def solve_many(
    boards: _Path | _Array | Iterable[_Board | _Position],
    *, size: _Size | None = ..., goal: _Goal | None = ..., metric: _Metric | _TurnMetric = ...,
    puzzle: _Path | None = ..., generators: str | Sequence[str] | None = ...,
    threads: int | None = ..., memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ..., algorithm: str = ...,
    weight: float | None = ..., max_nodes: int | None = ..., width: int | None = ...,
    queue: Literal["auto", "heap", "buckets"] = ..., tree: bool = ..., reopen: bool = ...,
    pathmax: bool = ..., heuristic: _Heuristic | None = ..., admissible: bool = ...,
    prove_at_least: int | None = ..., fast: bool = ..., all: bool = ..., count: bool = ...,
    max_solutions: int = ..., deterministic: bool = ..., moves: _Notation = ...,
    direction: Literal["auto", "forward", "backward"] = ..., trace: _Trace | None = ...,
    move_pruning: Literal["auto"] | _MovePruning = ..., reflections: bool = ...,
    ordering: bool = ...,
    run_length: bool = ..., checkpoint: _Path | None = ..., checkpoint_interval: float = ...,
    seed: int | None = ..., on_progress: Callable[[dict[str, Any]], object] | None = ...,
    on_solution: Callable[[Solution], object] | None = ...,
    lock: _Lock | None = ...,
) -> list[Solution]: ...

@overload
def scramble(
    size: _Size | None = ...,
    *, count: None = ..., seed: int | None = ..., distance: int | None = ...,
    goal: _Goal | None = ..., metric: _Metric = ..., threads: int | None = ...,
    memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ...,
    lock: _Lock | None = ...,
) -> list[list[int]]: ...
@overload
def scramble(
    size: _Size | None = ...,
    *, count: int, seed: int | None = ..., distance: int | None = ..., goal: _Goal | None = ...,
    metric: _Metric = ..., threads: int | None = ..., memory_limit: int | str | None = ...,
    table_dir: _Path | None = ..., time_limit: float | None = ..., node_limit: int | None = ...,
    lock: _Lock | None = ...,
) -> list[list[list[int]]]: ...
@overload
def scramble(
    *, puzzle: _Path, count: None = ..., seed: int | None = ..., distance: int | None = ...,
    walk: int | None = ..., metric: _TurnMetric = ..., generators: str | Sequence[str] | None = ...,
    threads: int | None = ..., memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ...,
) -> str: ...
@overload
def scramble(
    *, puzzle: _Path, count: int, seed: int | None = ..., distance: int | None = ...,
    walk: int | None = ..., metric: _TurnMetric = ..., generators: str | Sequence[str] | None = ...,
    threads: int | None = ..., memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ...,
) -> list[str]: ...

def verify(
    board: _Board | _Position,
    solution: str | bytes | Iterable[int] | Iterable[str],
    *, analyze: bool = ..., moves: _Notation = ..., size: _Size | None = ...,
    goal: _Goal | None = ..., metric: _Metric | _TurnMetric = ..., threads: int | None = ...,
    puzzle: _Path | None = ..., generators: str | Sequence[str] | None = ...,
    memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ...,
    lock: _Lock | None = ..., phases: str | Sequence[str] | None = ...,
) -> Verdict: ...

def estimate(
    board: _Board | _Position,
    heuristic: _Heuristic | None = ...,
    *, size: _Size | None = ..., goal: _Goal | None = ..., metric: _Metric | _TurnMetric = ...,
    puzzle: _Path | None = ..., generators: str | Sequence[str] | None = ...,
    threads: int | None = ..., memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    lock: _Lock | None = ...,
) -> int: ...

def audit(
    heuristic: _Heuristic | None = ...,
    size: _Size | None = ...,
    *, against: str | _BoardFunction | Sequence[str | _BoardFunction] | None = ...,
    weight: float | None = ..., samples: int | None = ..., seed: int | None = ...,
    goal: _Goal | None = ..., metric: _Metric | _TurnMetric = ..., puzzle: _Path | None = ...,
    generators: str | Sequence[str] | None = ..., threads: int | None = ...,
    memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    time_limit: float | None = ..., node_limit: int | None = ...,
) -> Audit: ...

def build_tables(
    size: _Size | None = ...,
    *, preset: Literal["small", "standard", "large"] | None = ..., partition: str | None = ...,
    catalogue: _Path | None = ..., goal: _Goal | None = ..., threads: int | None = ...,
    memory_limit: int | str | None = ..., table_dir: _Path | None = ...,
    puzzle: _Path | None = ..., generators: str | Sequence[str] | None = ...,
    metric: _Metric | _TurnMetric = ..., lock: _Lock | None = ...,
) -> list[Path]: ...

def search(
    start: _State,
    successors: Callable[[_State], Iterable[tuple[_State, float] | tuple[_State, float, Any]]],
    is_goal: Callable[[_State], object],
    heuristic: Callable[[_State], float] | None = ...,
    *, admissible: bool = ..., algorithm: str = ..., weight: float | None = ...,
    max_nodes: int | None = ..., width: int | None = ...,
    queue: Literal["auto", "heap"] = ..., tree: bool = ..., reopen: bool = ...,
    pathmax: bool = ..., time_limit: float | None = ..., node_limit: int | None = ...,
    memory_limit: int | str | None = ..., trace: _Trace | None = ...,
) -> SearchResult: ...
