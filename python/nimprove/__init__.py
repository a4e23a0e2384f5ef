"""Nim sequences, periods and proofs for subtraction games.

Bad input raises BadInput, and a limit that keeps an answer from being found raises LimitReached. Their messages are
those of the program, so they name an argument as its flag: --max-heap for max_heap. Ctrl-C stops any call. Where a
function takes `progress`, that is called with a line of text now and then.
"""

from nimprove._core import BadInput, InputWarning, LimitReached
from nimprove._core import version as __version__
from nimprove._discovery import Discovery, discover
from nimprove._figures import Figure
from nimprove._games import Analysis, Game, Periods, WinningMove, play
from nimprove._results import Export, Result, Results
from nimprove._tables import Table, Value
from nimprove._theorems import export, plot, prove, table, verify

__all__ = [
    "Analysis",
    "BadInput",
    "Discovery",
    "Export",
    "Figure",
    "Game",
    "InputWarning",
    "LimitReached",
    "Periods",
    "Result",
    "Results",
    "Table",
    "Value",
    "WinningMove",
    "__version__",
    "discover",
    "export",
    "play",
    "plot",
    "prove",
    "table",
    "verify",
]
