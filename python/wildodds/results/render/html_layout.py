"""How a table is laid out in the room that it has.

A page runs no script, so widths are reckoned here: in ems, and for a wide font, to be safe.
"""

import math
from functools import lru_cache
from typing import Literal

from wildodds.results.report import Heat, Table

Layout = Literal["plain", "banded", "stacked", "listed"]
"""`banded` has each row's label on a line above its cells, and `stacked` has each cell beside its
own header. `listed` runs pairs of a name and a figure on, as many to a line as fit."""

_BOLD, _PADDING, _TIGHT_PADDING = 1.14, 1.0, 0.7
_PROSE, _LABEL, _PHRASE = 14.0, 9.0, 6.5
"""The narrowest that each kind of text is folded."""
_BANDED_TYPE, _LEAST_SQUARES = 0.92, 7
_EMS = {
    **dict.fromkeys(" ijl.,:;'/-I", 0.33),
    **dict.fromkeys("frt()", 0.41),
    **dict.fromkeys("scz?*", 0.54),
    **dict.fromkeys("mwMW%+<>~=@", 0.95),
}


@lru_cache(maxsize=4096)
def ems(text: str) -> float:
    return sum(_EMS.get(c, 1 if not c.isascii() else 0.75 if c.isupper() else 0.64) for c in text)


def longest_word(text: str) -> float:
    return max(map(ems, text.split()), default=0)


def lines(width: float, room: float) -> int:
    """Folding at spaces wastes the end of each line."""
    return 1 if width <= room else math.ceil(width / max(room - 1.5, room * 0.8))


class Shape:
    """What the columns of a table are, and the room that they need.

    `labels` name the row, `aside` can share their line, and `cells` are the rest.
    """

    def __init__(self, table: Table) -> None:
        self.table, self.sides = table, table.sides()
        count = len(self.sides)
        self.header = [text.strip() for text in table.header] + [""] * (count - len(table.header))
        self.rows = [[*row, *[""] * (count - len(row))] for row in table.rows]
        self.texts = [[str(entry).strip() for entry in row] for row in self.rows]
        columns = [{row[i] for row in self.texts} or {""} for i in range(count)]
        self.widths = [max(map(ems, column)) for column in columns]
        self.words = [max(map(longest_word, column)) for column in columns]
        self.heats = [i for i in range(count) if any(isinstance(r[i], Heat) for r in self.rows)]
        self.prose = count - 1 if table.wrap else None
        self.is_list = not table.header and count > 2 and self.heats == [*range(1, count, 2)]
        self.is_map = not self.is_list and len(self.heats) >= _LEAST_SQUARES
        self.is_numbered = count > 1 and all(text.isdigit() for text in columns[0])
        has_two = self.is_numbered and not self.header[0] and self.sides[1] == "<"
        self.labels = range(0 if self.is_list or 0 in self.heats or count < 2 else 1 + has_two)
        rest = range(len(self.labels), count)
        self.aside = self.prose
        if self.is_map and self.labels and self.heats[-1] == count - 2:
            self.aside = count - 1
        self.cells = [i for i in rest if i != self.aside]
        # Phrases in a heat map are words like any others.
        self.is_map = self.is_map and max(self.words[i] for i in self.cells) < 4
        self.is_square = self.is_map and self.aside is None and self.widths[0] < 1.5

    def folds(self, column: int) -> bool:
        """Words fold to fit, and figures do not."""
        return self.sides[column] == "<" or column == self.prose

    def _least(self, column: int) -> float:
        width = self.widths[column]
        if self.folds(column):
            most = _PROSE if column == self.prose else _LABEL if column in self.labels else _PHRASE
            width = max(min(width, most), self.words[column], width / 3 * (column != self.prose))
        return max(width, longest_word(self.header[column]) * _BOLD)

    def tracks(self) -> list[float]:
        """The widths of the cells of a banded row."""
        return [
            _TIGHT_PADDING
            + max(self.words[i], self.widths[i] / 2.6, longest_word(self.header[i]) * 1.02)
            for i in self.cells
        ]

    def square(self) -> float:
        """The width of a usual entry in a heat map. On a phone, wider ones are set smaller."""
        found = sorted(longest_word(row[i]) for row in self.texts for i in self.cells)
        return max(found[len(found) // 2], 1.3)

    def pair(self) -> float:
        """The widest figure with its name, in a stacked or listed table."""
        if self.is_list:
            return max(self.widths[::2]) + max(self.widths[1::2]) + 2 * _PADDING
        figures = (i for i in self.cells if not self.folds(i))
        return 0.6 + max((ems(self.header[i]) * 0.9 + self.widths[i] for i in figures), default=9)

    def needs(self) -> list[tuple[Layout, float]]:
        """The layouts that suit, best first, each with its least width."""
        padding = 0.5 if self.is_map else _PADDING
        plain = sum(self._least(i) + padding for i in range(len(self.sides)))
        if self.is_list:
            return [("plain", plain), ("listed", 0)]
        if len(self.sides) < 2:
            return [("plain", 0)]
        if self.is_map:
            return [("plain", plain), ("banded", 0)]
        if not self.cells:  # a name and its prose, which on a phone wants the whole line
            is_long = self.widths[-1] > _PROSE
            return [("plain", max(plain, 2.5 * _PROSE * is_long)), ("stacked", 0)]
        banded = sum(self.tracks()) * _BANDED_TYPE if self.labels else plain
        if self.prose is not None and len(self.cells) > 3:
            plain += 2 * _PROSE  # beside so many columns, it would be squeezed tall
        return [("plain", plain), ("banded", min(banded, plain)), ("stacked", 0)]

    def layout(self, room: float) -> Layout:
        return next(layout for layout, need in self.needs() if need <= room)

    def height(self, room: float) -> tuple[int, int]:
        """The lines of text, and the padded rows that they stand in."""
        layout, rows = self.layout(room), [self.header] * bool(self.table.header) + self.texts
        every = range(len(self.sides))
        if layout == "listed":
            across = max(int(room / self.pair()), 1)
            return (count := math.ceil(len(rows) * len(every) / 2 / across)), count
        if layout == "stacked":
            return sum(lines(ems(said), room) for row in rows for said in row), len(rows) * len(
                every
            )
        if layout == "banded":
            tracks = self.tracks()
            rooms = {i: room * t / sum(tracks) for i, t in zip(self.cells, tracks, strict=True)}
            above = sum(
                lines(ems(row[self.aside or 0]), max(room - self.widths[0] * _BOLD, 5))
                for row in rows
            )
        else:
            # As a browser does: each column gets its least, and a share of what is left.
            slack = [max(self.widths[i] - self._least(i), 0) for i in every]
            spare = room - sum(self._least(i) + (0.5 if self.is_map else _PADDING) for i in every)
            part = max(spare, 0) / (sum(slack) or 1)
            rooms, above = {i: self._least(i) + slack[i] * part + 0.01 for i in every}, 0
        tall = sum(max((lines(ems(row[i]), rooms[i]) for i in rooms), default=0) for row in rows)
        return above + tall, len(rows) * (1 + (layout == "banded"))
