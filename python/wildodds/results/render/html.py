"""Reports as HTML: a fragment for notebooks, or a page that needs no other file.

The verdicts come first, then the title and the tables, and the run's details last.
"""

from html import escape
from typing import NamedTuple

from wildodds.results.render import html_table
from wildodds.results.render.html_layout import Shape, ems, lines
from wildodds.results.render.html_style import COMMON, PAGE
from wildodds.results.render.html_table import text
from wildodds.results.render.text import printable
from wildodds.results.report import Caveat, Detail, Headline, Report, Table

# What A4 and Letter both have inside the margins, in pixels.
_PAPER_WIDTH, _PAPER_HEIGHT, _GUTTER = 716, 975, 14


class _Parts(NamedTuple):
    verdicts: list[str]
    caveats: list[str]
    title: str
    body: list[str | Headline | Shape]
    details: list[str]


class _Print(NamedTuple):
    """`size` is the type's, in pixels, and `padding` is a row's, in ems."""

    size: float
    padding: float
    columns: int = 1

    @property
    def room(self) -> float:
        return (_PAPER_WIDTH - _GUTTER * (self.columns - 1)) / self.columns / self.size


_PRINTS = (
    *(_Print(size, 0.3) for size in (13, 12, 11)),
    *(_Print(size, 0.12, n) for size in (11, 10, 9, 8.5, 8, 7.5, 7) for n in (1, 2)),
)
_MANY_SHEETS = _Print(11, 0.12)


def _parts(report: Report) -> _Parts:
    parts, section = _Parts([], [], report.title, [], []), ""
    for block in report.blocks:
        said = block.text if isinstance(block, Headline) else block
        if isinstance(said, Table):
            parts.body.append(Shape(said))
        elif isinstance(said, Caveat):
            parts.caveats.append(said)
        elif isinstance(said, Detail):
            parts.details.append(said)
        elif isinstance(block, Headline) and block.section:
            parts.body.append(block)
            section = f"{said}: "
        elif isinstance(block, Headline):
            # Away from its section, a verdict must say which it was in.
            parts.verdicts.append(section * (not block.overall) + said)
        elif said:
            parts.body.append(said)
    return parts


def _fits(parts: _Parts, style: _Print) -> bool:
    """Whether it all goes on one sheet. Heights are in ems, and follow the style sheets."""
    room, across = style.room, _PAPER_WIDTH / style.size
    top = sum(lines(ems(said) * 1.7, across) * 1.8 + 0.45 for said in parts.verdicts)
    top += sum(
        lines(ems(said) * 1.25, across) * 1.5 + 0.7 for said in [parts.title, *parts.caveats]
    )
    rest = 1.5
    for block in [*parts.body, *parts.details]:
        if isinstance(block, Shape):
            if style.columns > 1 and block.layout(room) != "plain":
                return False
            tall, rows = block.height(room)
            rest += tall * 1.25 + rows * (2 * style.padding + 1 / style.size)
            rest += 1.4 + 2 * bool(block.table.caption)
        else:
            rest += 3 if isinstance(block, Headline) else lines(ems(block), room) * 1.4 + 0.4
    return (top + rest / style.columns + 3 * (style.columns - 1)) * style.size <= _PAPER_HEIGHT


def _markup(parts: _Parts, paper: float) -> str:
    kind = "verdict several" if parts.verdicts[1:] else "verdict"
    found = [
        "<header>",
        *(f'<p class="{kind}">{text(said)}</p>' for said in parts.verdicts),
        *(f'<p class="caveat">{text(said)}</p>' for said in parts.caveats),
        f"<h1>{text(parts.title)}</h1>",
        "</header>",
    ]
    styles: dict[str, str] = {}
    for block in parts.body:
        if isinstance(block, Shape):
            layouts = html_table.layouts(block, paper)
            styles |= layouts
            found.append(html_table.table(block, list(layouts)))
        elif isinstance(block, Headline):
            found.append(f"<h2>{text(block.text)}</h2>")
        else:
            found.append(f"<p>{text(block)}</p>")
    if parts.details:
        found += ['<div class="details">', *(f"<p>{text(d)}</p>" for d in parts.details), "</div>"]
    style = f"<style>{COMMON}{''.join(styles.values())}</style>"
    return "\n".join(['<div class="wildodds">', style, *found, "</div>"])


def fragment(report: Report) -> str:
    return _markup(_parts(report), _Print(14, 0.3).room)


def page(report: Report) -> str:
    parts = _parts(report)
    style = next((style for style in _PRINTS if _fits(parts, style)), _MANY_SHEETS)
    printed = f"font-size: {style.size}px; --pad: {style.padding}em;"
    printed += f" columns: {style.columns}; column-gap: {_GUTTER}px;" * (style.columns > 1)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(printable(report.title))}</title>\n</head>\n<body>\n"
        f"<main>\n{_markup(parts, style.room)}\n</main>\n"
        f"<style>{PAGE}@media print {{ .wildodds {{ {printed} }} }}\n</style>\n</body>\n</html>\n"
    )
