"""Reports as PNG or SVG. Everything is placed on a grid of characters and lines."""

import textwrap

from wildodds.errors import WildoddsError
from wildodds.limits import MOST_PICTURE_LINES
from wildodds.results.render.canvas import Box, Canvas, Text
from wildodds.results.render.colours import shade
from wildodds.results.render.text import printable
from wildodds.results.report import Headline, Heat, Report, Table

# Points, for 10-point type.
_CHARACTER, _LINE = 6.336, 19.44
_WIDTH, _PROSE, _PADDING = 100, 70, 1.6


class _Sheet:
    def __init__(self) -> None:
        self.canvas, self.line = Canvas(), 0.0

    def write(
        self,
        x: float,
        text: str,
        *,
        size: int = 10,
        bold: bool = False,
        anchor: str = "start",
        colour: str = "#111",
    ) -> None:
        if self.line > MOST_PICTURE_LINES:
            raise WildoddsError(
                f"A picture holds {MOST_PICTURE_LINES} lines at most. Write .html or .csv."
            )
        baseline = (self.line + 0.5) * _LINE + 0.36 * size
        self.canvas.texts.append(Text(x * _CHARACTER, baseline, text, size, bold, anchor, colour))

    def sentence(self, text: str, size: int = 10, bold: bool = False) -> None:
        for line in textwrap.wrap(printable(text), _WIDTH * 9 // size):
            self.write(0, line, size=size, bold=bold)
            self.line += size / 12

    def entry(self, x: float, width: float, entry: Heat) -> None:
        place = (x * _CHARACTER, self.line * _LINE, width * _CHARACTER, _LINE)
        if entry.level is not None:
            level = 0.5 + (entry.level - 0.5) * (0.4 if entry.faint else 1)
            self.canvas.boxes.append(Box(*place, fill=shade(level), edge="#fff", thickness=1))
        if entry.marked:
            self.canvas.boxes.append(Box(*place, fill=None, edge="#000", thickness=2))
        text, colour = printable(entry.text.strip()), "#666" if entry.faint else "#111"
        self.write(x + width / 2, text, anchor="middle", bold=entry.marked, colour=colour)

    def table(self, table: Table) -> None:
        rows = [list(row) for row in (table.header, *table.rows[: MOST_PICTURE_LINES + 1]) if row]
        sides, heated = table.sides(), [isinstance(entry, Heat) for entry in rows[-1]]
        widths = [
            max(_PADDING + max(len(str(row[i]).rstrip()) for row in rows), 5 * hot)
            for i, hot in enumerate(heated)
        ]
        widths[-1] = min(widths[-1], _PROSE) if table.wrap else widths[-1]
        for column, name in enumerate(table.header):  # bold type is wider
            widths[column] = max(widths[column], 1.2 * len(name.rstrip()) + _PADDING)
        self.line += 0.4
        for number, row in enumerate(rows):
            x, bold, after_box = 0.0, bool(table.header) and not number, False
            for entry, side, width, hot in zip(row, sides, widths, heated, strict=True):
                text = printable(str(entry).rstrip())
                x += _PADDING * (after_box and side == "<" and not hot)
                after_box = hot
                if isinstance(entry, Heat):
                    self.entry(x, width, entry)
                elif hot:
                    self.write(x + width / 2, text, anchor="middle", bold=bold)
                elif side == ">":
                    self.write(x + width - _PADDING / 2, text, anchor="end", bold=bold)
                else:
                    lines = textwrap.wrap(text, _PROSE) if table.wrap else [text]
                    for more, line in enumerate(lines):
                        self.line += 0.7 * bool(more)
                        self.write(x, line, bold=bold)
                x += width
            self.line += 1
        self.line += 0.4


def picture(report: Report, form: str) -> bytes:
    sheet = _Sheet()
    sheet.sentence(report.title, 13, bold=True)
    for block in report.blocks:
        if isinstance(block, Table):
            sheet.table(block)
        elif isinstance(block, Headline):
            sheet.sentence(block.text, 12, bold=True)
        else:
            sheet.sentence(block)
    return sheet.canvas.svg() if form == "svg" else sheet.canvas.png()
