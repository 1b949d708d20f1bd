"""Results as text, JSON, CSV, HTML and pictures."""

import os
from importlib.util import find_spec
from typing import Any, Protocol

from wildodds.errors import WildoddsError
from wildodds.results.render.text import draw
from wildodds.results.report import Report

EXTENSIONS = ("json", "csv", "txt", "html", "png", "svg")


class Drawable(Protocol):
    """A `Result`."""

    def to_dict(self) -> dict[str, Any]: ...
    def to_records(self) -> list[dict[str, Any]]: ...
    def _report(self) -> Report: ...


def extension(path: str) -> str:
    """The format that a file name asks for. Called before a long run too, to fail early."""
    found = os.path.splitext(path)[1][1:].lower()
    found = "html" if found == "htm" else found
    if found not in EXTENSIONS:
        raise WildoddsError(
            f"Cannot tell how to write {path!r}. End it in .{', .'.join(EXTENSIONS)}."
        )
    if found in ("png", "svg") and not (find_spec("matplotlib") and find_spec("PIL")):
        raise WildoddsError(
            f"Writing .{found} needs the plot extra (matplotlib). "
            'In a clone of wildodds, run: pip install ".[plot]"'
        )
    return found


def as_text(result: Drawable, form: str, *, colour: bool = False) -> str:
    if form in ("json", "csv"):
        from wildodds.results.render import data

        return (
            data.as_json(result.to_dict()) if form == "json" else data.as_csv(result.to_records())
        )
    return draw(result._report(), colour=colour) + "\n"


def file_contents(result: Drawable, path: str) -> bytes:
    form = extension(path)
    if form in ("png", "svg"):
        from wildodds.results.render.picture import picture

        return picture(result._report(), form)
    if form == "html":
        from wildodds.results.render.html import page

        return page(result._report()).encode()
    text = as_text(result, form)
    # A spreadsheet takes a CSV for UTF-8 only by its byte-order mark. Some readers keep the mark
    # in the first column's name, so a file that can do without has none.
    return text.encode("utf-8-sig" if form == "csv" and not text.isascii() else "utf-8")
