"""Pictures, which a notebook shows and a file can hold."""

import os
from pathlib import Path
from typing import Literal

from nimprove import _core
from nimprove._arguments import choice


class Figure:
    """A picture. PNG and PDF need the program rsvg-convert."""

    def __init__(self, drawing: _core.Figure) -> None:
        self._drawing = drawing

    def contents(self, format: Literal["svg", "png", "pdf"] = "svg") -> bytes:
        """The bytes of a file."""
        return self._drawing.contents(choice("format", format, _core.FigureFormat.__members__))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes or replaces a file. The extension .png or .pdf chooses that format, and any other SVG."""
        Path(path).write_bytes(self._drawing.contents(_core.figure_format_of(path)))

    def _repr_svg_(self) -> str:
        return self.contents().decode()

    def __repr__(self) -> str:
        return "<nimprove.Figure>"
