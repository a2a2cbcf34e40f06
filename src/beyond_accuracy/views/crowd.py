"""A crowd of cases, drawn as a square each."""

import numpy as np
from matplotlib.axes import Axes

from .marks import Area, Line, Mark


def squares(ax: Axes, runs: list[tuple[int, str, float]], across: int, down: int) -> list[Mark]:
    """One square per case, in reading order, from runs of `(count, colour, opacity)`.

    A run is one polygon and the gaps are one white line, which keeps a frame small.
    """
    marks: list[Mark] = []
    start = 0
    for count, colour, opacity in (run for run in runs if run[0]):
        (top, left), (bottom, right) = divmod(start, across), divmod(start + count, across)
        x = [left, across, across, right, right, 0, 0, left]
        y = [top, top, bottom, bottom, bottom + 1, bottom + 1, top + 1, top + 1]
        if top == bottom:
            x, y = [left, right, right, left], [top, top, top + 1, top + 1]
        marks.append(Area(ax, x, y, colour, opacity))
        start += count
    columns, rows = np.repeat(np.arange(across + 1), 2), np.repeat(np.arange(down + 1), 2)
    return [
        *marks,
        Line(ax, columns, np.resize([0, down, down, 0], len(columns)), "white", 0.7),
        Line(ax, np.resize([0, across, across, 0], len(rows)), rows, "white", 0.7),
    ]
