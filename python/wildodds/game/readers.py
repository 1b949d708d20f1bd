"""Readers for the fields of a game that no other setting shares."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from wildodds.errors import WildoddsError, quote
from wildodds.limits import LONGEST_NAME, MOST_CARDS, MOST_DECKS, MOST_HELD, MOST_LINES
from wildodds.text.values import tidy, whole_number

_BETWEEN_LINES = r"""(?i)[/|;\r\n\[\](){}"']|\b(?:or|and)\b"""
# `1, 2 and 3` is one line, and `1,2,3 and 4,2,5` is two.
_AND_LAST_PLACE = r"(?i)\band(?= +\d\d?\b(?![ ,\t]*(?:\d|-|\.\.|to)))"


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


def read_use_hole(name: str, value: Any) -> int | str:
    """A number, or a range as text such as `0-2`."""
    ends = [value]
    if isinstance(value, str):
        text = re.sub(r"^(?:up ?to|at most|<=|≤) ?", "0-", " ".join(tidy(value).lower().split()))
        ends = re.split(r"(?<=\d) ?(?:-|\.\.|to) ?(?=\d)", text, maxsplit=1)
    elif isinstance(value, range) and value and value.step == 1:
        ends = [value[0], value[-1]]
    elif isinstance(value, list | tuple) and len(value) == 2:
        ends = list(value)
    if isinstance(value, str) and len(ends) == 1 and re.search(r"\d ?(?:[,+/]|or|and)", value):
        raise WildoddsError(f"{name} is a number or a range, such as 0-2, not {quote(value)}.")
    numbers = sorted({whole_number(name, end, 2 - len(ends), 5) for end in ends})
    if numbers == [0]:
        raise WildoddsError(f"{name} must let a player use a card, so it cannot be {quote(value)}.")
    return numbers[0] if len(numbers) == 1 else f"{numbers[0]}-{numbers[1]}"


def _line(name: str, value: Any) -> tuple[int, ...]:
    place, items = f"A place in {name}", value
    if isinstance(value, str):
        items = []
        spans = re.sub(r"(?i) ?(?:-|\.\.|to) ?", "-", " ".join(tidy(value).split()))
        for word in re.findall(r"[^ ,]+", spans):
            ends = list(word) if re.fullmatch(r"[1-9]{3,9}", word) else word.split("-")
            numbers = [whole_number(place, end, 1, MOST_HELD) for end in ends]
            is_span = "-" in word and len(numbers) == 2
            items += range(min(numbers), max(numbers) + 1) if is_span else numbers
    places = tuple(whole_number(place, item, 1, MOST_HELD) for item in islice(items, MOST_HELD + 1))
    if not places or len(set(places)) < len(places):
        raise WildoddsError(
            f"The line {quote(value)} must name some places, each once. "
            "Put / between lines: '1,2,3 / 4,2,5'."
        )
    return places


def read_lines(name: str, value: Any) -> tuple[tuple[int, ...], ...]:
    """Text such as `1,2,3 / 4,2,5`, a list of lines, or one line."""
    if hasattr(value, "tolist"):  # an array
        value = value.tolist()
    if isinstance(value, str):
        parts = re.split(_BETWEEN_LINES, re.sub(_AND_LAST_PLACE, ",", tidy(value)))
        value = [part for part in parts if part.strip(", \t")]
    elif not isinstance(value, list | tuple):
        raise WildoddsError(f"{name} takes places such as '1,2,3 / 4,2,5', not {quote(value)}.")
    elif all(isinstance(item, str) for item in value):
        return read_lines(name, "/".join(value))
    elif not all(isinstance(item, list | tuple | set | range | str) for item in value):
        value = [value]
    if len(value) > MOST_LINES:
        raise WildoddsError(f"{name} has {len(value):,} lines, and the limit is {MOST_LINES}.")
    lines: dict[frozenset[int], tuple[int, ...]] = {}
    for line in (_line(name, item) for item in value):
        lines.setdefault(frozenset(line), line)
    return tuple(lines.values())


def lines_words(lines: Iterable[Iterable[int]]) -> str:
    return " / ".join(",".join(map(str, line)) for line in lines)
