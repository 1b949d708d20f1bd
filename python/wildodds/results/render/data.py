"""JSON and CSV."""

import csv
import io
import json
from typing import Any

from wildodds.errors import note
from wildodds.limits import LARGEST_RESULT
from wildodds.results.render.text import printable


def as_json(data: dict[str, Any]) -> str:
    out = io.StringIO()  # `dumps` would hold each piece apart, in ten times the memory
    json.dump(data, out, indent=2, allow_nan=False)
    if out.tell() >= LARGEST_RESULT:
        note(f"This JSON is over {LARGEST_RESULT >> 20} MB, which is more than load_result opens.")
    out.write("\n")
    return out.getvalue()


def _inert(value: object) -> object:
    """Text that a spreadsheet will not run as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(records: list[dict[str, Any]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows(map(_inert, record) for record in records[:1])
    writer.writerows(map(_inert, record.values()) for record in records)
    return out.getvalue()
