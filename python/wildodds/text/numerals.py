"""The grammar of one number, which whole numbers, amounts and chances share."""

import re
from typing import NamedTuple

SPACED = "If it is several numbers, give one; if it is one, leave out the spaces."
DOTTED = "If the dot marks thousands, leave it out; if not, write more or fewer decimals."
COMMA = "The comma was taken for a decimal point. If it is one, write a dot."
MIXED = "The comma was taken to mark thousands. If it is a decimal point, write a dot."

# Patterns are compiled when first used, which most runs never need.
DOT_OR_THOUSANDS = r"[+-]?[1-9]\d{0,2}\.\d{3}"
"""5.000 is five to some people and five thousand to others."""

_DOT_DECIMAL = r"((?!0[, ])\d{1,3}(?:[,_ ']\d{3})+|\d*)(?:\.(\d*))?"
_COMMA_DECIMAL = r"([1-9]\d{0,2}(?:[. ]\d{3})+|\d+),(\d\d?|(?<=^0,)\d+)"
_DOT_THOUSANDS = r"([1-9]\d{0,2}(?:\.\d{3}){2,})()"
_SCALED = r"(.+?) ?(?:e|[x×*·] ?10(?:\^|\*\*))([+-]?\d{1,3})"
_POWER = r"([1-9]\d{0,5})(?:\^|\*\*)([+-]?\d{1,3})"
# A bare 9/6 is left out: it may be two pays, or the blinds.
_FRACTION = r"(?:(\d+) (?=\d\d?[/⁄])|(?=\d+⁄))(\d+)[/⁄](\d+)"


class Numeral(NamedTuple):
    top: int
    bottom: int
    doubt: str = ""
    """Advice, where the text may have meant another number."""

    def times(self, base: int, power: int) -> "Numeral":
        up, down = base ** max(power, 0), base ** max(-power, 0)
        return Numeral(self.top * up, self.bottom * down, self.doubt)


def _decimal(text: str) -> Numeral | None:
    for form in (_DOT_DECIMAL, _COMMA_DECIMAL, _DOT_THOUSANDS):
        if match := re.fullmatch(form, text):
            break
    else:
        return None
    whole, decimals = match[1], match[2] or ""
    if not whole + decimals:
        return None
    doubt = ""
    if " " in whole and " 0" not in whole:  # no number of its own starts as 000 does
        doubt = SPACED
    elif re.search(r"[ '_]\d{3},\d{3}$", text):
        doubt = MIXED
    elif re.fullmatch(DOT_OR_THOUSANDS, text):
        doubt = DOTTED
    elif form is _COMMA_DECIMAL and whole.isdecimal() and int(whole):
        doubt = COMMA
    return Numeral(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals), doubt)


def _unsigned(text: str) -> Numeral | None:
    if match := re.fullmatch(_POWER, text):
        return Numeral(1, 1).times(int(match[1]), int(match[2]))
    if match := re.fullmatch(_FRACTION, text):
        whole, top, bottom = (int(part or 0) for part in match.groups())
        return Numeral(whole * bottom + top, bottom) if top < bottom else None
    if (match := re.fullmatch(_SCALED, text)) and (number := _decimal(match[1])):
        if number.doubt == DOTTED:
            number = number._replace(doubt="")
        return number.times(10, int(match[2]))
    return _decimal(text)


def read_numeral(text: str) -> Numeral | None:
    """The number that short, tidy, lower-case text spells, or None.

    >>> read_numeral("1,250.5"), read_numeral("2^10").top
    (Numeral(top=12505, bottom=10, doubt=''), 1024)
    """
    number = _unsigned(text.removeprefix("-"))
    return number._replace(top=-number.top) if number and text[0] == "-" else number


class DoubtfulFloat(float):
    """A float that a file spelt as `1.000`, which keeps that spelling for the note."""

    typed: str


def read_float(text: str) -> float:
    if not re.fullmatch(DOT_OR_THOUSANDS, text):
        return float(text)
    number = DoubtfulFloat(text)
    number.typed = text
    return number
