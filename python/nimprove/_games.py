"""One game, and sums of heaps."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimprove import _core
from nimprove._arguments import Convention, Numbers, Progress, bounded, choice, digits, limit, play_of, set_text
from nimprove._figures import Figure


@dataclass(frozen=True)
class Periods:
    """The least period, and then the least preperiod, with value(x + period) = value(x) + saltus from there on."""

    preperiod: int
    period: int
    saltus: int = 0


class Game:
    """A game of any kind. It remembers what it has computed, and calls from several threads take turns.

    `rules` is the moves, such as [2, 5, 7]; a GAME of the command line, such as "squares" or "0.77"; or the path of a
    file of moves. `after` is a seed, such as "PPN". `max_heap` bounds the search for a period.
    """

    def __init__(
        self,
        rules: Numbers | os.PathLike[str],
        convention: Convention = "normal",
        *,
        after: str = "",
        max_heap: int | None = None,
        jobs: int | None = None,
    ) -> None:
        text = "@" + os.fspath(rules) if isinstance(rules, os.PathLike) else set_text(rules)
        self._solved = _core.Game(
            text, play_of(convention), after, limit("max_heap", max_heap), limit("jobs", jobs, 2**16)
        )

    def __repr__(self) -> str:
        return f"<nimprove.Game {self._solved.title()}>"

    def nim_values(self, count: SupportsIndex, *, progress: Progress = None) -> NDArray[np.int64]:
        """Of the heaps 0 to count - 1."""
        return np.frombuffer(self._solved.nim_values(bounded("count", count), progress), dtype=np.int64)

    def cold_heaps(self, end: SupportsIndex, *, progress: Progress = None) -> NDArray[np.int64]:
        """The heaps below `end` that the player to move loses."""
        return np.frombuffer(self._solved.cold_heaps(bounded("end", end), progress), dtype=np.int64)

    def nim_value(self, heap: SupportsIndex, *, progress: Progress = None) -> int:
        """In a game with a period, the heap may be of any size."""
        return self._solved.nim_value(digits(heap), progress)

    def periods(self, of: Literal["nim", "outcome"] = "nim", *, progress: Progress = None) -> Periods:
        """They are certain. If none is found, LimitReached says how far the search went."""
        return Periods(*self._solved.periods(choice("of", of, _core.Values.__members__), progress))

    def plot(
        self,
        to: SupportsIndex | None = None,
        *,
        start: SupportsIndex = 0,
        of: Literal["nim", "outcome", "remoteness"] = "nim",
        width: SupportsIndex | None = None,
        title: str | None = None,
        xlabel: str | None = None,
        ylabel: str | None = None,
    ) -> Figure:
        """The heaps from `start` through `to`, in rows of `width`. By default it shows a few periods."""
        last, row = (None if number is None else digits(number) for number in (to, width))
        return Figure(self._solved.plot(of, digits(start), last, row, _core.Labels(title, xlabel, ylabel)))


@dataclass(frozen=True)
class WinningMove:
    """In the heap at `position` of the sum, leave the one or two heaps `to`."""

    position: int
    to: tuple[int, ...]


@dataclass(frozen=True)
class Analysis:
    """The player to move wins unless the nim-value is 0. Of a vast heap, some winning splits may be omitted."""

    nim_value: int
    winning_moves: list[WinningMove]
    omits_splits: bool


def play(heaps: Iterable[tuple[Game, SupportsIndex]], *, progress: Progress = None) -> Analysis:
    """Plays a sum of heaps, each with its game. The games must have one convention."""
    value, moves, omits_splits = _core.play([(game._solved, digits(heap)) for game, heap in heaps], progress)
    return Analysis(value, [WinningMove(position, tuple(to)) for position, to in moves], omits_splits)
