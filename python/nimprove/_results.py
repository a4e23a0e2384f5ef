"""Verdicts on statements."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from nimprove._tables import Value


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one statement, with the fields of the program's JSON. It is true if it is proved or holds."""

    name: str
    kind: Literal["theorem", "claim", "refuted"]
    verdict: Literal["proved", "holds", "refuted", "unknown", "vacuous"]
    as_declared: bool
    by: Literal["z3", "exact"]
    method: str
    reason: str
    seconds: float
    instances: int | None
    relevant: int | None
    counterexample: dict[str, Value] | None
    """The parameters and then the variables, by their names in ASCII."""
    least: bool
    explanation: list[str]
    text: str
    read_as: str
    stopped_by: Literal["", "fragment", "effort", "memory", "timeout"]

    def __bool__(self) -> bool:
        return self.verdict in ("proved", "holds")

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        colour = "#0072b2" if self.as_declared else "#b34700" if self or self.verdict == "refuted" else "#e69f00"
        outline = escape("\n".join(self.explanation))
        return (
            f'<div style="border-left: 4px solid {colour}; padding-left: 8px; margin: 4px 0">'
            f"<pre>{escape(repr(self))}</pre>"
            f"<details><summary>{'Outline of the proof' if self else 'What was tried'}</summary>"
            f"<pre>{outline}</pre></details></div>"
        )


class Results(list[Result]):
    """In the order of the file. The list is true only if every statement came out as declared."""

    def __bool__(self) -> bool:
        return len(self) > 0 and all(result.as_declared for result in self)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return "".join(result._repr_html_() for result in self)


def results_of(fields: Iterable[Mapping[str, Any]]) -> Results:
    return Results(Result(**each) for each in fields)


@dataclass(frozen=True, repr=False)
class Export:
    """Proofs for another program. A statement that is true but not exported has the verdict "unknown"."""

    results: Results
    files: dict[str, str]
    """The text of each file, by its name."""

    def __bool__(self) -> bool:
        return bool(self.results)

    def __repr__(self) -> str:
        return f"{self.results!r}\nfiles: {', '.join(self.files)}"
