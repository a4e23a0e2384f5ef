"""The nim sequences of a family of games, found and proved."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from nimprove import _core
from nimprove._arguments import Convention, Progress, Texts, choice, play_of, request, texts
from nimprove._tables import Table, array_of, html_table


@dataclass(frozen=True, repr=False)
class Discovery:
    """The table of `nimprove discover`. Each row that has a period is proved. It is true if all instances are."""

    verdict: Literal["proved", "unknown"]
    title: str
    headings: list[str]
    rows: list[list[str]]
    names: list[tuple[str, str]]
    """Those that the rows use, with their meanings."""
    conclusion: str
    text: str
    latex: str
    theorem_file: str
    """It states the rows, for `prove` or `export`. It is empty if none is solved."""

    @property
    def table(self) -> Table:
        return Table({title: array_of([row[i] for row in self.rows]) for i, title in enumerate(self.headings)})

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        notes = [*(f"{name} = {meaning}" for name, meaning in self.names), self.conclusion]
        table = html_table(self.headings, self.rows)
        return f"<p><b>{escape(self.title)}</b></p>{table}<p>{'<br>'.join(map(escape, notes))}</p>"


def discover(
    family: str,
    *,
    assume: Texts = (),
    of: Literal["nim", "outcome"] = "nim",
    convention: Convention = "normal",
    after: str = "",
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = None,
) -> Discovery:
    """For moves that are polynomials in some parameters, such as "{a, 2a, c}". `timeout` is for the whole."""
    kind = choice("of", of, _core.Values.__members__)
    wanted = request(timeout=timeout, jobs=jobs)
    return Discovery(**_core.discover(family, texts(assume), kind, play_of(convention), after, wanted, progress))
