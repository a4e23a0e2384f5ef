"""Tables, as columns that pandas takes and a notebook shows."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nimprove._arguments import digits

Value: TypeAlias = int | bool | Fraction | frozenset[int] | str | None
"""A word is a str, and None is a value that a limit kept from being computed."""

_SHOWN_AT_EACH_END = 15


def array_of(column: Sequence[Value]) -> NDArray[Any]:
    """Of bool or int64 where all values fit, and otherwise of the objects themselves. So nothing is rounded."""
    if column and all(type(value) is bool for value in column):
        return np.array(column, dtype=np.bool_)
    if all(type(value) is int and abs(value) < 2**63 for value in column):
        return np.array(column, dtype=np.int64)
    return np.array(column, dtype=object)


def html_table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{escape(cell)}</{tag}>' for cell in cells) + "</tr>"

    # The class keeps a notebook from reading dollar signs as mathematics.
    body = "".join(row("td", cells) for cells in rows)
    return f'<table class="tex2jax_ignore"><thead>{row("th", headings)}</thead><tbody>{body}</tbody></table>'


def _text_of(value: object) -> str:
    if isinstance(value, Fraction):
        return f"{digits(value.numerator)}/{digits(value.denominator)}"
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(digits, sorted(value))) + "}"
    return "unknown" if value is None else digits(value) if type(value) is int else str(value)


class Table(dict[str, NDArray[Any]]):
    """Each title with its column, as `pandas.DataFrame` takes them."""

    def _shown_rows(self) -> list[list[str]]:
        def cells(row: int) -> list[str]:
            return [_text_of(column[row]) for column in self.values()]

        length = len(next(iter(self.values()), ()))
        end = _SHOWN_AT_EACH_END
        if length <= 2 * end + 1:
            return [cells(row) for row in range(length)]
        return [*map(cells, range(end)), ["…"] * len(self), *map(cells, range(length - end, length))]

    def _repr_html_(self) -> str:
        return html_table(self, self._shown_rows())

    def __repr__(self) -> str:
        lines = [list(self), *self._shown_rows()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)
