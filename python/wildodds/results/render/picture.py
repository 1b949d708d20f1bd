"""Reports as PNG or SVG. Everything is placed on a grid of characters and lines."""

import io
import textwrap
import warnings
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from wildodds.errors import WildoddsError
from wildodds.limits import MOST_PICTURE_LINES
from wildodds.results.render.colours import shade
from wildodds.results.render.text import printable
from wildodds.results.report import Headline, Heat, Report, Table

# Inches, for 10-point type.
_CHARACTER, _LINE = 0.088, 0.27
_WIDTH, _PROSE, _PADDING = 100, 70, 1.6


class _Sheet:
    def __init__(self) -> None:
        self.figure = Figure()
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()
        self.line, self.width = 0.0, 0.0

    def write(self, x: float, text: str, **style: Any) -> None:
        if self.line > MOST_PICTURE_LINES:
            raise WildoddsError(
                f"A picture holds {MOST_PICTURE_LINES} lines at most. Write .html or .csv."
            )
        self.axes.text(x, self.line + 0.5, text, va="center_baseline", parse_math=False, **style)

    def sentence(self, text: str, size: int = 10, weight: str = "normal") -> None:
        for line in textwrap.wrap(printable(text), _WIDTH * 9 // size):
            self.write(0, line, size=size, weight=weight)
            self.line += size / 12
            self.width = max(self.width, len(line) * size / (9.5 if weight == "bold" else 11))

    def box(self, x: float, width: float, **style: Any) -> None:
        self.axes.add_patch(Rectangle((x, self.line), width, 1, **style))

    def entry(self, x: float, width: float, entry: Heat) -> None:
        if entry.level is not None:
            self.box(
                x,
                width,
                facecolor=shade(entry.level),
                edgecolor="white",
                alpha=0.4 if entry.faint else 1,
            )
        if entry.marked:
            self.box(x, width, fill=False, linewidth=2, zorder=2)
        weight, colour = "bold" if entry.marked else "normal", "#666" if entry.faint else "#111"
        self.write(
            x + width / 2, printable(entry.text.strip()), ha="center", weight=weight, color=colour
        )

    def table(self, table: Table) -> None:
        rows = [list(row) for row in (table.header, *table.rows[: MOST_PICTURE_LINES + 1]) if row]
        sides, heated = table.sides(), [isinstance(entry, Heat) for entry in rows[-1]]
        widths = [
            max(len(str(row[i]).rstrip()) for row in rows) + _PADDING for i in range(len(sides))
        ]
        widths = [
            max(width, 5) if hot else width for width, hot in zip(widths, heated, strict=True)
        ]
        widths[-1] = min(widths[-1], _PROSE) if table.wrap else widths[-1]
        for column, name in enumerate(table.header):  # bold type is wider
            widths[column] = max(widths[column], 1.2 * len(name.rstrip()) + _PADDING)
        self.line += 0.4
        for number, row in enumerate(rows):
            x, weight = 0.0, "bold" if table.header and not number else "normal"
            for entry, side, width, hot in zip(row, sides, widths, heated, strict=True):
                text = printable(str(entry).rstrip())
                if isinstance(entry, Heat):
                    self.entry(x, width, entry)
                elif hot:
                    self.write(x + width / 2, text, ha="center", weight=weight)
                elif side == ">":
                    self.write(x + width - _PADDING / 2, text, ha="right", weight=weight)
                else:
                    for more, line in enumerate(
                        textwrap.wrap(text, _PROSE) if table.wrap else [text]
                    ):
                        self.line += 0.7 * bool(more)
                        self.write(x, line, weight=weight)
                x += width
            self.line += 1
        self.line, self.width = self.line + 0.4, max(self.width, sum(widths))


def picture(report: Report, form: str) -> bytes:
    sheet = _Sheet()
    sheet.sentence(report.title, 13, "bold")
    for block in report.blocks:
        if isinstance(block, Table):
            sheet.table(block)
        elif isinstance(block, Headline):
            sheet.sentence(block.text, 12, "bold")
        else:
            sheet.sentence(block)
    sheet.axes.set(xlim=(0, sheet.width), ylim=(sheet.line, 0))
    sheet.figure.set_size_inches(sheet.width * _CHARACTER, sheet.line * _LINE)
    out = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name may have letters that the font lacks
        metadata = {"Creator": None, "Date": None} if form == "svg" else {"Software": None}
        sheet.figure.savefig(
            out, format=form, dpi=130, bbox_inches="tight", pad_inches=0.2, metadata=metadata
        )
    return out.getvalue()
