"""Reports as HTML: a fragment for notebooks, or a page that needs no other file."""

from html import escape

from wildodds.results.render.colours import shade
from wildodds.results.render.text import printable
from wildodds.results.report import Block, Headline, Heat, Report, Table

_STYLE = """
.wildodds { font: 14px/1.4 system-ui, sans-serif; }
.wildodds h1 { font-size: 1.4em; margin: 0 0 .3em; overflow-wrap: anywhere; }
.wildodds p { margin: .2em 0; }
.wildodds strong { font-size: 1.25em; }
.wildodds table { border-collapse: collapse; margin: .8em 0; font-variant-numeric: tabular-nums; }
.wildodds th, .wildodds td { padding: .3em .55em; text-align: right; white-space: pre; }
.wildodds th { border-bottom: 1px solid; }
.wildodds .left { text-align: left; }
.wildodds .prose { white-space: normal; }
.wildodds .heat { text-align: center; min-width: 1.7em; }
.wildodds .faint { font-style: italic; opacity: .6; }
.wildodds .marked { font-weight: bold; outline: 2.5px solid #000; outline-offset: -2.5px; }
"""
_PAGE_STYLE = """
body { margin: 2em; color: #111; background: #fff; print-color-adjust: exact; }
@page { margin: 12mm; }
@media print { body { margin: 0; } .wildodds { font-size: 12px; } }
"""


def _text(value: object) -> str:
    # A notebook would typeset what stands between dollar signs, unless a tag parts them.
    return escape(printable(str(value))).replace("$", "<span>$</span>")


def _cell(tag: str, entry: str | Heat, classes: list[str]) -> str:
    style, text = "", str(entry).rstrip()
    if isinstance(entry, Heat):
        classes, text = ["heat", *["marked"] * entry.marked, *["faint"] * entry.faint], text.strip()
        if entry.level is not None:
            style = f' style="background:{shade(entry.level)};color:#111"'
    names = f' class="{" ".join(classes)}"' if classes else ""
    return f"<{tag}{names}{style}>{_text(text)}</{tag}>"


def _table(table: Table) -> str:
    classes = [["left"] if side == "<" else [] for side in table.sides()]
    for column, entry in enumerate(table.rows[0] if table.rows else ()):
        classes[column] = ["heat"] if isinstance(entry, Heat) else classes[column]
    classes[-1] += ["prose"] * table.wrap
    rows = [("th", table.header)] * bool(table.header) + [("td", row) for row in table.rows]
    lines = (
        "".join(_cell(tag, entry, classes[i]) for i, entry in enumerate(row)) for tag, row in rows
    )
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Headline):
        return f"<p><strong>{_text(block.text)}</strong></p>"
    return f"<p>{_text(block)}</p>"


def fragment(report: Report) -> str:
    body = "\n".join([f"<h1>{_text(report.title)}</h1>", *map(_block, report.blocks)])
    return f'<div class="wildodds">\n<style>{_STYLE}</style>\n{body}\n</div>'


def page(report: Report) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(printable(report.title))}</title>\n</head>\n<body>\n"
        f"{fragment(report)}\n<style>{_PAGE_STYLE}</style>\n</body>\n</html>\n"
    )
