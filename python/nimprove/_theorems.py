"""What can be asked of a theorem file. Keywords mean what the program's flags of the same names do."""

import os
import warnings
from collections.abc import Mapping
from typing import Literal, TypeAlias

from nimprove import _core
from nimprove._arguments import Numbers, Progress, Texts, choice, request, set_text, texts
from nimprove._figures import Figure
from nimprove._results import Export, Results, results_of
from nimprove._tables import Table, array_of

Source: TypeAlias = str | os.PathLike[str]
Ranges: TypeAlias = Mapping[str, Numbers] | None


def _read(source: Source, ranges: Ranges = None) -> _core.Theorems:
    if isinstance(source, str) and source.endswith(".thm") and "\n" not in source and "#" not in source:
        raise _core.BadInput(f"error: a str is the text of a theorem file; for the file, pass pathlib.Path({source!r})")
    for name, values in (ranges or {}).items():
        if isinstance(values, tuple) and len(values) == 2:
            raise _core.BadInput(f'{name}: error: a pair may be two values or two ends; write a list, or "LOW..HIGH"')
    theorems = _core.Theorems(source) if isinstance(source, str) else _core.Theorems.read(source)
    theorems.ranges = [f"{name}={set_text(values)}" for name, values in (ranges or {}).items()]
    return theorems


def prove(
    source: Source,
    *,
    only: Texts = (),
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = None,
) -> Results:
    """Decides each statement for all parameters. `source` is the text of a theorem file, or its `pathlib.Path`."""
    return results_of(_read(source).prove(request(only=only, timeout=timeout, jobs=jobs), progress))


def verify(
    source: Source,
    ranges: Ranges = None,
    *,
    only: Texts = (),
    engine: Literal["auto", "z3", "exact"] = "auto",
    timeout: float | None = None,
    jobs: int | None = None,
    max_heap: int | None = None,
    max_steps: int | None = None,
    progress: Progress = None,
) -> Results:
    """Decides each statement on the range. `ranges` replaces the file's, as in {"a": "2..100", "b": range(5, 9)}."""
    wanted = request(only=only, engine=engine, timeout=timeout, jobs=jobs, max_heap=max_heap, max_steps=max_steps)
    return results_of(_read(source, ranges).verify(wanted, progress))


def table(
    source: Source,
    of: Texts,
    ranges: Ranges = None,
    *,
    jobs: int | None = None,
    max_heap: int | None = None,
    max_steps: int | None = None,
    progress: Progress = None,
) -> Table:
    """The parameters and the expressions `of`, at each instance of the range. Missing values give a warning."""
    wanted = request(jobs=jobs, max_heap=max_heap, max_steps=max_steps)
    columns, doubt = _read(source, ranges).table(texts(of), wanted, progress)
    if doubt:
        warnings.warn(doubt, _core.InputWarning, stacklevel=2)
    return Table({title: array_of(column) for title, column in columns.items()})


def plot(
    source: Source,
    of: str,
    ranges: Ranges = None,
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    jobs: int | None = None,
    max_heap: int | None = None,
    progress: Progress = None,
) -> Figure:
    """A scatter plot of an expression over one parameter, or a heat map over two."""
    labels = _core.Labels(title, xlabel, ylabel)
    return Figure(_read(source, ranges).plot(of, labels, request(jobs=jobs, max_heap=max_heap), progress))


def export(
    source: Source,
    to: Literal["lean", "smt2", "latex"] = "lean",
    *,
    only: Texts = (),
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = None,
) -> Export:
    """Proves the theorems, or the statements in `only`, and returns files for a checker or for a paper."""
    kind = choice("to", to, _core.ProofFormat.__members__)
    results, files = _read(source).export(kind, request(only=only, timeout=timeout, jobs=jobs), progress)
    return Export(results_of(results), dict(files))
