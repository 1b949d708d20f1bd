"""A table's markup, which is the same in each of its layouts."""

import math
from collections.abc import Iterator
from html import escape

from wildodds.results.render.colours import shade
from wildodds.results.render.html_layout import Shape, ems, longest_word
from wildodds.results.render.html_style import PAGE_WIDTH, layout_style
from wildodds.results.render.text import printable
from wildodds.results.report import Heat


def text(words: str) -> str:
    # A notebook would typeset what stands between dollar signs, unless a tag parts them.
    return escape(printable(words)).replace("$", "<span>$</span>")


def _tag(name: str, inside: str, classes: list[str], styles: list[str], **more: str) -> str:
    given = {"class": " ".join(classes), "style": ";".join(styles), **more}
    said = "".join(
        f' {k.replace("_", "-")}="{escape(printable(v))}"' for k, v in given.items() if v
    )
    return f"<{name}{said}>{inside}</{name}>"


def _screen(need: float) -> float:
    """The narrowest screen with room for so many ems, at the style sheets' sizes and margins."""
    if not need:
        return 0
    if (phone := math.ceil(need * 13 + 20)) < 600:
        return phone
    return math.ceil(need * 14 + 64) if need * 14 <= PAGE_WIDTH else math.inf


def layouts(shape: Shape, paper: float) -> dict[str, str]:
    """The table's classes, each with its style. `paper` is the printed width, in ems."""
    found, under = {}, math.inf
    for layout, need in shape.needs():
        least = _screen(need)
        if layout != "plain" and least < under:
            media = f"screen and (min-width: {least}px)"
            media += f" and (max-width: {under - 0.1}px)" * (under < math.inf)
            name = f"{layout}-{least}-{under}"
            found[name] = layout_style(layout, name, media)
        under = min(under, least)
    if (printed := shape.layout(paper)) != "plain":
        found[f"{printed}-print"] = layout_style(printed, f"{printed}-print", "print")
    return found


class _Markup:
    """Roles are spelt out, since some browsers forget them once a table is laid out otherwise."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.square = shape.square() if shape.is_map else 0
        self.tracks = dict(zip(shape.cells, shape.tracks(), strict=True))
        indents = {str(row[0]).startswith("  ") for row in shape.rows}
        self.has_groups = bool(shape.labels) and len(indents) > 1

    def _column(self, i: int) -> tuple[list[str], list[str]]:
        shape = self.shape
        classes = ["label" if i in shape.labels else "aside" if i == shape.aside else "cell"]
        classes += ["left"] * shape.folds(i) + ["prose"] * (i == shape.prose)
        is_tracked = i in self.tracks and not (shape.is_map or shape.is_list)
        return classes, [f"--track:{self.tracks[i]:.1f}"] if is_tracked else []

    def header(self) -> str:
        cells = (
            _tag("th", text(name), *self._column(i), scope="col", role="columnheader")
            if name
            else _tag("td", "", *self._column(i), role="cell")
            for i, name in enumerate(self.shape.header)
        )
        return f'<thead role="rowgroup"><tr role="row">{"".join(cells)}</tr></thead>\n'

    def _cells(self, number: int) -> Iterator[str]:
        shape = self.shape
        for i, (entry, said) in enumerate(
            zip(shape.rows[number], shape.texts[number], strict=True)
        ):
            classes, styles = self._column(i)
            header = "" if shape.is_map else shape.header[i]
            if i in shape.labels:
                classes += ["last"] * (i == shape.labels[-1])
                classes += ["numbered"] * (shape.is_numbered and i == 0)
                classes += ["inner"] * (self.has_groups and str(entry).startswith("  "))
                more = {"scope": "row", "role": "rowheader"}
                yield _tag("th", text(said), classes, styles, **more, data_header=header)
                continue
            if isinstance(entry, Heat):
                classes += ["marked"] * entry.marked + ["faint"] * entry.faint
                if entry.level is not None:
                    classes.append("heat")
                    styles += [f"background:{shade(entry.level)}", "color:#111"]
                    styles.append(f"--dark:{shade(entry.level, dark=True)}")
                width = longest_word(said) * (1.1 if entry.marked else 1)
                if shape.is_map and width > self.square:
                    styles.append(f"--ems:{width:.2f}")
            if shape.is_list:  # it reads down each column
                styles.append(f"--place:{i // 2 * len(shape.rows) + number}")
            yield _tag("td", text(said), classes, styles, role="cell", data_header=header)

    def row(self, number: int) -> str:
        shape = self.shape
        is_group = bool(shape.labels) and not any(shape.texts[number][1:])
        return _tag("tr", "".join(self._cells(number)), ["group"] * is_group, [], role="row") + "\n"

    def sizes(self) -> list[str]:
        shape = self.shape
        if shape.is_map:
            squares = len(shape.cells) + 1.2 * shape.is_square
            return [f"--squares:{squares}", f"--ems:{self.square:.2f}"]
        if shape.is_list:
            name, figure = max(shape.widths[::2]) + 1.1, max(shape.widths[1::2]) + 1.1
            return [f"--name:{name:.1f}em", f"--figure:{figure:.1f}em"]
        header = max((ems(shape.header[i]) for i in shape.cells), default=0)
        sizes = [f"--pair:{shape.pair():.1f}em", f"--header:{header:.1f}em"]
        if shape.prose == 1 and shape.rows:  # names that are padded alike line up across tables
            sizes.append(f"--label:{min(len(str(shape.rows[0][0])), 24) * 0.6:.1f}em")
        return sizes


def table(shape: Shape, names: list[str]) -> str:
    markup, caption = _Markup(shape), shape.table.caption
    inside = f"\n<caption>{text(caption)}</caption>\n" if caption else "\n"
    inside += markup.header() if shape.table.header else ""
    inside += f'<tbody role="rowgroup">\n{"".join(map(markup.row, range(len(shape.rows))))}</tbody>'
    kinds = {
        "map": shape.is_map,
        "square": shape.is_square,
        "wrap": shape.table.wrap,
        "several": bool(shape.cells),
    }
    classes = [*names, *(kind for kind, holds in kinds.items() if holds)]
    return _tag("table", inside, classes, markup.sizes(), role="table")
