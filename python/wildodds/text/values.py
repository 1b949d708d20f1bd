"""Plain values as people type them: names, whole numbers, yes or no, and NAME=NUMBER."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from wildodds.errors import WildoddsError, quote, suggest
from wildodds.limits import LONGEST_TEXT


def snake_case(name: str) -> str:
    """One spelling for names typed as `Full House`, `full-house` or `full_house`."""
    return re.sub(r"[\s_\-‐-―]+", "_", name.strip().lower())


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """The choice that `value` spells, in any case and with any separator."""
    spellings = {snake_case(choice): choice for choice in choices}
    if isinstance(value, str) and snake_case(value) in spellings:
        return spellings[snake_case(value)]
    raise WildoddsError(f"Unknown {name} {quote(value)}. {suggest(value, spellings.values())}")


_NUMBER = re.compile(r"([+-]?(?:\d{1,3}(?:[,_ ]\d{3})+|\d+))(?:\.(\d+))?\s*(e\+?\d\d?|[kmb])?")
_POWERS = {"k": 3, "m": 6, "b": 9}


def _read_whole(text: str) -> int | None:
    match = _NUMBER.fullmatch(" ".join(text.lower().split())) if len(text) < 200 else None
    if not match:
        return None
    whole, decimals, suffix = match[1], match[2] or "", match[3] or ""
    if len(decimals) == 3 and not suffix:
        return None  # 5.000 is five to some people and five thousand to others
    power: int = _POWERS.get(suffix) or int(suffix[1:] or 0)
    number, rest = divmod(
        int(re.sub("[,_ ]", "", whole) + decimals) * 10**power, 10 ** len(decimals)
    )
    return None if rest else int(number)


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an int within limits. Text may be typed as `5,000,000`, `5e6` or `5M`."""
    number: int | None
    if isinstance(value, str):
        number = _read_whole(value)
    elif isinstance(value, float):
        number = int(value) if value.is_integer() else None
    else:
        try:
            number = None if isinstance(value, bool) else operator.index(value)
        except TypeError:
            number = None
    if number is None:
        raise WildoddsError(f"{name} must be a whole number, not {quote(value)}.")
    if not least <= number <= most:
        raise WildoddsError(f"{name} must be from {least:,} to {most:,}, not {quote(number)}.")
    return number


def yes_or_no(name: str, value: object) -> bool:
    if isinstance(value, str | int) and value in (True, False):
        return bool(value)
    word = value.strip().lower() if isinstance(value, str) else None
    if word in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        return word in ("true", "yes", "on", "1")
    raise WildoddsError(f"{name} must be true or false, not {quote(value)}.")


def named_numbers(
    option: str, items: Mapping[str, Any] | Iterable[str], most: int
) -> list[tuple[str, Any]]:
    """Pairs from a mapping, or from text such as `lands=24`. It reads one past `most`."""
    if isinstance(items, Mapping):
        return list(items.items())
    pairs = []
    for item in islice([items] if isinstance(items, str) else items, most + 1):
        name, equals, number = (item if isinstance(item, str) else "").rpartition("=")
        if not equals or "=" in name:
            raise WildoddsError(f"Write each {option} as NAME=NUMBER, not {quote(item)}.")
        pairs.append((name.strip(), number))
    return pairs


_TYPED = str.maketrans(
    "♣♧♦♢♥♡♠♤‘’“”‐‑‒–—−",
    "ccddhhss''\"\"------",
    "\ufe0e\ufe0f\u200b\ufeff",  # emoji selectors and invisible marks come along when pasting
)


def tidy(text: str) -> str:
    """Typed or pasted text with plain letters for suit symbols, quotes and dashes."""
    if len(text) > LONGEST_TEXT:
        raise WildoddsError(f"{quote(text)} is longer than {LONGEST_TEXT:,} characters.")
    return unicodedata.normalize("NFKC", text).translate(_TYPED).strip()
