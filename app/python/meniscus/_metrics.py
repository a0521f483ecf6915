"""Keeps a copy of a simulation's metrics, and fetches only the rows that it lacks."""

import numpy as np

from ._link import Link
from ._values import Table


class Metrics:
    """Rows are only added to its columns, so the arrays that it has handed out never change."""

    def __init__(self, link: Link) -> None:
        self._link = link
        # One value, so that Ctrl+C can't leave a part of it out of date.
        self._known: tuple[int, int, Table] = (-1, 0, {})

    def fetch(self) -> Table:
        """The columns, which are read-only."""
        edition, rows, columns = self._known
        news = self._link.call("metrics", edition=edition, rows=rows)
        first = news["first"]
        rows = first + len(news["columns"][0])
        grown: Table = {}
        for key, values in zip(news["keys"], news["columns"], strict=True):
            column = columns[key] if first else np.empty(0, np.int64 if key == "step" else np.float64)
            if len(column) < rows:
                column = np.resize(column, 2 * rows)
            column[first:rows] = values
            grown[key] = column
        self._known = (news["edition"], rows, grown)
        table = {key: column[:rows] for key, column in grown.items()}
        for column in table.values():
            column.flags.writeable = False
        return table
