"""Readers for the fields of a game that no other setting shares."""

import re
from typing import Any

from wildodds.errors import WildoddsError, quote
from wildodds.limits import LONGEST_NAME, MOST_CARDS, MOST_DECKS, MOST_HELD
from wildodds.text.values import tidy, whole_number


def read_decks(name: str, value: Any) -> int:
    return whole_number(f"{name} (of {MOST_CARDS} cards in all)", value, 0, MOST_DECKS)


def read_places_up(name: str, value: Any) -> tuple[int, ...]:
    place = f"A place in {name}"
    if isinstance(value, str):
        place += f" {quote(value)}"
        spans = re.sub(r"(?i) ?(?:-|\.\.|to) ?", "-", " ".join(tidy(value).split()))
        value = re.findall(r"[^\s,;]+", re.sub(r"(?i)\band\b(?= \d)", " ", spans))
    places: set[int] = set()
    for item in value if isinstance(value, list | tuple | set | range) else [value]:
        ends = tidy(item).split("-", 1) if isinstance(item, str) else [item]
        numbers = [whole_number(place, end, 1, MOST_HELD) for end in ends]
        places.update(range(min(numbers), max(numbers) + 1))
    return tuple(sorted(places))


def read_name(name: str, value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str) or len(value) > LONGEST_NAME:
        raise WildoddsError(f"{name} is text of up to {LONGEST_NAME} letters, not {quote(value)}.")
    return value.encode(errors="replace").decode()  # a lone surrogate could not be saved
