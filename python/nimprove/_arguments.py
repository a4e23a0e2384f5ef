"""Turns Python's values into the texts and numbers that the library takes."""

import operator
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Literal, SupportsIndex, TypeAlias, TypeVar, cast

from nimprove import _core

Convention: TypeAlias = Literal["normal", "misere", "sink"]
Progress: TypeAlias = Callable[[str], object] | None
Texts: TypeAlias = str | Iterable[str]
Numbers: TypeAlias = str | SupportsIndex | Iterable[SupportsIndex]
Position: TypeAlias = SupportsIndex | Iterable[SupportsIndex]

_Meaning = TypeVar("_Meaning")


def digits(number: SupportsIndex) -> str:
    # `str` refuses an int of more than 4300 digits, but not a Decimal.
    return str(Decimal(operator.index(number)))


def coordinates(position: Position) -> list[SupportsIndex]:
    """A number is a position with one coordinate. So is an array that has no axis."""
    if isinstance(position, Iterable) and getattr(position, "ndim", 1) > 0:
        return list(position)
    return [cast(SupportsIndex, position)]


def position_text(position: Position) -> str:
    return ", ".join(map(digits, coordinates(position)))


def bounded(name: str, number: SupportsIndex, least: int = 0, most: int = 2**62) -> int:
    """A count or a limit. One above `most` is beyond any machine, and so is the same as `most`."""
    if operator.index(number) < least:
        raise _core.BadInput(f"{name}: error: it must be at least {least}, not {digits(number)}")
    return min(operator.index(number), most)


def limit(name: str, number: SupportsIndex | None, most: int = 2**62) -> int:
    return 0 if number is None else bounded(name, number, 1, most)


def choice(name: str, word: str, meanings: Mapping[str, _Meaning]) -> _Meaning:
    if word not in meanings:
        raise _core.BadInput(f"{name}: error: {word!r} is not one of {', '.join(map(repr, meanings))}")
    return meanings[word]


def play_of(convention: Convention) -> _core.Play:
    return choice("convention", convention, _core.Play.__members__)


def texts(given: Texts) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def set_text(numbers: Numbers) -> str:
    """As the language writes a set. A text stays as it is."""
    if isinstance(numbers, str):
        return numbers
    if isinstance(numbers, bytes | bytearray):
        raise TypeError("expected a str or integers, not bytes")
    if isinstance(numbers, range) and numbers and numbers.step == 1:
        return f"{digits(numbers[0])}..{digits(numbers[-1])}"
    if isinstance(numbers, range) and numbers and numbers.start >= 0 and numbers.step > 0:
        last = (numbers[-1] - numbers.start) // numbers.step
        return f"{{{digits(numbers.start)} + {digits(numbers.step)} * i for i in 0..{digits(last)}}}"
    members = [digits(number) for number in (numbers if isinstance(numbers, Iterable) else [numbers])]
    if negative := [member for member in members if member.startswith("-")]:
        raise _core.BadInput(f"error: a move or the value of a parameter cannot be negative, as {negative[0]} is")
    return "{" + ", ".join(members) + "}"


def moves_text(moves: Numbers | Iterable[Position]) -> str:
    """The same for the moves of a game, which may be tuples."""
    if isinstance(moves, str | bytes | bytearray | range) or not isinstance(moves, Iterable):
        return set_text(moves)
    tuples = [coordinates(move) for move in moves]
    if all(len(move) == 1 for move in tuples):
        return set_text([move[0] for move in tuples])
    return "{" + ", ".join(f"({position_text(move)})" for move in tuples) + "}"


def request(
    *,
    only: Texts = (),
    timeout: float | None = None,
    jobs: int | None = None,
    max_heap: int | None = None,
    max_steps: int | None = None,
    engine: str = "auto",
) -> _core.Request:
    return _core.Request(
        texts(only),
        timeout,
        limit("jobs", jobs, 2**16),
        limit("max_heap", max_heap),
        limit("max_steps", max_steps),
        choice("engine", engine, _core.Engine.__members__),
    )
