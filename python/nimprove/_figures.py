"""Pictures, which a notebook shows and a file can hold."""

import os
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

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes a file, whole or not at all. The extension .png or .pdf chooses that format, and any other SVG.

        It replaces an empty file, or one that nimprove wrote and that is unchanged since. Any other needs `force`.
        """
        self._drawing.save(path, force)

    def _repr_svg_(self) -> str:
        return self.contents().decode()

    def __repr__(self) -> str:
        return "<nimprove.Figure>"
