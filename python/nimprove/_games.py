"""One game, and sums of heaps."""

import copy
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimprove import _core
from nimprove._arguments import (
    Convention,
    Numbers,
    Position,
    Progress,
    bounded,
    choice,
    coordinates,
    digits,
    limit,
    moves_text,
    play_of,
    position_text,
)
from nimprove._figures import Figure

_NO_POSITION = 2**32 - 1


@dataclass(frozen=True)
class Periods:
    """The least period, and then the least preperiod, with value(x + period) = value(x) + saltus from there on."""

    preperiod: int
    period: int
    saltus: int = 0


class Game:
    """A game of any kind. It remembers what it has computed, and calls from several threads take turns.

    `rules` is the moves, such as [2, 5, 7] or [(1, 2), (2, 1)]; a GAME of the command line, such as "squares",
    "wythoff" or "(x, y) to (x - 1, y) to (x, y - k) for k >= 1"; or the path of a file of moves.

    `after` is a seed, such as "PPN". `max_heap` bounds the search for a period.
    """

    def __init__(
        self,
        rules: Numbers | Iterable[Position] | os.PathLike[str],
        convention: Convention = "normal",
        *,
        after: str = "",
        max_heap: int | None = None,
        jobs: int | None = None,
    ) -> None:
        text = "@" + os.fspath(rules) if isinstance(rules, os.PathLike) else moves_text(rules)
        self._solved = _core.Game(
            text, play_of(convention), after, limit("max_heap", max_heap), limit("jobs", jobs, 2**16)
        )

    def __repr__(self) -> str:
        return f"<nimprove.Game {self._solved.title()}>"

    @property
    def dimension(self) -> int:
        """The coordinates of a position."""
        return self._solved.dimension()

    def along(self, path: str) -> "Game":
        """The values at a path such as "(4, n)", as those of the heaps n = 0, 1, 2, ..."""
        sequence = copy.copy(self)
        sequence._solved = self._solved.along(path)
        return sequence

    def nim_values(self, count: Position, *, progress: Progress = None) -> NDArray[np.int64]:
        """Of the heaps 0 to count - 1. With several heaps, `count` is the shape of the array.

        A tuple that is no position has -1.
        """
        shape = [bounded("count", each) for each in coordinates(count)]
        values = np.frombuffer(self._solved.box_values(shape, progress), dtype=np.int64)
        values[values == _NO_POSITION] = -1
        return values.reshape(shape)

    def cold_heaps(self, end: Position, *, progress: Progress = None) -> NDArray[np.int64]:
        """The heaps below `end` that the player to move loses. With several heaps, each row is a position."""
        ends = [bounded("end", each) for each in coordinates(end)]
        cold = np.frombuffer(self._solved.cold_positions(ends, progress), dtype=np.int64)
        return cold if len(ends) == 1 else cold.reshape(-1, len(ends))

    def nim_value(self, heap: Position, *, progress: Progress = None) -> int:
        """Of a heap or a position. In a game with a period, the heap may be of any size."""
        return self._solved.nim_value(position_text(heap), progress)

    def periods(self, of: Literal["nim", "outcome"] = "nim", *, progress: Progress = None) -> Periods:
        """They are certain. If none is found, LimitReached says how far the search went."""
        return Periods(*self._solved.periods(choice("of", of, _core.Values.__members__), progress))

    def plot(
        self,
        to: Position | None = None,
        *,
        start: Position = 0,
        of: Literal["nim", "outcome", "remoteness"] = "nim",
        width: SupportsIndex | None = None,
        title: str | None = None,
        xlabel: str | None = None,
        ylabel: str | None = None,
    ) -> Figure:
        """The heaps from `start` through `to`, in rows of `width`. By default it shows a few periods.

        With several heaps it shows the box from `start` through `to` on the plane.
        """
        last = None if to is None else position_text(to)
        row = None if width is None else digits(width)
        return Figure(self._solved.plot(of, position_text(start), last, row, _core.Labels(title, xlabel, ylabel)))


@dataclass(frozen=True)
class WinningMove:
    """At `position` of the sum, leave the heaps `to`: the coordinates of one position, or of each part in turn."""

    position: int
    to: tuple[int, ...]


@dataclass(frozen=True)
class Analysis:
    """The player to move wins unless the nim-value is 0.

    Of a vast position, some winning moves may be omitted, and a value that is only known not to be 0 is None.
    """

    nim_value: int | None
    winning_moves: list[WinningMove]
    omits_splits: bool
    omits_moves: bool = False


def play(heaps: Iterable[tuple[Game, Position]], *, progress: Progress = None) -> Analysis:
    """Plays a sum of heaps, each with its game. The games must have one convention."""
    value, moves, splits, others = _core.play([(game._solved, position_text(heap)) for game, heap in heaps], progress)
    return Analysis(value, [WinningMove(position, tuple(to)) for position, to in moves], splits, others)
