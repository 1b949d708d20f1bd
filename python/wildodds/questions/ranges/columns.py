"""A range as a spreadsheet saves it: a column of hands, and one of their weights."""

import re
from collections.abc import Callable

from wildodds.errors import note, quote
from wildodds.limits import MOST_LISTED_HANDS
from wildodds.questions.ranges.weights import NUMBER, ROUNDED_UP

_ROW = re.compile(
    rf"""["' ]*+([^\s,;:@!"'()\[\]{{}}]++)["' ]*+"""
    rf"""(?:[,;\t]["' ]*+({NUMBER})|(?:[;\t]["' ]*+|,")([0-9]{{1,3}},[0-9]{{1,120}}))"""
    r""" ?(%?)["',;\s]*+"""
)
_HEADING = re.compile(
    r"""(?i)["' ]*+(?:hand|combo|class|card|range)[^,;\t]*+[,;\t]["' ]*+"""
    r"(?:weight|freq|percent|share|prob|%)[^\d]*+"
)
_LINE = re.compile(r"[^\s,;][^\r\n]*")


def without_columns(text: str, names_hands: Callable[[str], object]) -> str:
    """Such rows as `AKs:0.5`, a line each. Any other text stays as it is."""
    if "\n" not in text and "\r" not in text:
        return text
    rows: list[tuple[str, str, str]] = []
    heading = ""
    for line in _LINE.finditer(text):
        if len(rows) > MOST_LISTED_HANDS:
            break  # what is read so far will be refused
        if row := _ROW.fullmatch(line[0]):
            rows.append((row[1], row[2] or row[3].replace(",", "."), row[4]))
        elif not (rows or heading) and _HEADING.fullmatch(line[0]):
            heading = line[0].lower()
        else:
            return text
    if len(rows) + bool(heading) < 2:
        return text
    if not heading:
        doubtful = [sign or (n.isdigit() and names_hands(n)) for _, n, sign in rows]
        if all(doubtful):
            note(
                f"The range was read as a list, with {quote(''.join(rows[0][1:]))} as hands. For "
                "a column of weights, put the line 'hand,weight' above it."
            )
            return text
        if any(doubtful):
            note("The range was read as a column of hands and a column of their weights.")
    in_percent = "%" in heading or "percent" in heading
    in_percent |= any(float(number) > ROUNDED_UP for _, number, sign in rows if not sign)
    return "\n".join(f"{hands}:{number}{sign or '%' * in_percent}" for hands, number, sign in rows)
